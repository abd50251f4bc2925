#pragma once

#include <cmath>
#include <numbers>

#include "geometry/affine.hpp"
#include "isoglyph/label.hpp"

namespace isoglyph {

inline double to_radians(double degrees) {
  return std::remainder(degrees, 360) * std::numbers::pi / 180;
}

/// From a label's em to pixels, both with y down.
inline Affine frame_of(const Label& label) {
  const double angle = to_radians(label.rotation);
  const Vec2 along = Vec2{std::cos(angle), std::sin(angle)} * label.style.size;
  return {along, left_of(along), {label.x, label.y}};
}

}  // namespace isoglyph
