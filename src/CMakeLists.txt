# Some parts have two forms. This sets PART to the files of one, and PART_needs to their dependencies.
function(choose part option file_with needs_with file_without needs_without)
  if(${option})
    set(${part} ${file_with} PARENT_SCOPE)
    set(${part}_needs ${needs_with} PARENT_SCOPE)
  else()
    set(${part} ${file_without} PARENT_SCOPE)
    set(${part}_needs ${needs_without} PARENT_SCOPE)
  endif()
endfunction()
choose(deflate ISOGLYPH_WITH_ISAL deflate_isal isal deflate_zlib "")
choose(jpeg ISOGLYPH_WITH_JPEG jpeg jpeg jpeg_absent "")
choose(unicode ISOGLYPH_WITH_ICU with_icu icu "without_icu;case_without_icu" "sheenbidi;unibreak")
choose(gl ISOGLYPH_WITH_GL "gl_batch;gl_mipmaps;gl_objects;gl_renderer;gl_state" epoxy gl_absent "")
choose(egl ISOGLYPH_WITH_EGL "gl_canvas;headless" "" egl_absent "")
choose(catalog ISOGLYPH_WITH_FONTCONFIG catalog_fontconfig fontconfig catalog_folders "")
choose(threads ISOGLYPH_WITH_TBB threads_tbb tbb threads_pool "")

# The engine alone goes into games and web pages, where size matters more than the speed of parsing.
set(cold_level -Os)
if(ISOGLYPH_HOST)
  set(cold_level -O2)
endif()

# The engine: bytes in and data out, the same on every system.

isoglyph_layer(core NEEDS fast_float fmt highway png pugixml utfcpp zlib ${deflate_needs} ${jpeg_needs} FILES
  base/ error parallel services text
  field/ coloring correction damage edges field fitting quantize sampling search signs survey
  geometry/ bend boundary flatten near_lines outline path_data planar stroke track winding
  image/ decode formats image picture png resample rgba silhouette stretched_rows ${deflate} ${jpeg}
  shape/ description framing svg svg_cascade svg_export svg_values test_render)
isoglyph_layer(font LEVEL ${cold_level} USES core NEEDS freetype harfbuzz FILES
  font/ character_map color_blend color_fill color_glyph color_mask color_painter color_strikes color_table
    context_pairs font font_cache font_families font_file font_request glyph_outline kerning layout_tables
    ligatures pair_tables plain_shaper rule_finder substitutions traits variation_store)
isoglyph_layer(text LEVEL -O2 USES font NEEDS ${unicode_needs} FILES
  text/ alignment family_fonts font_choice font_library formats icon_art layout layout_key line_breaks line_setter paragraph
    shaping stored_atlas words wrapping
  unicode/ common presentation ${unicode})
isoglyph_layer(bake LEVEL -O2 USES text FILES
  atlas/ arrange bake check dimensions glyph_box grid icons inputs kerning_pairs load packer preview single_field
    string_glyphs)
isoglyph_layer(draw LEVEL -O2 USES bake FILES
  label/ arrangement baseline_path curves decorations envelope field_store glyph_art label_field label_geometry
    leader letter_animation markup markup_tags paint_groups parts runtime_atlas text_geometry text_geometry_state warp
  render/ cpu_kernel cpu_renderer glsl label_mesh layout_cache list_builder map_levels mesh_slots piece_kernel pieces
    style_uniforms typesetter
  scene/ auto_colors background render_scene report prepared_scene
  style/ color field_plan limits overshoot reach)
isoglyph_layer(batch USES draw FILES
  batch/ batch_shaders batch_update cell_pool content_builder cpu_batch font_users label_batch quad_order view)
isoglyph_layer(formats LEVEL ${cold_level} USES draw NEEDS json FILES
  formats/ artery atlas_json atlas_reader atlas_request_json bend_json bitmap_files bmfont bundle csv georeference_json glyph_ranges
    embedded_images json_reader json_rewrite rich_text_json scene_json style_json svg_label svg_scene web_scene)
isoglyph_layer(place LEVEL -O2 USES formats FILES
  place/ antimeridian area_candidates area_fits background candidate_filter chains clipping coverage dots faults feature_ids
    geojson guides interior islands kinds label_measurer label_requests land_grid legibility_map line_candidates line_positions
    map_data map_objects map_styles object_labels outside_candidates place placer plain_canvas plain_map
    point_candidates project properties ranking rules rules_json smoothed_line solver spellings stamp
    town_candidates view)
