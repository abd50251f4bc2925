# Only the decoder, for the npm package. Everywhere else FreeType unpacks WOFF2.
if(NOT TARGET isoglyph_dep::brotli)
  _isoglyph_build(brotli)
endif()
_isoglyph_library(UNSHIPPED HEADERS ${tree}/include
  SOURCES src/table_tags.cc src/variable_length.cc src/woff2_common.cc src/woff2_dec.cc src/woff2_out.cc)
target_compile_options(${target} PRIVATE -include cstdint)
target_link_libraries(${target} PRIVATE isoglyph_dep::brotli)
_isoglyph_licence(LICENSE)
