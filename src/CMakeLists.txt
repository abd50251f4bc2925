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
  field/fitting.cpp
  field/quantize.cpp
  field/sampling.cpp
  field/search.cpp
  font/context_pairs.cpp
  font/font.cpp
  font/harfbuzz.cpp
  font/kerning.cpp
  font/layout_tables.cpp
  font/ligatures.cpp
  font/locate.cpp
  font/pair_tables.cpp
  font/substitutions.cpp
  geometry/bend.cpp
  geometry/boundary.cpp
  geometry/flatten.cpp
  geometry/outline.cpp
  geometry/path_data.cpp
  geometry/planar.cpp
  geometry/stroke.cpp
  geometry/track.cpp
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
target_include_directories(isoglyph_core SYSTEM PUBLIC ${UTFCPP_INCLUDE_DIR} ${FAST_FLOAT_INCLUDE_DIR})
target_link_libraries(isoglyph_core
  PUBLIC fmt::fmt PkgConfig::harfbuzz TBB::tbb
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::fontconfig PkgConfig::freetype
          PkgConfig::highway PkgConfig::isal pugixml::pugixml ZLIB::ZLIB)

set(embedded "#include \"base/embedded.hpp\"\n")
foreach(entry IN ITEMS kPresets=styles/presets.json kUsualMapStyles=src/place/usual_styles.json
              kDemoScene=examples/map/map.json kCoreGlsl=shaders/core.glsl
              kGroundGlsl=shaders/ground.glsl kMapGlsl=shaders/map.glsl
              kTableGlsl=shaders/table.glsl kVertexGlsl=shaders/text.vert kFragmentGlsl=shaders/text.frag)
  string(REGEX MATCH "(.*)=(.*)" entry ${entry})
  set(path ${PROJECT_SOURCE_DIR}/${CMAKE_MATCH_2})
  file(READ ${path} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  string(APPEND embedded "const std::string_view isoglyph::embedded::${CMAKE_MATCH_1} = R\"end(${text})end\";\n")
endforeach()
file(CONFIGURE OUTPUT embedded.cpp CONTENT "@embedded@" @ONLY)

# Layout and drawing. OpenGL is loaded only when it is used.
add_library(isoglyph_text OBJECT
  atlas/runtime_atlas.cpp
  atlas/stored_atlas.cpp
  base/json_reader.cpp
  capi/isoglyph.cpp
  image/decode.cpp
  image/jpeg.cpp
  image/resample.cpp
  image/rgba.cpp
  image/stretched_rows.cpp
  label/arrangement.cpp
  label/course.cpp
  label/curves.cpp
  label/field_store.cpp
  label/hull.cpp
  label/parts.cpp
  label/set_label.cpp
  label/warp.cpp
  place/antimeridian.cpp
  place/area_spots.cpp
  place/axes.cpp
  place/background.cpp
  place/chains.cpp
  place/coverage.cpp
  place/dots.cpp
  place/feature_ids.cpp
  place/geojson.cpp
  place/ground.cpp
  place/interior.cpp
  place/kinds.cpp
  place/lands.cpp
  place/lettering.cpp
  place/line_spots.cpp
  place/map_data.cpp
  place/map_styles.cpp
  place/own_layers.cpp
  place/place.cpp
  place/placer.cpp
  place/plain_map.cpp
  place/point_spots.cpp
  place/project.cpp
  place/record.cpp
  place/rules.cpp
  place/rules_json.cpp
  place/scene_file.cpp
  place/sieve.cpp
  place/solver.cpp
  place/spellings.cpp
  place/stamp.cpp
  place/standing.cpp
  place/subjects.cpp
  place/view.cpp
  render/cpu_kernel.cpp
  render/cpu_renderer.cpp
  render/gl_canvas.cpp
  render/gl_mipmaps.cpp
  render/gl_renderer.cpp
  render/gl_state.cpp
  render/glsl.cpp
  render/headless.cpp
  render/layout_cache.cpp
  render/list_builder.cpp
  render/look.cpp
  render/map_levels.cpp
  render/pieces.cpp
  render/typesetter.cpp
  scene/auto_colors.cpp
  scene/backdrop.cpp
  scene/bitmap_files.cpp
  scene/bundle.cpp
  scene/json_rewrite.cpp
  scene/placement_json.cpp
  scene/render_scene.cpp
  scene/report.cpp
  scene/scene_json.cpp
  scene/stage.cpp
  scene/svg_label.cpp
  scene/svg_scene.cpp
  scene/web_scene.cpp
  style/color.cpp
  style/field_plan.cpp
  style/limits.cpp
  style/reach.cpp
  style/style_json.cpp
  text/breaks.cpp
  text/font_library.cpp
  text/layout.cpp
  text/paragraph.cpp
  text/shaping.cpp
  text/string_glyphs.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
)
target_include_directories(isoglyph_text PUBLIC ${PROJECT_SOURCE_DIR}/shaders)
target_compile_definitions(isoglyph_text PRIVATE ISOGLYPH_BUILDING)
target_link_libraries(isoglyph_text
  PUBLIC isoglyph_core nlohmann_json::nlohmann_json PkgConfig::epoxy
  PRIVATE PkgConfig::decoders PkgConfig::highway PkgConfig::icu pugixml::pugixml ZLIB::ZLIB)

# What other programs link: the C++ and C interfaces of include/isoglyph, and nothing else.
add_library(isoglyph_library SHARED)
add_library(isoglyph::isoglyph ALIAS isoglyph_library)
target_link_libraries(isoglyph_library PRIVATE isoglyph_text)
target_include_directories(isoglyph_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(isoglyph_library PUBLIC cxx_std_20)
set_target_properties(isoglyph_library PROPERTIES OUTPUT_NAME isoglyph EXPORT_NAME isoglyph VERSION ${PROJECT_VERSION}
                      SOVERSION 0 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(isoglyph_cli OBJECT
  cli/atlas_command.cpp
  cli/atlas_inputs.cpp
  cli/atlas_options.cpp
  cli/atlas_outputs.cpp
  cli/bake_command.cpp
  cli/console.cpp
  cli/field_writer.cpp
  cli/glyphs_command.cpp
  cli/godot_import.cpp
  cli/inspect_command.cpp
  cli/interruptible_outputs.cpp
  cli/layout_command.cpp
  cli/main.cpp
  cli/options.cpp
  cli/place_command.cpp
  cli/platform.cpp
  cli/print_report.cpp
  cli/quick_start.cpp
  cli/render_command.cpp
  cli/shape_command.cpp
  cli/shape_input.cpp
  cli/shape_options.cpp
  cli/shared_options.cpp
  cli/text_options.cpp
)
target_compile_definitions(isoglyph_cli PRIVATE ISOGLYPH_VERSION="${PROJECT_VERSION}")
target_link_libraries(isoglyph_cli PUBLIC isoglyph_text PRIVATE PkgConfig::highway)
set_target_properties(isoglyph_cli PROPERTIES EXCLUDE_FROM_ALL ON)

# All the commands but `studio`, which is for the caller to add.
function(add_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE isoglyph_cli isoglyph_text)
  file(RELATIVE_PATH libexec ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR})
  target_compile_definitions(${name} PRIVATE ISOGLYPH_LIBEXEC="${libexec}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} PDB_NAME ${name}-program
                        EXCLUDE_FROM_ALL ${only_library})
  if(MSVC)
    target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows.manifest)
  endif()
endfunction()

# Each kernel includes itself, once for each instruction set, and windows.h has macros for common words.
set_source_files_properties(field/correction.cpp field/quantize.cpp field/sampling.cpp field/search.cpp
                            render/cpu_kernel.cpp cli/platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
foreach(target IN ITEMS isoglyph_core isoglyph_text isoglyph_cli)
  share_compiling(${target})
endforeach()

add_subdirectory(studio EXCLUDE_FROM_ALL)
if(NOT TARGET isoglyph_studio)
  add_program(isoglyph cli/studio_launcher.cpp)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # cpp-httplib brings OpenSSL, which takes as long to load as ASCII takes to bake.
  add_program(isoglyph cli/studio_launcher.cpp)
  add_program(isoglyph-studio cli/studio_command.cpp)
  target_link_libraries(isoglyph-studio PRIVATE isoglyph_editor isoglyph_studio demo_map)
  add_dependencies(isoglyph isoglyph-studio)
else()
  add_program(isoglyph cli/studio_command.cpp)
  target_link_libraries(isoglyph PRIVATE isoglyph_editor isoglyph_studio demo_map)
endif()
