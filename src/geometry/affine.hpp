#pragma once

#include "geometry/outline.hpp"

namespace isoglyph {

/// Maps (x, y) to `x_axis` x + `y_axis` y + `offset`.
struct Affine {
  Vec2 x_axis{1, 0};
  Vec2 y_axis{0, 1};
  Vec2 offset{};

  [[nodiscard]] constexpr Vec2 linear(Vec2 v) const { return (x_axis * v.x) + (y_axis * v.y); }
  constexpr Vec2 operator()(Vec2 p) const { return linear(p) + offset; }
};

constexpr Affine translation(Vec2 offset) { return {.offset = offset}; }
constexpr Affine scaling(double x, double y) { return {{x, 0}, {0, y}}; }

// The next two run for each glyph, and a call costs more than their arithmetic.

/// `inner` is applied first.
[[gnu::always_inline]] constexpr Affine operator*(const Affine& outer, const Affine& inner) {
  return {outer.linear(inner.x_axis), outer.linear(inner.y_axis), outer(inner.offset)};
}

[[gnu::always_inline]] constexpr Affine inverse(const Affine& map) {
  const double determinant = cross(map.x_axis, map.y_axis);
  // A straight label's glyphs are only moved and flipped.
  const double factor = determinant == -1 ? -1 : 1 / determinant;
  const Affine linear{Vec2{map.y_axis.y, -map.x_axis.y} * factor,
                      Vec2{-map.y_axis.x, map.x_axis.x} * factor};
  return {linear.x_axis, linear.y_axis, linear(map.offset * -1)};
}

/// Half the size of the upright box round a box of twice `half`, once that is mapped.
inline Vec2 half_extent(const Affine& map, Vec2 half) {
  return {(std::abs(map.x_axis.x) * half.x) + (std::abs(map.y_axis.x) * half.y),
          (std::abs(map.x_axis.y) * half.x) + (std::abs(map.y_axis.y) * half.y)};
}

/// The upright box round a box that is mapped.
template <class Space>
Bounds<Space> mapped(const Bounds<Space>& box, const Affine& map) {
  const Vec2 middle = map({(box.left + box.right) / 2, (box.bottom + box.top) / 2});
  const Vec2 half = half_extent(map, {box.width() / 2, box.height() / 2});
  return {middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};
}

inline Outline transformed(Outline outline, const Affine& map) {
  for (Point<Design>& p : outline.points) {
    p = Point<Design>{} + map({p.x, p.y});
  }
  return outline;
}

inline Shape transformed(Shape shape, const Affine& map) {
  for (Outline& outline : shape) outline = transformed(std::move(outline), map);
  return shape;
}

}  // namespace isoglyph
