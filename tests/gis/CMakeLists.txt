# GDAL's own programs make the inputs of these tests, and judge their outputs.
if(NOT TARGET isoglyph_gdal)
  message(WARNING "Without GDAL and PROJ, GIS files and projections are not tested.")
  return()
endif()
add_test_program(gis_tests formats_test.cpp georeference_test.cpp projection_test.cpp)
# Beside the module, as the program is.
set_target_properties(gis_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
