# The program for Node.js, which is the npm package's command. integrations/web/command starts the
# program, and makes its system calls.

target_compile_definitions(isoglyph_core PUBLIC ISOGLYPH_NODE)
# V8 compiles the kernels again at every start, so less code is quicker.
target_compile_options(isoglyph_core PRIVATE -O2 -fno-unroll-loops)
# node/deflate.cpp takes the place of zlib's compressor.
set_source_files_properties(image/deflate_zlib.cpp PROPERTIES HEADER_FILE_ONLY ON)
target_sources(isoglyph_core PRIVATE node/deflate.cpp node/huffman.cpp)
set_source_files_properties(node/deflate.cpp node/huffman.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The layers `host`, `api` and `cli` whole would bring placement and batches, which no command here uses.
isoglyph_layer(commands LEVEL -Os USES formats FILES
  api/ host version
  cli/ atlas_command atlas_inputs atlas_options atlas_outputs console field_writer glyphs_command godot_import
    inspect_command interruptible_outputs main options shape_command shape_input shape_options shared_options
  gl/ egl_absent)
isoglyph_layer(node LEVEL -Os USES commands FILES
  host/ catalog_folders files glyph_set installed_fonts picture_metadata pictures system
  node/ font_summary mapped_file native_commands paths platform threads)
target_compile_definitions(isoglyph_commands PRIVATE ISOGLYPH_VERSION_TEXT="${PROJECT_VERSION}")

add_executable(node_program)
isoglyph_link_layer(node_program node)
set(imports ${CMAKE_CURRENT_LIST_DIR}/imports.js)
set_target_properties(node_program PROPERTIES OUTPUT_NAME program SUFFIX .cjs LINK_DEPENDS ${imports}
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/program)
target_link_options(node_program PRIVATE
  # V8 optimises a function whole, and only for its next call, so much inlining makes a bake slower.
  -O2 -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20
  --js-library=${imports} -sFILESYSTEM=0 -sAUTO_NATIVE_LIBRARIES=0
  -sENVIRONMENT=node -sMODULARIZE -sEXPORT_NAME=createProgram -sEXIT_RUNTIME
  -sINCOMING_MODULE_JS_API=arguments,instantiateWasm,onExit,thisProgram
  -sEXPORTED_FUNCTIONS=_main,_node_add_helper,_node_before_ending
  # `main` runs on a worker, so that Node's own thread is free to take signals and to start helpers.
  -sPROXY_TO_PTHREAD -sPTHREAD_POOL_SIZE=1 -sPTHREAD_POOL_DELAY_LOAD -sDEFAULT_PTHREAD_STACK_SIZE=1MB
  -sINITIAL_MEMORY=64MB -sMAXIMUM_MEMORY=4GB -Wno-pthreads-mem-growth)

# The licences of all that is compiled in, for the package to carry. The browser's modules add only woff2.
isoglyph_require(woff2 OPTIONAL)
get_property(licences GLOBAL PROPERTY ISOGLYPH_DEPENDENCY_LICENCES)
set(folder ${PROJECT_BINARY_DIR}/program/licences)
file(COPY ${licences} DESTINATION ${folder})
configure_file(${EMSCRIPTEN_ROOT_PATH}/LICENSE ${folder}/emscripten-LICENSE.txt COPYONLY)
configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT ${folder}/musl-COPYRIGHT.txt COPYONLY)
foreach(library IN ITEMS compiler-rt libcxx libcxxabi libunwind)
  configure_file(${EMSCRIPTEN_ROOT_PATH}/system/lib/${library}/LICENSE.TXT ${folder}/${library}-LICENSE.txt COPYONLY)
endforeach()
