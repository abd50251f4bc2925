#pragma once

#include <cstddef>

#include "geometry/outline.hpp"
#include "geometry/polygon.hpp"

namespace isoglyph {

/// Unless a caller says otherwise, chords stay within about this distance of their curve. The
/// worst case is 4/3 of it, where a curve has only two chords.
inline constexpr double kFlatnessTexels = 0.008;

/// A shape that needs more lines is refused.
inline constexpr std::size_t kMaxPolygonLines = 1'000'000;
void require_few_lines(std::size_t count);

/// As a `corner_sine`, it says that no distance will be mitred. Nothing is then marked as a corner,
/// and curves need fewer chords.
inline constexpr double kNoCorners = 2;

/// Replaces curves by chords that stray equally to either side, so that areas are kept.
/// Corners are found on the true curves (see `is_corner`).
Polygon flatten(const Outline& outline, const Projection& projection, double corner_sine,
                double flatness_texels = kFlatnessTexels);

}  // namespace isoglyph
