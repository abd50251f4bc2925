_isoglyph_library(SMALL SOURCES src/format.cc HEADERS ${tree}/include)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 20)
  # These compilers reject the way that fmt 10 checks format strings at compile time.
  target_compile_definitions(${target} PUBLIC FMT_CONSTEVAL=)
endif()
if(ISOGLYPH_NPM)
  # Nothing is formatted for a locale, and C++'s locales are large.
  target_compile_definitions(${target} PUBLIC "FMT_STATIC_THOUSANDS_SEPARATOR=','" FMT_USE_LONG_DOUBLE=0 FMT_USE_INT128=0)
endif()
# The file is LICENSE.rst before version 10.2.
file(GLOB licence RELATIVE ${tree} ${tree}/LICENSE*)
_isoglyph_licence(${licence})
