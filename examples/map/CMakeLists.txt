# The studio draws its demo with this too.
add_library(demo_map OBJECT EXCLUDE_FROM_ALL layers.cpp sheet.cpp terrain.cpp)
target_include_directories(demo_map PUBLIC . ${PROJECT_SOURCE_DIR}/include)

if(PROJECT_IS_TOP_LEVEL AND NOT ISOGLYPH_SANITIZE)
  add_executable(make_map features.cpp main.cpp)
  target_link_libraries(make_map PRIVATE demo_map isoglyph::isoglyph nlohmann_json::nlohmann_json)
  set_target_properties(make_map PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
