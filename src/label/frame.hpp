#pragma once

#include <cmath>

#include "base/numbers.hpp"
#include "geometry/affine.hpp"
#include "text/layout.hpp"

namespace isoglyph {

inline double to_radians(double degrees) {
  return (std::abs(degrees) <= 180 ? degrees : std::remainder(degrees, 360)) * kDegree;
}

/// The unit vector for an angle in degrees, clockwise from up, with y down.
inline Vec2 heading(double degrees) {
  const double radians = to_radians(degrees);
  return {std::sin(radians), -std::cos(radians)};
}

/// Maps a straight label's em, with y down, to coordinates whose x runs from 0 to 1 along a
/// gradient. The gradient spans `box` as in CSS. `box` has y up.
inline Affine gradient_plane(const Bounds<Em>& box, double degrees) {
  const Vec2 way = heading(degrees);
  const double extent =
      std::max(std::abs(box.width() * way.x) + std::abs(box.height() * way.y), 1e-6);
  const Vec2 middle{box.left + (box.width() / 2), -(box.top + box.bottom) / 2};
  return inverse({way * extent, left_of(way), middle - (way * (extent / 2))});
}

/// How far a point moves right for each em that it is above the baseline.
inline double slant_of(double oblique_degrees) {
  return oblique_degrees == 0 ? 0 : rounded(std::tan(to_radians(oblique_degrees)), 8192);
}
inline double slant_of(const Style& style) { return slant_of(style.oblique); }

/// Whether the label is bent to points in pixels, and so ignores its own position.
inline bool has_own_place(const Label& label) {
  return label.path ||
         (label.warp && (std::holds_alternative<TextWarp::Quad>(label.warp->shape) ||
                         std::holds_alternative<TextWarp::Curves>(label.warp->shape)));
}

/// The rectangle that a label's box clips it to, from the label's position. Bent text is not
/// clipped: it loses whole lines instead.
inline std::optional<Bounds<Em>> clip_of(const Label& label) {
  if (!label.box || label.box->overflow != TextBox::Overflow::clip || !is_straight(label))
    return std::nullopt;
  constexpr double kFarEm = 1e5;
  const double width = label.box->width / label.style.size;
  const double height = label.box->height / label.style.size;
  return Bounds<Em>{width > 0 ? 0 : -kFarEm, height > 0 ? -height : -kFarEm,
                    width > 0 ? width : kFarEm, height > 0 ? 0 : kFarEm};
}

/// From a label's em to pixels, both with y down.
inline Affine frame_of(const Label& label) {
  if (has_own_place(label)) return scaling(label.style.size, label.style.size);
  const double angle = to_radians(label.rotation);
  const Vec2 along = Vec2{std::cos(angle), std::sin(angle)} * label.style.size;
  return {along, left_of(along), {label.x, label.y}};
}

}  // namespace isoglyph
