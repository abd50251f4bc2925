# isoglyph_require(NAME... [OPTIONAL]) defines the target isoglyph_dep::NAME for each NAME, from the
# first of these that exists:
#   1. The library's usual target, if a parent project has defined that target.
#   2. The source tree ISOGLYPH_<NAME>_SOURCE, or else ${ISOGLYPH_SOURCES}/NAME. See sources/.
#   3. The system's library. See system.cmake.
# A missing library is an error. With OPTIONAL, its target is left undefined instead.
#
# Two global properties describe what is taken from source trees:
#   ISOGLYPH_BUILT_DEPENDENCIES    The static libraries' targets, in an order that links.
#   ISOGLYPH_DEPENDENCY_LICENCES   The licence files, each named after its library.
# Neither lists GoogleTest, which is not shipped.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/from_source.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/system.cmake)

set(ISOGLYPH_SOURCES "" CACHE PATH "A folder of the dependencies' source trees, as scripts/get-sources prints")

function(isoglyph_require)
  cmake_parse_arguments(PARSE_ARGV 0 arg OPTIONAL "" "")
  foreach(name IN LISTS arg_UNPARSED_ARGUMENTS)
    _isoglyph_resolve(${name} ${arg_OPTIONAL})
  endforeach()
endfunction()

# Sets `package`, the library's name in Debian, and `usual`, the names that its target goes by.
function(_isoglyph_describe name)
  foreach(row IN ITEMS
      "cairo       libcairo2-dev       Cairo::Cairo"
      "epoxy       libepoxy-dev        epoxy::epoxy"
      "fast_float  libfast-float-dev   FastFloat::fast_float"
      "fmt         libfmt-dev          fmt::fmt"
      "fontconfig  libfontconfig-dev   Fontconfig::Fontconfig"
      "freetype    libfreetype-dev     Freetype::Freetype freetype"
      "gdal        libgdal-dev         GDAL::GDAL"
      "gtest       libgmock-dev        GTest::gmock"
      "harfbuzz    libharfbuzz-dev     harfbuzz::harfbuzz harfbuzz"
      "highway     libhwy-dev          hwy::hwy hwy"
      "httplib     libcpp-httplib-dev  httplib::httplib"
      "icu         libicu-dev          ICU::uc"
      "isal        libisal-dev         ISAL::isal"
      "jpeg        libturbojpeg0-dev   libjpeg-turbo::turbojpeg libjpeg-turbo::turbojpeg-static"
      "json        nlohmann-json3-dev  nlohmann_json::nlohmann_json"
      "lcms        liblcms2-dev        lcms2::lcms2"
      "png         libpng-dev          PNG::PNG png_static png_shared"
      "proj        libproj-dev         PROJ::proj"
      "pugixml     libpugixml-dev      pugixml::pugixml"
      "sheenbidi   libsheenbidi-dev    SheenBidi::SheenBidi"
      "tbb         libtbb-dev          TBB::tbb"
      "tiff        libtiff-dev         TIFF::TIFF"
      "unibreak    libunibreak-dev     unibreak::unibreak"
      "utfcpp      libutfcpp-dev       utf8cpp::utf8cpp utf8::cpp utf8cpp"
      "webp        libwebp-dev         WebP::webp"
      "webpdemux   libwebp-dev         WebP::webpdemux"
      "woff2       libwoff-dev         woff2::woff2dec"
      "xz          liblzma-dev         LibLZMA::LibLZMA"
      "zlib        zlib1g-dev          ZLIB::ZLIB zlibstatic")
    string(REGEX MATCHALL "[^ ]+" usual "${row}")
    list(POP_FRONT usual key package)
    if(key STREQUAL "${name}")
      set(package ${package} PARENT_SCOPE)
      set(usual ${usual} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "isoglyph_require: no dependency is named ${name}.")
endfunction()

# Defines isoglyph_dep::NAME as the first of the other arguments that is a target, if any is.
function(_isoglyph_adopt name)
  foreach(target IN LISTS ARGN)
    if(TARGET ${target} AND NOT TARGET isoglyph_dep::${name})
      _isoglyph_import(${name} LINK_LIBRARIES ${target})
      get_target_property(is_imported ${target} IMPORTED)
      if(NOT is_imported)
        set_property(TARGET isoglyph_dep::${name} PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
                     $<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>)
      endif()
      if(name STREQUAL "gtest")
        target_link_libraries(isoglyph_dep::gtest INTERFACE GTest::gtest_main)
      endif()
    endif()
  endforeach()
endfunction()

# Defines isoglyph_dep::NAME. CMake treats the headers of an imported target as the system's.
function(_isoglyph_import name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INCLUDE_DIRECTORIES;LINK_LIBRARIES")
  add_library(isoglyph_dep::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(isoglyph_dep::${name} INTERFACE ${arg_INCLUDE_DIRECTORIES})
  target_link_libraries(isoglyph_dep::${name} INTERFACE ${arg_LINK_LIBRARIES})
endfunction()

function(_isoglyph_resolve name optional)
  _isoglyph_describe(${name})
  _isoglyph_adopt(${name} ${usual})
  if(TARGET isoglyph_dep::${name})
    return()
  endif()

  set(advice "Install it (in Debian, ${package}), or add its prefix to CMAKE_PREFIX_PATH.")
  if(EXISTS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sources/${name}.cmake)
    _isoglyph_build(${name})
    string(TOUPPER ${name} upper)
    string(APPEND advice " To build it from source instead, set ISOGLYPH_${upper}_SOURCE to its source"
                         " tree, or ISOGLYPH_SOURCES to the folder that scripts/get-sources prints.")
  endif()
  if(NOT TARGET isoglyph_dep::${name})
    _isoglyph_find(${name})
    _isoglyph_adopt(${name} ${usual})
  endif()
  if(NOT TARGET isoglyph_dep::${name} AND NOT optional)
    message(FATAL_ERROR "isoglyph needs ${name}, which was not found. ${advice}")
  endif()
endfunction()
