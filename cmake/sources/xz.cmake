# Only the decoder of .lzma files, with which the npm package unpacks its modules.
set(library src/liblzma)
_isoglyph_library(UNSHIPPED HEADERS ${tree}/${library}/api
  DEFINITIONS HAVE_DECODER_LZMA1 HAVE_SMALL HAVE_STDBOOL_H HAVE_STDINT_H HAVE_INTTYPES_H NDEBUG PACKAGE_VERSION=""
  SOURCES ${library}/common/alone_decoder.c ${library}/common/common.c ${library}/lz/lz_decoder.c ${library}/lzma/lzma_decoder.c)
target_include_directories(${target} PRIVATE ${tree}/src/common ${tree}/${library}/common ${tree}/${library}/lz
                           ${tree}/${library}/lzma ${tree}/${library}/rangecoder)
target_compile_options(${target} PRIVATE -O2)
_isoglyph_licence(COPYING.0BSD)