isoglyph_layer(live LEVEL -O2 USES place batch FILES
  live/ active_ranges area_courses feature_reader feature_store footprint held_labels label_display line_courses live_label looks
    map_labels map_view screen_overlaps sent_labels shape_attempt solver_cells town_attempt town_forms town_tree view_selector)

set(root ${PROJECT_SOURCE_DIR})
isoglyph_embed(isoglyph_draw kCoreGlsl=${root}/shaders/core.glsl kGroundGlsl=${root}/shaders/ground.glsl
               kGatherGlsl=${root}/shaders/gather.glsl kMapGlsl=${root}/shaders/map.glsl kTableGlsl=${root}/shaders/table.glsl
               kLayersGlsl=${root}/shaders/layers.glsl kVertexGlsl=${root}/shaders/text.vert kFragmentGlsl=${root}/shaders/text.frag)
isoglyph_embed(isoglyph_batch kBatchGlsl=${root}/shaders/batch.glsl
               kBatchVertexGlsl=${root}/shaders/batch.vert kBatchFragmentGlsl=${root}/shaders/batch.frag)
isoglyph_embed(isoglyph_formats kPresets=${root}/styles/presets.json)
isoglyph_embed(isoglyph_place kUsualMapStyles=${root}/src/place/usual_styles.json)

# What the host adds. OpenGL and EGL are loaded only when they are used.

isoglyph_layer(gl LEVEL -O1 USES batch NEEDS ${gl_needs} FILES gl/ ${gl} ${egl})
if(ISOGLYPH_HOST)
  isoglyph_layer(host LEVEL -O1 USES gl live NEEDS ${catalog_needs} ${threads_needs} FILES
    host/ exports files glyph_set installed_fonts mapped_file picture_metadata pictures saving system ${catalog} ${threads}
    place_file/ background_layers label_keys layer_rules record recorded_map scene_file)
  set(THREADS_PREFER_PTHREAD_FLAG ON)
  find_package(Threads REQUIRED)
  target_link_libraries(isoglyph_host PUBLIC ${CMAKE_THREAD_LIBS_INIT})
else()
  isoglyph_layer(host USES gl live FILES host/ absent)
endif()
isoglyph_layer(api LEVEL -O1 USES host FILES
  api/ bake_atlas bake_field c_bake c_batch c_context c_handles c_host c_map_labels c_text_geometry host version)
target_compile_definitions(isoglyph_api PRIVATE ISOGLYPH_VERSION_TEXT="${PROJECT_VERSION}")

add_subdirectory(codecs)
add_subdirectory(gis)
add_subdirectory(print)

# Each kernel includes itself, once for each instruction set. windows.h has macros for common words.
set(kernels field/correction.cpp field/fitting.cpp field/quantize.cpp field/sampling.cpp field/search.cpp
            field/signs.cpp field/survey.cpp geometry/near_lines.cpp render/cpu_kernel.cpp render/piece_kernel.cpp)
