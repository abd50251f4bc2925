# cmake -DOUTPUT=FILE.cpp "-DENTRIES=NAME=FILE;..." -P embed.cmake: writes files as C++.
# Each is a list of characters, since MSVC refuses a string literal of over 16,380 bytes.
# With -DSHORTEN=ON, shaders lose their comments and indents.
set(source "#include \"base/embedded.hpp\"\n")
foreach(entry IN LISTS ENTRIES)
  string(REGEX MATCH "^([^=]*)=(.*)" entry "${entry}")
  set(name ${CMAKE_MATCH_1})
  set(file "${CMAKE_MATCH_2}")
  file(READ "${file}" bytes HEX)
  if(SHORTEN AND file MATCHES "[.](glsl|vert|frag)$")
    file(READ "${file}" text)
    string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
    string(HEX "${text}" bytes)
  endif()
  string(REGEX REPLACE "(................................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND source "static const char ${name}Bytes[] = {\n${bytes}};\n"
         "constinit const std::string_view isoglyph::embedded::${name}(${name}Bytes, sizeof ${name}Bytes);\n")
endforeach()
file(WRITE "${OUTPUT}" "${source}")
