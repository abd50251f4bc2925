# cmake -DFOLDER=... -P embed.cmake: makes the page's files, which are in that folder, into C++.
set(source "#include \"base/embedded.hpp\"\n")
foreach(entry IN ITEMS kStudioHtml=html kStudioScript=js kStudioStyle=css)
  string(REGEX MATCH "(.*)=(.*)" entry ${entry})
  file(READ ${FOLDER}/studio.${CMAKE_MATCH_2} text)
  string(APPEND source "const std::string_view isoglyph::embedded::${CMAKE_MATCH_1} = R\"isoglyph(${text})isoglyph\";\n")
endforeach()
file(WRITE ${FOLDER}/page.cpp "${source}")
