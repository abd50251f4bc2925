# These options remove only what cannot change how text is shaped. Colour and bitmap tables stay,
# because marks with no GPOS rule are placed by glyph extents.
set(omitted ATEXIT BASE BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY GETENV MATH META MMAP NAME OPEN
            OT_FONT_GLYPH_NAMES SETLOCALE STYLE SUBSET_LAYOUT)
# Outlines come from FreeType, and colour glyphs from our own painter. Without these two, HarfBuzz
# does not measure a COLR glyph's layers, which matters only to a mark on it that has no GPOS rule.
list(APPEND omitted DRAW PAINT)
# Its pragmas would turn warnings back on, and some into errors.
list(APPEND omitted PRAGMA_GCC_DIAGNOSTIC)
if(ISOGLYPH_NPM)
  # Apple's own layout tables are in no web font.
  list(APPEND omitted AAT_SHAPE MT)
endif()
list(TRANSFORM omitted PREPEND HB_NO_)
# HarfBuzz 10 still calls this function, although HB_NO_OPEN removes it.
file(CONFIGURE OUTPUT ${generated}/no_files.cc CONTENT [[
#include <hb.h>
hb_blob_t* hb_blob_create_from_file_or_fail(const char*) { return nullptr; }
]])
# Not SMALL: -Os would save 140 kB, but shaping would take 1.6 times as long. It is used only for
# the files that run once for a font or a plan, and for those that measure a CFF glyph.
set(sources src/harfbuzz.cc)
if(NOT MSVC AND NOT ISOGLYPH_NPM)
  set(cold_files "(aat-map|face|face-builder|number|ot-(cff.-table|color|face|map|metrics|tag|var))")
  set(cold_line "#include \"hb-${cold_files}[.]cc\"")
  _isoglyph_edit(src/harfbuzz.cc hot.cc ${cold_line} "")
  file(STRINGS ${tree}/src/harfbuzz.cc lines REGEX ${cold_line})
  list(JOIN lines "\n" lines)
  file(CONFIGURE OUTPUT ${generated}/cold.cc CONTENT "@lines@\n" @ONLY)
  # With that macro HarfBuzz would take other paths in the inline functions that both files have.
  set_source_files_properties(${generated}/cold.cc PROPERTIES COMPILE_OPTIONS
                              "$<$<CONFIG:Release>:-Os;-U__OPTIMIZE_SIZE__>")
  set(sources ${generated}/hot.cc ${generated}/cold.cc)
endif()
_isoglyph_library(NO_UNWIND SOURCES ${sources} ${generated}/no_files.cc HEADERS ${tree}/src
  DEFINITIONS ${omitted} HB_DISABLE_DEPRECATED)
if(NOT MSVC)
  target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # These parts of -O2 make the code larger, and shaping no faster.
  target_compile_options(${target} PRIVATE -fno-align-functions -fno-align-jumps -fno-align-labels
                         -fno-align-loops -fno-tree-vectorize -freorder-blocks-algorithm=simple)
endif()
_isoglyph_licence(COPYING)
_isoglyph_licence(src/ms-use/COPYING)
