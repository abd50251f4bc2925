_isoglyph_library(SMALL SOURCES src/format.cc HEADERS ${tree}/include)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 20)
  # These compilers reject the way that fmt 10 checks format strings at compile time.
  target_compile_definitions(${target} PUBLIC FMT_CONSTEVAL=)
endif()
if(NOT ISOGLYPH_HOST)
  # Nothing is formatted for a locale, and C++'s locales are large. A namespace of its own keeps this
  # lesser fmt apart from the fmt of a program that links the static library.
  target_compile_definitions(${target} PUBLIC "FMT_STATIC_THOUSANDS_SEPARATOR=','" FMT_USE_LONG_DOUBLE=0 FMT_USE_INT128=0
                             "FMT_BEGIN_NAMESPACE=namespace fmt { inline namespace in_isoglyph {" "FMT_END_NAMESPACE=}}")
endif()
# The file is LICENSE.rst before version 10.2.
file(GLOB licence RELATIVE ${tree} ${tree}/LICENSE*)
_isoglyph_licence(${licence})
