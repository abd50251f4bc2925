# Reads outlines from TrueType and CFF fonts in memory. It has no rasterizer and no autohinter.
isoglyph_require(zlib)
# The npm package has WOFF2's decoder as a module of its own.
if(NOT TARGET isoglyph_dep::brotli AND NOT ISOGLYPH_NPM)
  _isoglyph_build(brotli)
endif()

set(added DISABLE_STREAM_SUPPORT SYSTEM_ZLIB)
if(TARGET isoglyph_dep::brotli)
  list(APPEND added USE_BROTLI)
endif()
# Embedded bitmaps stay, so that a font with nothing else opens and can be refused by name.
set(removed BDF COLOR_LAYERS ENVIRONMENT_PROPERTIES INCREMENTAL SVG USE_LZW)
if(ISOGLYPH_NPM)
  # Browsers too refuse resource forks, and fonts whose glyphs can be found only by their names.
  list(APPEND removed ADOBE_GLYPH_LIST GUESSING_EMBEDDED_RFORK MAC_FONTS)
endif()
list(JOIN added | added)
list(JOIN removed | removed)

# These headers are found before the tree's, by the library and by its users.
set(config freetype/config)
_isoglyph_edit(include/${config}/ftoption.h ${config}/ftoption.h
  "/\\* (#define FT_CONFIG_OPTION_(${added})) \\*/" "\\1"
  "\n#define [FT]T_CONFIG_OPTION_(${removed})\n" "\n\n")
_isoglyph_edit(include/${config}/public-macros.h ${config}/public-macros.h
  "__attribute__\\(\\( visibility\\( \"default\" \\) \\)\\)" "")
file(CONFIGURE OUTPUT ${generated}/${config}/ftmodule.h CONTENT [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
]])

# The Adobe Glyph List has 56 kB, and is read only for a font that has no Unicode cmap.
set(psnames src/psnames/psnames.c)
file(READ ${tree}/src/psnames/pstables.h text)
if(NOT ISOGLYPH_NPM AND text MATCHES "ft_adobe_glyph_list\\[[^{]*{([0-9, \n]+)}")
  _isoglyph_compress_table(glyph_list "${CMAKE_MATCH_1}")
  _isoglyph_edit(src/psnames/pstables.h psnames/pstables.h
    "ft_adobe_glyph_list\\[[^;]*DEFINE_PS_TABLES_DATA \\*/" "*isoglyph_unpack_glyph_list(void)"
    "ft_adobe_glyph_list" "isoglyph_unpack_glyph_list()")
  foreach(file IN ITEMS psmodule.c psmodule.h psnamerr.h psnames.c)
    configure_file(${tree}/src/psnames/${file} ${generated}/psnames/${file} COPYONLY)
  endforeach()
  set(psnames ${generated}/psnames/psnames.c ${generated}/glyph_list.cc)
endif()

_isoglyph_library(SMALL NO_UNWIND HEADERS ${generated} ${tree}/include DEFINITIONS FT2_BUILD_LIBRARY DARWIN_NO_CARBON
  SOURCES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c
          src/base/ftsystem.c src/cff/cff.c src/gzip/ftgzip.c src/psaux/psaux.c ${psnames}
          src/sfnt/sfnt.c src/truetype/truetype.c)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # The callbacks of FT_Outline_Decompose allocate, so they can throw.
  set_source_files_properties(${tree}/src/base/ftbase.c PROPERTIES COMPILE_OPTIONS -fasynchronous-unwind-tables)
endif()
target_link_libraries(${target} PRIVATE isoglyph_dep::zlib)
if(TARGET isoglyph_dep::brotli)
  target_link_libraries(${target} PRIVATE isoglyph_dep::brotli)
endif()
_isoglyph_licence(docs/FTL.TXT)
