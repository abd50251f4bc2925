_isoglyph_library(HEADERS ${tree}/src SOURCES
  src/eastasianwidthdef.c src/emojidef.c src/graphemebreak.c src/linebreak.c src/linebreakdata.c
  src/linebreakdef.c src/unibreakbase.c src/unibreakdef.c src/wordbreak.c)
_isoglyph_licence(LICENCE)
