#pragma once

#include "place/view.hpp"

namespace isoglyph::placing {

/// Lines and areas are cut this far outside the map, so that the cuts are not drawn.
inline constexpr double kBleedPixels = 4;

/// Takes a feature to pixels, and leaves only what is on the map.
void project(Feature& feature, const View& view);

}  // namespace isoglyph::placing
