# Everything that baking needs. It never prints or exits, and keeps no global state.
add_library(isoglyph_core STATIC
  atlas/arrange.cpp
  atlas/artery.cpp
  atlas/bake.cpp
  atlas/bmfont.cpp
  atlas/check.cpp
  atlas/csv.cpp
  atlas/dimensions.cpp
  atlas/glyph_box.cpp
  atlas/glyph_ranges.cpp
  atlas/glyph_set.cpp
  atlas/grid.cpp
  atlas/icons.cpp
  atlas/json.cpp
  atlas/kerning_pairs.cpp
  atlas/load.cpp
  atlas/packer.cpp
  atlas/preview.cpp
  base/files.cpp
  base/text.cpp
  field/coloring.cpp
  field/correction.cpp
  field/damage.cpp
  field/edges.cpp
  field/field.cpp
  field/quantize.cpp
  field/sampling.cpp
  font/context_pairs.cpp
  font/font.cpp
  font/harfbuzz.cpp
  font/kerning.cpp
  font/layout_tables.cpp
  font/ligatures.cpp
  font/locate.cpp
  font/pair_tables.cpp
  font/substitutions.cpp
  geometry/boundary.cpp
  geometry/flatten.cpp
  geometry/outline.cpp
  geometry/path_data.cpp
  geometry/planar.cpp
  geometry/stroke.cpp
  geometry/winding.cpp
  image/formats.cpp
  image/png.cpp
  shape/description.cpp
  shape/framing.cpp
  shape/svg.cpp
  shape/svg_cascade.cpp
  shape/svg_export.cpp
  shape/svg_values.cpp
  shape/test_render.cpp
)
target_include_directories(isoglyph_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_include_directories(isoglyph_core SYSTEM PUBLIC ${UTFCPP_INCLUDE_DIR} ${PROTOZERO_INCLUDE_DIR})
target_link_libraries(isoglyph_core
  PUBLIC fmt::fmt PkgConfig::harfbuzz TBB::tbb
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::fontconfig PkgConfig::freetype
          PkgConfig::highway PkgConfig::isal pugixml::pugixml ZLIB::ZLIB)

add_executable(isoglyph
  cli/atlas_command.cpp
  cli/atlas_inputs.cpp
  cli/atlas_options.cpp
  cli/atlas_outputs.cpp
  cli/console.cpp
  cli/glyphs_command.cpp
  cli/inspect_command.cpp
  cli/interruptible_outputs.cpp
  cli/main.cpp
  cli/options.cpp
  cli/shape_command.cpp
  cli/shape_input.cpp
  cli/shape_options.cpp
  cli/shared_options.cpp
)
target_compile_definitions(isoglyph PRIVATE ISOGLYPH_VERSION="${PROJECT_VERSION}")
target_link_libraries(isoglyph PRIVATE isoglyph_core nlohmann_json::nlohmann_json)
set_target_properties(isoglyph PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
