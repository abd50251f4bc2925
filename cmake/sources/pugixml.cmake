_isoglyph_library(SMALL SOURCES src/pugixml.cpp HEADERS ${tree}/src)
target_compile_definitions(${target} PUBLIC PUGIXML_NO_XPATH)
_isoglyph_licence(LICENSE.md)
