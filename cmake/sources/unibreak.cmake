set(lines src/linebreak.c src/linebreakdata.c)

# One table has a byte for each of the first 65,536 code points. Most of its blocks of 64 are alike, so
# each block is stored once, and found through an index. Another layout of the file is left as it is.
file(READ ${tree}/src/linebreak.c reader)
file(READ ${tree}/src/linebreakdata.c text)
if(reader MATCHES "return lb_prop_bmp\\[ch\\]" AND text MATCHES "lb_prop_bmp\\[\\] = {([A-Z0-9_, \t\n]+)}")
  string(REGEX REPLACE "[ \t\n]" "" classes "${CMAKE_MATCH_1},")
  string(REPEAT "[A-Z0-9_]+," 64 one_block)
  string(REGEX MATCHALL ${one_block} blocks ${classes})
  set(distinct ${blocks})
  list(REMOVE_DUPLICATES distinct)
  set(index "")
  foreach(block IN LISTS blocks)
    list(FIND distinct ${block} position)
    string(APPEND index ${position},)
  endforeach()
  list(JOIN distinct "\n" distinct)
  _isoglyph_edit(src/linebreakdata.c linebreakdata.c "lb_prop_bmp\\[\\] = {[^}]*}"
    "lb_prop_bmp[] = {\n${distinct}};\nconst unsigned short lb_prop_bmp_blocks[] = {${index}}")
  _isoglyph_edit(src/linebreak.c linebreak.c "return lb_prop_bmp\\[ch\\]"
    "extern const unsigned short lb_prop_bmp_blocks[];\nreturn lb_prop_bmp[lb_prop_bmp_blocks[ch / 64] * 64 + ch % 64]")
  set(lines ${generated}/linebreak.c ${generated}/linebreakdata.c)
endif()

_isoglyph_library(NO_UNWIND HEADERS ${tree}/src SOURCES
  src/eastasianwidthdef.c src/emojidef.c src/graphemebreak.c ${lines}
  src/linebreakdef.c src/unibreakbase.c src/unibreakdef.c src/wordbreak.c)
_isoglyph_licence(LICENCE)
