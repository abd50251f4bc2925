#pragma once

#include "place/map_objects.hpp"
#include "place/view.hpp"

namespace isoglyph::placing {

/// Draws land, water and lines, as a simple background for a map that has no image.
Bitmap draw_plain_map(std::span<const MapObject> objects, const View& view, double scale);

}  // namespace isoglyph::placing
