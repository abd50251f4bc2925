# Map data in other formats and systems than GeoJSON in degrees, and georeferenced outputs.

foreach(name IN ITEMS coordinates crs_choice data_files fitted_projections reprojection world_domain)
  target_sources(isoglyph_place PRIVATE ../place/${name}.cpp)
endforeach()
if(NOT ISOGLYPH_HOST)
  # Keeps TIFF and georeferences out of a program that only draws text.
  target_compile_definitions(isoglyph_core PRIVATE ISOGLYPH_ENGINE_ONLY)
  target_compile_definitions(isoglyph_formats PRIVATE ISOGLYPH_ENGINE_ONLY)
  return()
endif()
target_sources(isoglyph_host PRIVATE geo_outputs.cpp)

if(ISOGLYPH_WITH_GDAL)
  isoglyph_require(gdal proj OPTIONAL)
endif()
if(NOT TARGET isoglyph_dep::gdal OR NOT TARGET isoglyph_dep::proj)
  if(ISOGLYPH_WITH_GDAL)
    message(STATUS "Without GDAL and PROJ (in Debian, libgdal-dev), maps are made only from GeoJSON.")
  endif()
  return()
endif()

# The module shares C++ types with the code that loads it, so its name has the version.
add_library(isoglyph_gdal MODULE gdal/archives.cpp gdal/crs.cpp gdal/geometry.cpp gdal/module.cpp gdal/rasters.cpp
            gdal/session.cpp gdal/tables.cpp gdal/vectors.cpp ../base/error.cpp ../base/text.cpp)
set(module isoglyph-gdal-${PROJECT_VERSION})
set_target_properties(isoglyph_gdal PROPERTIES PREFIX "" OUTPUT_NAME ${module} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(isoglyph_gdal PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(isoglyph_gdal PRIVATE isoglyph_dep::gdal isoglyph_dep::proj isoglyph_dep::fast_float
                      isoglyph_dep::fmt isoglyph_dep::json isoglyph_dep::utfcpp)
target_link_options(isoglyph_gdal PRIVATE LINKER:--gc-sections)
target_compile_options(isoglyph_gdal PRIVATE $<$<CONFIG:Release>:-O1>)
isoglyph_options(isoglyph_gdal)
isoglyph_share_compiling(isoglyph_gdal nlohmann/json.hpp)

set(installed ${CMAKE_INSTALL_FULL_LIBDIR}/isoglyph)
set(folders .)
foreach(from IN ITEMS LIBDIR BINDIR LIBEXECDIR)
  file(RELATIVE_PATH folder ${CMAKE_INSTALL_FULL_${from}} ${installed})
  string(APPEND folders :${folder})
endforeach()
target_sources(isoglyph_host PRIVATE loader.cpp)
target_compile_definitions(isoglyph_host PRIVATE ISOGLYPH_GIS_MODULE="${module}${CMAKE_SHARED_MODULE_SUFFIX}"
                           ISOGLYPH_GIS_FOLDERS="${folders}:${installed}")
target_link_libraries(isoglyph_host PUBLIC ${CMAKE_DL_LIBS})
# These targets are made later, and a layer's dependencies do not pass on to what links it.
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR}/src CALL add_dependencies isoglyph_library isoglyph_gdal)
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR}/src CALL add_dependencies isoglyph isoglyph_gdal)
