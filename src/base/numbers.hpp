#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace isoglyph {

inline constexpr double kDegree = std::numbers::pi / 180;

/// For a number that is to be short in a file. It is never -0.
inline double rounded(double value, double steps_in_one) {
  return (std::round(value * steps_in_one) / steps_in_one) + 0.0;
}

/// A picture's side, which is at least a pixel.
inline int scaled_side(double pixels, double scale) {
  return std::max(static_cast<int>(std::lround(pixels * scale)), 1);
}

}  // namespace isoglyph
