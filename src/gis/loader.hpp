#pragma once

#include "gis/gis.hpp"

namespace isoglyph {

/// Loads the module that links GDAL and PROJ, once for the process. See `System::gis`.
Gis& load_gis_module(const std::string& purpose);

}  // namespace isoglyph
