#pragma once

#include "place/view.hpp"

namespace isoglyph::placing {

/// Lines and areas are clipped this far outside the map, so that the cut edges are not visible.
inline constexpr double kBleedPixels = 4;

/// Converts a feature's coordinates to pixels, and clips the feature to the map. A feature in
/// degrees, on a map with a CRS, needs the `reprojector`; for any other it is null.
void project(Feature& feature, const View& view, Reprojector* reprojector,
             bool map_spans_antimeridian);

/// Fills in the view's `world` and `antimeridian`.
void outline_world(View& view, Reprojector& reprojector);

}  // namespace isoglyph::placing
