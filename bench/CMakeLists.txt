pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)

add_executable(bench_render gl_baselines.cpp render.cpp)
target_link_libraries(bench_render PRIVATE isoglyph_text PkgConfig::cairo)
add_executable(bench_place place.cpp)
target_link_libraries(bench_place PRIVATE isoglyph_text)
add_executable(bench_warp warp.cpp)
target_link_libraries(bench_warp PRIVATE isoglyph::isoglyph fmt::fmt)
set_target_properties(bench_place bench_render bench_warp PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_program(isoglyph_avx2 avx2.cpp ${PROJECT_SOURCE_DIR}/src/cli/studio_launcher.cpp)
endif()
