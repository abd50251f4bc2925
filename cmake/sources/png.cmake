# Reads pixels through a callback, with png_read_row. It cannot write, has no png_image functions, and
# skips every optional chunk but tRNS.
isoglyph_require(zlib)

set(removed
  "(SIMPLIFIED_[A-Z_]*|WRITE[A-Za-z0-9_]*|CONSOLE_IO|STDIO|PROGRESSIVE_READ|CONVERT_tIME|TIME_RFC1123)"
  "(BUILD_GRAYSCALE_PALETTE|COLORSPACE|GAMMA|INCH_CONVERSIONS|SAVE_INT_32|TEXT)"
  "READ_(ALPHA_MODE|BACKGROUND|COMPRESSED_TEXT|GAMMA|QUANTIZE|RGB_TO_GRAY|SHIFT|TEXT)"
  "(READ_)?([a-su-z][A-Z][A-Za-z][A-Za-z]|tEXt|tIME)")
list(JOIN removed | removed)
_isoglyph_edit(scripts/pnglibconf.h.prebuilt pnglibconf.h "#define PNG_(${removed})_SUPPORTED\n" "")

_isoglyph_library(HEADERS ${generated} ${tree} DEFINITIONS PNG_ARM_NEON_OPT=0
  SOURCES png.c pngerror.c pngget.c pngmem.c pngread.c pngrio.c pngrtran.c pngrutil.c pngset.c pngtrans.c)
target_link_libraries(${target} PRIVATE isoglyph_dep::zlib)
_isoglyph_licence(LICENSE)
