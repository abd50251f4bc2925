find_package(GTest REQUIRED)
find_package(PNG REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_executable(isoglyph_tests
  atlas_command_test.cpp
  atlas_test.cpp
  field_cases_test.cpp
  field_test.cpp
  font_test.cpp
  geometry_test.cpp
  kerning_test.cpp
  support/fonts.cpp
  support/program.cpp
  support/reference.cpp
  support/sampled_field.cpp
)
target_include_directories(isoglyph_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(isoglyph_tests PRIVATE ISOGLYPH_PROGRAM="$<TARGET_FILE:isoglyph>")
target_link_libraries(isoglyph_tests PRIVATE
  isoglyph_core GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json PkgConfig::freetype
  PkgConfig::highway PNG::PNG rapidcheck)
add_dependencies(isoglyph_tests isoglyph)

# fontconfig keeps its caches until the process ends.
gtest_discover_tests(isoglyph_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT
  "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0")
