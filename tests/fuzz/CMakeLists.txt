# The fuzzer's targets. The tests run them on the inputs that are kept.
isoglyph_layer(fuzz_targets LEVEL -O1 USES editor FILES ../tests/fuzz/ batch_target document_targets font_targets harness
               live_target map_targets shape_targets sound_tables studio_target targets)
target_include_directories(isoglyph_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)

add_test_program(fuzz_tests inputs_test.cpp)
target_link_libraries(fuzz_tests PRIVATE isoglyph_editor isoglyph_fuzz_targets)
target_compile_definitions(fuzz_tests PRIVATE ISOGLYPH_HAS_GDAL=$<TARGET_EXISTS:isoglyph_gdal>)
# A program finds GDAL's module beside itself.
set_target_properties(fuzz_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(ISOGLYPH_FUZZ)
  # Coverage of the targets' own code would only mislead the fuzzer, and slow it.
  target_compile_options(isoglyph_fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link)
  add_executable(fuzzer main.cpp ../support/color_fonts.cpp ../support/font_tables.cpp ../support/fonts.cpp)
  isoglyph_link_layer(fuzzer fuzz_targets)
  target_link_libraries(fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(TARGET isoglyph_gdal)
    add_dependencies(fuzzer isoglyph_gdal)
  endif()
endif()
