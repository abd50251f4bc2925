#pragma once

#include "place/view.hpp"

namespace isoglyph::placing {

/// Lines and areas are clipped this far outside the map, so that the cut edges are not visible.
inline constexpr double kBleedPixels = 4;

/// Converts a feature's coordinates to pixels, and clips the feature to the map.
void project(Feature& feature, const View& view);

}  // namespace isoglyph::placing
