cmake_minimum_required(VERSION 3.22)
project(isoglyph VERSION 0.1.0 DESCRIPTION "Text drawn from signed distance fields" LANGUAGES CXX)

option(ISOGLYPH_TESTS "Build the tests" OFF)
option(ISOGLYPH_WERROR "Treat warnings as errors" OFF)
option(ISOGLYPH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Without errno a square root is one instruction. Without contraction, glyph boxes round the
  # same way on every processor.
  add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers
                      -fno-math-errno -ffp-contract=off $<$<BOOL:${ISOGLYPH_WERROR}>:-Werror>)
  if(ISOGLYPH_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -D_GLIBCXX_ASSERTIONS)
    add_link_options(${sanitizers})
  endif()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy>=1.0)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

add_subdirectory(src)
if(ISOGLYPH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
