#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace isoglyph {

inline constexpr double kDegree = std::numbers::pi / 180;

/// Rounds to a multiple of 1 / `steps_in_one`, to keep a number short in a file. Never returns -0.
inline double rounded(double value, double steps_in_one) {
  return (std::round(value * steps_in_one) / steps_in_one) + 0.0;
}

/// A picture's side after scaling. It is at least one pixel.
inline int scaled_side(double pixels, double scale) {
  return std::max(static_cast<int>(std::lround(pixels * scale)), 1);
}

}  // namespace isoglyph
