#pragma once

#include "base/error.hpp"
#include "base/services.hpp"
#include "gis/gis.hpp"

namespace isoglyph {

[[noreturn]] inline void fail_without_gis(const std::string& purpose) {
  fail(ErrorCode::unsupported,
       "{} needs GDAL and PROJ, which this build of isoglyph lacks. On Linux, install them (in "
       "Debian, libgdal-dev) and build it again; or convert the data to GeoJSON with ogr2ogr",
       purpose);
}

/// `purpose` starts the message if GDAL is missing, as in "reading roads.shp".
inline Gis& gis_of(const Host& host, const std::string& purpose) {
  System* system = Services::of(host).system();
  if (system == nullptr) fail_without_gis(purpose);
  return system->gis(purpose);
}

}  // namespace isoglyph
