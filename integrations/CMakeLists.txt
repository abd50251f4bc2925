# The native libraries that the NuGet package and Godot's addon carry. Each holds the whole engine.

# Links the engine into `target`, which then exports only the symbols that match `exports`.
function(make_game_library target name exports)
  isoglyph_link_layer(${target} api)
  isoglyph_options(${target})
  set(folder ${PROJECT_BINARY_DIR}/games)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${folder})
  if(WIN32)
    set_target_properties(${target} PROPERTIES PREFIX "")
  elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # A game may have a FreeType, a HarfBuzz or a C++ library of its own, which ours must not replace.
    target_sources(${target} PRIVATE older_glibc.c)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
    file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${exports}; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${script} LINKER:--gc-sections LINKER:--no-undefined)
  endif()
endfunction()

add_library(isoglyph_dotnet MODULE)
make_game_library(isoglyph_dotnet isoglyph isoglyph_*)

set(ISOGLYPH_GODOT_HEADERS "" CACHE PATH "The folder of gdextension_interface.h, as scripts/get-godot-headers prints")
if(ISOGLYPH_GODOT_HEADERS)
  set(files entry frame geometry host labels variant)
  list(TRANSFORM files REPLACE ".+" "godot/extension/\\0.cpp")
  add_library(isoglyph_godot MODULE ${files})
  target_include_directories(isoglyph_godot SYSTEM PRIVATE ${ISOGLYPH_GODOT_HEADERS})
  set_target_properties(isoglyph_godot PROPERTIES UNITY_BUILD ${ISOGLYPH_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  make_game_library(isoglyph_godot isoglyph_godot isoglyph_godot_init)
endif()
