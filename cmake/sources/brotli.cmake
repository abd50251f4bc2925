# Only the decoder, which FreeType uses for WOFF2.
_isoglyph_library(SOURCES c/common/*.c c/dec/*.c HEADERS ${tree}/c/include)
_isoglyph_licence(LICENSE)