set_source_files_properties(${kernels} host/mapped_file.cpp cli/platform.cpp cli/quick_start.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT MSVC AND NOT ISOGLYPH_NPM)
  set_source_files_properties(render/cpu_kernel.cpp render/piece_kernel.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()
if(NOT ISOGLYPH_HOST AND NOT MSVC AND NOT ISOGLYPH_NPM)
  set_source_files_properties(render/piece_kernel.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
  # Parsers, and what runs once for a font, a picture, a scene or a bend, in layers whose other
  # files need speed.
  set_source_files_properties(base/error.cpp base/services.cpp base/text.cpp geometry/path_data.cpp
                              geometry/stroke.cpp image/decode.cpp image/formats.cpp label/baseline_path.cpp
                              label/curves.cpp label/decorations.cpp label/leader.cpp
                              label/glyph_art.cpp label/markup_tags.cpp
                              label/text_geometry.cpp label/warp.cpp scene/auto_colors.cpp scene/background.cpp
                              scene/prepared_scene.cpp scene/render_scene.cpp shape/svg.cpp
                              shape/svg_cascade.cpp shape/svg_values.cpp style/color.cpp text/family_fonts.cpp
                              text/font_library.cpp text/icon_art.cpp text/stored_atlas.cpp
                              PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:${cold_level}>)
endif()
if(NOT ISOGLYPH_HOST AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC's usual order of blocks copies some, and moves the rare ones out to functions with unwind tables
  # of their own. That adds 5% to the code. The batch keeps both, and the kernels keep the order.
  foreach(layer IN ITEMS core text bake draw place)
    target_compile_options(isoglyph_${layer} PRIVATE
                           -freorder-blocks-algorithm=simple -fno-reorder-blocks-and-partition)
  endforeach()
  set_property(SOURCE ${kernels} APPEND PROPERTY COMPILE_OPTIONS -freorder-blocks-algorithm=stc)
endif()
if(ISOGLYPH_HOST AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC stops inlining once a file has grown by 40%, which a whole layer in one file soon does.
  foreach(layer IN ITEMS text draw batch)
    target_compile_options(isoglyph_${layer} PRIVATE --param=inline-unit-growth=100)
  endforeach()
endif()
# Processors with SSSE3 but no SSE4 are too rare to compile for, and the kernels use none of the
# instructions that came after the first AVX-512.
set(disabled_targets "HWY_SSSE3|(HWY_AVX3-1)")
if(NOT ISOGLYPH_HOST AND TARGET isoglyph_highway)
  # Each instruction set adds 110 kB, so the engine alone has two: AVX2, and the SSE2 of a recent Highway.
  string(APPEND disabled_targets "|HWY_SSE4|HWY_AVX3")
endif()
target_compile_definitions(isoglyph_core PUBLIC "HWY_DISABLED_TARGETS=(${disabled_targets})")

# What other programs link: the C++ and C interfaces of include/isoglyph.
if(ISOGLYPH_SHARED)
  add_library(isoglyph_library SHARED)
  isoglyph_link_layer(isoglyph_library api)
  # The soname is that of the C interface, which never breaks. export.h guards the C++ one.
  set_target_properties(isoglyph_library PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
  if(WIN32)
    set_target_properties(isoglyph_library PROPERTIES PREFIX "")
  endif()
else()
  include(static_library.cmake)
endif()
add_library(isoglyph::isoglyph ALIAS isoglyph_library)
target_include_directories(isoglyph_library PUBLIC $<BUILD_INTERFACE:${root}/include>)
target_compile_features(isoglyph_library PUBLIC cxx_std_20)
set_target_properties(isoglyph_library PROPERTIES OUTPUT_NAME isoglyph EXPORT_NAME isoglyph
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(NOT ISOGLYPH_HOST)
  if(ISOGLYPH_NPM)
    add_subdirectory(wasm)
  endif()
  return()
endif()

if(EMSCRIPTEN)
  include(node/program.cmake)
  return()
endif()

# The programs.

isoglyph_layer(cli LEVEL -Og USES api FILES
  cli/ atlas_command atlas_inputs atlas_options atlas_outputs bake_command console field_writer glyphs_command
    godot_import inspect_command interruptible_outputs layout_command main options place_command platform
    print_placement print_report quick_start render_command shape_command shape_input shape_options shared_options text_options)
target_compile_definitions(isoglyph_cli PRIVATE $<$<BOOL:${ISOGLYPH_SANITIZE}>:ISOGLYPH_SANITIZE>)

# All the commands but `studio`, which is for the caller to add.
function(add_program name)
  add_executable(${name} ${ARGN})
  isoglyph_link_layer(${name} cli)
  isoglyph_options(${name})
  file(RELATIVE_PATH libexec ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR})
  target_compile_definitions(${name} PRIVATE ISOGLYPH_LIBEXEC="${libexec}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} PDB_NAME ${name}-program
                        ARCHIVE_OUTPUT_NAME ${name}-program EXCLUDE_FROM_ALL ${only_library})
  if(MSVC)
    target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows.manifest)
  endif()
endfunction()

# The map that the studio opens when it is given none. examples/map draws it too.
isoglyph_layer(demo LEVEL -O2 NEEDS fmt FILES demo/ layers sheet terrain)

add_subdirectory(studio EXCLUDE_FROM_ALL)
if(NOT TARGET isoglyph_studio)
  add_program(isoglyph cli/studio_launcher.cpp)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # cpp-httplib brings OpenSSL, which takes as long to load as ASCII takes to bake.
  add_program(isoglyph cli/studio_launcher.cpp)
  add_program(isoglyph-studio)
  isoglyph_link_layer(isoglyph-studio studio)
  add_dependencies(isoglyph isoglyph-studio)
else()
  add_program(isoglyph)
  isoglyph_link_layer(isoglyph studio)
endif()
