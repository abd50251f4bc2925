# The editor by itself needs nothing more than the library does.
add_library(isoglyph_editor OBJECT
  control_points.cpp
  document.cpp
  editor.cpp
  file_lock.cpp
  forms.cpp
  handles.cpp
  open_scene.cpp
  pictures.cpp
  scene_folder.cpp
  viewer.cpp
)
target_link_libraries(isoglyph_editor PUBLIC isoglyph_text PRIVATE ZLIB::ZLIB)
share_compiling(isoglyph_editor)

# esbuild is one program, which needs no Node.js.
find_program(ESBUILD esbuild)
pkg_check_modules(cpp_httplib QUIET IMPORTED_TARGET cpp-httplib)
if(cpp_httplib_FOUND)
  add_library(httplib::httplib ALIAS PkgConfig::cpp_httplib)
else()
  find_package(httplib QUIET)
endif()
if(NOT ESBUILD OR NOT TARGET httplib::httplib)
  if(PROJECT_IS_TOP_LEVEL)
    message(WARNING "Without esbuild and cpp-httplib, the program has no studio.")
  endif()
  return()
endif()

file(GLOB page_sources CONFIGURE_DEPENDS page/* ${PROJECT_SOURCE_DIR}/integrations/web/src/*
     ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/styles/*)
add_custom_command(OUTPUT page.cpp DEPENDS ${page_sources} embed.cmake VERBATIM
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/page
  COMMAND ${ESBUILD} studio.ts studio.css studio.html --bundle --format=esm --target=es2022
          --log-level=warning --loader:.html=copy --loader:.glsl=text --loader:.vert=text
          --loader:.frag=text --outdir=${CMAKE_CURRENT_BINARY_DIR}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_BINARY_DIR} -P ../embed.cmake)

add_library(isoglyph_studio OBJECT demo.cpp server.cpp ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
target_link_libraries(isoglyph_studio PUBLIC isoglyph_editor PRIVATE demo_map httplib::httplib)
