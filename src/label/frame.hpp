#pragma once

#include <cmath>

#include "base/numbers.hpp"
#include "geometry/affine.hpp"
#include "isoglyph/label.hpp"

namespace isoglyph {

inline double to_radians(double degrees) {
  return (std::abs(degrees) <= 180 ? degrees : std::remainder(degrees, 360)) * kDegree;
}

/// With y down.
inline Vec2 heading(double degrees) {
  const double radians = to_radians(degrees);
  return {std::sin(radians), -std::cos(radians)};
}

/// From a straight label's em, with y down, to a place whose x runs from 0 to 1 along a gradient.
/// As in CSS, over a box that does not change with the letters' heights.
inline Affine gradient_plane(const Layout& layout, double degrees) {
  constexpr double kTop = -0.8;
  const double bottom = 0.2 - layout.lines.back().baseline;
  const Vec2 way = heading(degrees);
  const double extent =
      std::max(std::abs(layout.width * way.x) + std::abs((bottom - kTop) * way.y), 1e-6);
  const Vec2 middle{layout.left + (layout.width / 2), (kTop + bottom) / 2};
  return inverse({way * extent, left_of(way), middle - (way * (extent / 2))});
}

/// How far a point moves right for each em that it is above the baseline.
inline double slant_of(const Style& style) {
  return style.oblique == 0 ? 0 : rounded(std::tan(to_radians(style.oblique)), 8192);
}

inline bool is_straight(const Label& label) {
  return label.curvature == 0 && !label.path && !label.warp;
}

/// Whether it is bent to points in pixels, and so needs no position.
inline bool has_own_place(const Label& label) {
  return label.path ||
         (label.warp && (std::holds_alternative<TextWarp::Quad>(label.warp->shape) ||
                         std::holds_alternative<TextWarp::Curves>(label.warp->shape)));
}

/// From a label's em to pixels, both with y down.
inline Affine frame_of(const Label& label) {
  if (has_own_place(label)) return scaling(label.style.size, label.style.size);
  const double angle = to_radians(label.rotation);
  const Vec2 along = Vec2{std::cos(angle), std::sin(angle)} * label.style.size;
  return {along, left_of(along), {label.x, label.y}};
}

}  // namespace isoglyph
