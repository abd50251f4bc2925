#pragma once

#include "geometry/flatten.hpp"

namespace isoglyph {

/// The boundary of what `rule` fills: rings that cross nothing, with the inside on their left.
/// Buried lines are gone, and so are specks and cracks under 1/200 of a texel wide. Where rings
/// were joined, `corner_sine` decides whether they make a corner (see `is_corner`).
Polygon remove_overlaps(const Polygon& polygon, FillRule rule, double corner_sine);

/// Flattens a shape and removes its overlaps, within each outline and between them. Verbs are
/// counted through all the outlines.
Polygon boundary_of(const Shape& shape, const Projection& projection, double corner_sine,
                    double flatness_texels = kFlatnessTexels);

}  // namespace isoglyph
