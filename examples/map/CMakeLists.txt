add_executable(make_map main.cpp sheet.cpp terrain.cpp)
target_link_libraries(make_map PRIVATE isoglyph::isoglyph)
set_target_properties(make_map PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
