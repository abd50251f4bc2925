#pragma once

#include "isoglyph/place.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

/// Decides the map's CRS, from the options or else from the data, and returns the options with that
/// CRS. Afterwards each layer is either in the map's CRS, or is taken to be in degrees. For pixels
/// and for a flat map, no layer is converted.
PlaceOptions settle_crs(std::span<Layer> layers, PlaceOptions options, const Host& host);

}  // namespace isoglyph::placing
