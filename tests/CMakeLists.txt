# The tests of the Linux program and library, with all their options on. engine/ has the others.
isoglyph_require(cairo)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

isoglyph_layer(program_support LEVEL -O1 USES test_support FILES ../tests/support/ geojson maps pictures program)
target_compile_definitions(isoglyph_program_support PUBLIC ISOGLYPH_PROGRAM="$<TARGET_FILE:isoglyph>"
                           ISOGLYPH_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
                           ISOGLYPH_SANITIZE=$<BOOL:${ISOGLYPH_SANITIZE}>)
target_link_libraries(isoglyph_program_support PUBLIC isoglyph_dep::cairo rapidcheck)

# A test program for one subject. The other arguments are its sources.
function(add_test_program name)
  add_executable(${name} ${ARGN})
  isoglyph_link_layer(${name} program_support)
  isoglyph_options(${name})
  add_dependencies(${name} isoglyph)
  isoglyph_share_compiling(${name} gmock/gmock.h nlohmann/json.hpp)
  target_compile_options(${name} PRIVATE -O1)
  # fontconfig keeps its caches until the process ends.
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES ENVIRONMENT
    "LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.txt:print_suppressions=0")
endfunction()

add_subdirectory(gis)
add_subdirectory(print)
add_test_program(place_tests geojson_test.cpp place_command_test.cpp place_test.cpp solver_test.cpp
                 leader_test.cpp place_rules_test.cpp true_placement_test.cpp)

add_test_program(input_tests file_kinds_test.cpp picture_files_test.cpp)

add_test_program(live_tests live_edits_test.cpp live_input_test.cpp live_test.cpp support/batches.cpp support/live_maps.cpp)

add_test_program(isoglyph_tests
  abi_test.cpp
  atlas_command_test.cpp
  atlas_files_test.cpp
  atlas_layout_test.cpp
  atlas_test.cpp
  atlas_text_test.cpp
  bad_frames_test.cpp
  batch_animation_test.cpp
  batch_fields_test.cpp
  batch_gl_test.cpp
  batch_property_test.cpp
  batch_test.cpp
  c_api_test.cpp
  carets_test.cpp
  color_font_test.cpp
  color_glyph_test.cpp
  draw_list_test.cpp
  drawing_test.cpp
  editor_test.cpp
  field_freetype_test.cpp
  fitting_test.cpp
  font_test.cpp
  geometry_test.cpp
  gl_test.cpp
  halo_test.cpp
  handles_test.cpp
  inspect_command_test.cpp
  installed_fonts_test.cpp
  json_rewrite_test.cpp
  kerning_test.cpp
  layout_test.cpp
  limits_test.cpp
  map_output_test.cpp
  markup_test.cpp
  outputs_test.cpp
  placement_test.cpp
  plain_shaper_test.cpp
  rich_drawing_test.cpp
  rich_layout_test.cpp
  scene_test.cpp
  shape_command_test.cpp
  stored_files_test.cpp
  stored_keys_test.cpp
  threads_test.cpp
  styles_test.cpp
  svg_test.cpp
  support/atlas_fixture.cpp
  support/batches.cpp
  support/gl_pictures.cpp
  support/rich_labels.cpp
)
# Ask the compiler: one with its own sysroot cannot use a copy that CMake finds in the system's.
include(CheckIncludeFileCXX)
check_include_file_cxx(protozero/pbf_reader.hpp ISOGLYPH_HAS_PROTOZERO)
if(ISOGLYPH_HAS_PROTOZERO)
  target_sources(isoglyph_tests PRIVATE glyphs_command_test.cpp)
else()
  message(WARNING "Without protozero to read them, the glyph ranges are not tested.")
endif()
target_link_libraries(isoglyph_tests PRIVATE isoglyph_editor)
set_target_properties(isoglyph_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 16)

add_subdirectory(fuzz)

if(NOT ISOGLYPH_WITH_TBB)
  # For `scripts/test threads`, which builds nothing else. The other programs have these tests too.
  add_executable(thread_tests EXCLUDE_FROM_ALL engine/host_test.cpp threads_test.cpp support/fonts.cpp)
  target_include_directories(thread_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  isoglyph_link_layer(thread_tests api)
  target_link_libraries(thread_tests PRIVATE isoglyph_dep::gtest)
  isoglyph_options(thread_tests)
  isoglyph_share_compiling(thread_tests gmock/gmock.h)
endif()

if(NOT ISOGLYPH_SANITIZE)
  # It takes the place of malloc, as the sanitizers do.
  add_executable(allocation_test allocation_test.cpp)
  target_link_libraries(allocation_test PRIVATE isoglyph::isoglyph isoglyph_dep::gtest)
  isoglyph_options(allocation_test)
  set_target_properties(allocation_test PROPERTIES CXX_VISIBILITY_PRESET default)
  gtest_discover_tests(allocation_test DISCOVERY_MODE PRE_TEST)

  add_test(NAME Examples COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x800x24"
           ${CMAKE_CURRENT_SOURCE_DIR}/examples.sh ${PROJECT_BINARY_DIR})
  add_test(NAME Vulkan COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/vulkan.sh ${PROJECT_BINARY_DIR})
  add_executable(carets clients/carets.cpp)
  target_link_libraries(carets PRIVATE isoglyph::isoglyph isoglyph_dep::json)
  isoglyph_options(carets)
  target_compile_options(carets PRIVATE -O0)
  foreach(name IN ITEMS Clients Manual RichText Web Studio StudioEditing StudioGuards StudioMaps)
    string(REGEX REPLACE "(.)([A-Z])" "\\1-\\2" file ${name})
    string(TOLOWER ${file} file)
    add_test(NAME ${name} COMMAND node --test ${file}.test.js
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/clients)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT ISOGLYPH=$<TARGET_FILE:isoglyph> COST 100)
  endforeach()
  # `scripts/test web` runs the same tests on the whole package.
  set_property(TEST Web APPEND PROPERTY ENVIRONMENT ISOGLYPH_BAKED_ONLY=1)
endif()

# Never built. They give clang-tidy the flags for the files that only other builds compile.
isoglyph_layer(other_builds USES api FILES gl/ egl_absent gl_absent image/ deflate_zlib jpeg_absent
               host/ absent catalog_folders threads_pool unicode/ case_without_icu without_icu wasm/ baker engine engine_host map memory unpacker woff2)
file(GLOB node_sources ${PROJECT_SOURCE_DIR}/src/node/*.cpp)
target_sources(isoglyph_other_builds PRIVATE ${node_sources})
set_source_files_properties(${node_sources} PROPERTIES COMPILE_DEFINITIONS ISOGLYPH_NODE)
add_executable(dll_test EXCLUDE_FROM_ALL engine/dll_test.c)
target_link_libraries(dll_test PRIVATE isoglyph::isoglyph)
