# How isoglyph's own code is compiled.

# Gives a target the project's warnings and floating-point rules.
function(isoglyph_options target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /Zc:preprocessor /Zc:__cplusplus /Gy)
  else()
    # Without errno a square root is one instruction. Without contraction, glyph boxes round the same
    # way on every processor. With a section for each function, a static link drops what is not used.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers $<$<BOOL:${ISOGLYPH_WERROR}>:-Werror>
      -fno-math-errno -ffp-contract=off $<$<NOT:$<BOOL:${WIN32}>>:-ffunction-sections -fdata-sections>
      # GCC takes each file of a unity build for a header.
      $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # By default GCC collects its garbage from 128 MB on, which takes a fifth of its time here.
    target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=900000)
    if(NOT ISOGLYPH_HOST)
      # Loops stay aligned. The other padding makes the engine larger, and no faster.
      target_compile_options(${target} PRIVATE -fno-align-functions -fno-align-jumps)
    endif()
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS
                               _CRT_NONSTDC_NO_WARNINGS)
  endif()
endfunction()

# Compiles a target's files as one, since most of the time otherwise goes on the same headers and
# templates, again for each file. Where the files are compiled apart, as for clang-tidy, those headers
# are precompiled instead. The other arguments are more headers to precompile.
function(isoglyph_share_compiling target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ISOGLYPH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  if(ISOGLYPH_UNITY)
    return()
  endif()
  set(headers algorithm array cmath filesystem functional map memory mutex numeric optional ranges
              set span string unordered_map vector ${ARGN})
  list(TRANSFORM headers REPLACE ".+" "<\\0>")
  # At -O0 fmt has a pragma that, once precompiled, stops GCC's intrinsics from compiling.
  target_precompile_headers(${target} PRIVATE ${headers} "$<$<CONFIG:Release>:<fmt/ranges.h$<ANGLE-R>>")
endfunction()

# isoglyph_layer(NAME [USES LAYER...] [NEEDS DEPENDENCY...] [LEVEL FLAG] FILES FOLDER/ FILE...)
# Makes the object library isoglyph_NAME. Its property LAYERS lists it and the layers under it, which
# is all that it may call: tests/engine links each layer with only those. LEVEL replaces the -O3 of a
# release build, for code that gains nothing from it but compile time and size.
function(isoglyph_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" LEVEL "USES;NEEDS;FILES")
  set(target isoglyph_${name})
  add_library(${target} OBJECT EXCLUDE_FROM_ALL)
  foreach(word IN LISTS arg_FILES)
    if(word MATCHES "/$")
      set(folder ${word})
    else()
      target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/${folder}${word}.cpp)
    endif()
  endforeach()

  # The lowest come first, so that the linker keeps the best optimised copy of each inline function.
  set(layers "")
  foreach(lower IN LISTS arg_USES)
    get_target_property(below isoglyph_${lower} LAYERS)
    list(APPEND layers ${below})
    target_link_libraries(${target} PUBLIC isoglyph_${lower})
  endforeach()
  list(APPEND layers ${target})
  list(REMOVE_DUPLICATES layers)
  isoglyph_require(${arg_NEEDS})
  set_target_properties(${target} PROPERTIES LAYERS "${layers}" NEEDS "${arg_NEEDS}")
  list(TRANSFORM arg_NEEDS PREPEND isoglyph_dep::)
  target_link_libraries(${target} PUBLIC ${arg_NEEDS})

  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include
                             ${PROJECT_SOURCE_DIR}/shaders)
  target_compile_definitions(${target} PRIVATE ISOGLYPH_BUILDING
                             PUBLIC $<$<NOT:$<BOOL:${ISOGLYPH_SHARED}>>:ISOGLYPH_STATIC>)
  isoglyph_options(${target})
  if(arg_LEVEL AND NOT MSVC AND NOT ISOGLYPH_NPM)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${arg_LEVEL}>)
  endif()
  if(MINGW AND ISOGLYPH_ENGINE_TESTS AND NOT name STREQUAL test_support)
    target_compile_options(${target} PRIVATE --include=${PROJECT_SOURCE_DIR}/tests/engine/no_narrow_paths.hpp)
  endif()
  set(json_header "")
  if(isoglyph_formats IN_LIST layers)
    set(json_header nlohmann/json.hpp)
  endif()
  isoglyph_share_compiling(${target} ${json_header})
endfunction()

# Links a layer, and all the layers under it, into a program or a library.
function(isoglyph_link_layer target name)
  get_target_property(layers isoglyph_${name} LAYERS)
  target_link_libraries(${target} PRIVATE ${layers})
endfunction()

# isoglyph_module(NAME NEEDS DEPENDENCY... SOURCES FILE... [PRECOMPILE HEADER...])
# Makes isoglyph_NAME, a shared library that the host layer loads on first need. The layer gets the
# file's name as ISOGLYPH_<NAME>_MODULE.
function(isoglyph_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "NEEDS;SOURCES;PRECOMPILE")
  set(target isoglyph_${name})
  add_library(${target} MODULE ${arg_SOURCES})
  # The module shares C++ types with the code that loads it, so its name has the version.
  set(file isoglyph-${name}-${PROJECT_VERSION})
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${file} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
  list(TRANSFORM arg_NEEDS PREPEND isoglyph_dep::)
  target_link_libraries(${target} PRIVATE ${arg_NEEDS})
  target_link_options(${target} PRIVATE LINKER:--gc-sections)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  isoglyph_options(${target})
  isoglyph_share_compiling(${target} ${arg_PRECOMPILE})

  set(installed ${CMAKE_INSTALL_FULL_LIBDIR}/isoglyph)
  set(folders .)
  foreach(from IN ITEMS LIBDIR BINDIR LIBEXECDIR)
    file(RELATIVE_PATH folder ${CMAKE_INSTALL_FULL_${from}} ${installed})
    string(APPEND folders :${folder})
  endforeach()
  string(TOUPPER ${name} upper)
  target_sources(isoglyph_host PRIVATE ${PROJECT_SOURCE_DIR}/src/host/modules.cpp)
  target_compile_definitions(isoglyph_host PRIVATE ISOGLYPH_${upper}_MODULE="${file}${CMAKE_SHARED_MODULE_SUFFIX}"
                             ISOGLYPH_MODULE_FOLDERS="${folders}:${installed}")
  target_link_libraries(isoglyph_host PUBLIC ${CMAKE_DL_LIBS})
  # These targets are made later, and a layer's dependencies do not pass on to what links it.
  foreach(user IN ITEMS isoglyph_library isoglyph)
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}/src]] CALL add_dependencies ${user} ${target})")
  endforeach()
endfunction()

# isoglyph_embed(TARGET NAME=FILE...) compiles each file in, as isoglyph::embedded::NAME.
function(isoglyph_embed target)
  list(TRANSFORM ARGN REPLACE "^[^=]*=" "" OUTPUT_VARIABLE files)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${files} ${script} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -DOUTPUT=${source} -DSHORTEN=${ISOGLYPH_NPM} "-DENTRIES=${ARGN}" -P ${script})
  # With a target of its own, the command need not wait for the layers below to be compiled.
  add_custom_target(${target}_files DEPENDS ${source})
  add_dependencies(${target} ${target}_files)
  target_sources(${target} PRIVATE ${source})
endfunction()
