# Everything but the gz functions, which work on files.
_isoglyph_library(NO_UNWIND HEADERS ${tree} SOURCES
  adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)
if(NOT WIN32)
  # Otherwise C and C++ disagree on the width of z_off_t where long has 32 bits, as in WebAssembly.
  target_compile_definitions(${target} PUBLIC Z_HAVE_UNISTD_H)
endif()
if(NOT MSVC)
  # The tables of the CRC have 9 kB. zlib makes them on first use instead, safely where C has atomics.
  target_compile_definitions(${target} PRIVATE DYNAMIC_CRC_TABLE)
endif()
_isoglyph_licence(LICENSE)
