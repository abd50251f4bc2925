# The terrain and its layers come from src/demo, which the studio draws its demo with.
add_executable(make_map features.cpp main.cpp)
target_link_libraries(make_map PRIVATE isoglyph_demo isoglyph::isoglyph isoglyph_dep::json)
set_target_properties(make_map PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT ISOGLYPH_TESTS)
  set_target_properties(make_map PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
isoglyph_options(make_map)
