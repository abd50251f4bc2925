# Only the decoder, which FreeType uses for WOFF2.
file(GLOB sources ${tree}/c/common/*.c ${tree}/c/dec/*.c)

# The dictionary has 123 kB, and half of that when compressed. Another layout of its file is left as it is.
file(READ ${tree}/c/common/dictionary.c text)
if(text MATCHES "return &kBrotliDictionary;" AND text MATCHES "GENERATED CODE START \\*/\n{([0-9,\n]+)}")
  _isoglyph_compress_table(brotli_dictionary "${CMAKE_MATCH_1}")
  _isoglyph_edit(c/common/dictionary.c dictionary.c
    "static const uint8_t kBrotliDictionaryData[^;]*;"
    "extern uint8_t kBrotliDictionaryData[];\nconst uint8_t* isoglyph_unpack_brotli_dictionary(void);"
    "kBrotliDictionaryData" "isoglyph_brotli_dictionary"
    "return &kBrotliDictionary;" "isoglyph_unpack_brotli_dictionary();\n  \\0")
  list(REMOVE_ITEM sources ${tree}/c/common/dictionary.c)
  list(APPEND sources ${generated}/dictionary.c ${generated}/brotli_dictionary.cc)
endif()

isoglyph_require(zlib)
_isoglyph_library(NO_UNWIND SOURCES ${sources} HEADERS ${tree}/c/include)
target_include_directories(${target} PRIVATE ${tree}/c/common)
target_link_libraries(${target} PRIVATE isoglyph_dep::zlib)
_isoglyph_licence(LICENSE)
