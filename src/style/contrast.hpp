#pragma once

#include <algorithm>
#include <cmath>

#include "isoglyph/style.hpp"

// Contrast as WCAG 2 defines it.

namespace isoglyph {

inline constexpr double kFlare = 0.05;

/// Alpha plays no part.
inline double luminance_of(const Color& color) {
  const auto linear = [](double v) {
    return v < 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
  };
  return (0.2126 * linear(color.red)) + (0.7152 * linear(color.green)) +
         (0.0722 * linear(color.blue));
}

/// From 1 to 21.
inline double contrast_of_luminances(double a, double b) {
  return (std::max(a, b) + kFlare) / (std::min(a, b) + kFlare);
}

inline double contrast_between(const Color& a, const Color& b) {
  return contrast_of_luminances(luminance_of(a), luminance_of(b));
}

}  // namespace isoglyph
