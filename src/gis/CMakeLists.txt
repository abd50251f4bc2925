# Map data in other formats and systems than GeoJSON in degrees, and georeferenced outputs.

foreach(name IN ITEMS coordinates crs_choice data_files fitted_projections json_tables reprojection world_domain)
  target_sources(isoglyph_place PRIVATE ../place/${name}.cpp)
endforeach()
if(NOT ISOGLYPH_HOST)
  # Keeps georeferences out of a program that only draws text.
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

isoglyph_module(gdal NEEDS gdal proj fast_float fmt json utfcpp
  SOURCES gdal/archives.cpp gdal/crs.cpp gdal/geometry.cpp gdal/module.cpp gdal/rasters.cpp gdal/session.cpp
          gdal/tables.cpp gdal/vectors.cpp ../base/error.cpp ../base/text.cpp
  PRECOMPILE nlohmann/json.hpp)
target_sources(isoglyph_host PRIVATE loader.cpp)
