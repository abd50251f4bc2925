#pragma once

#include "geometry/outline.hpp"

namespace isoglyph {

/// Maps (x, y) to `x_axis` x + `y_axis` y + `offset`.
struct Affine {
  Vec2 x_axis{1, 0};
  Vec2 y_axis{0, 1};
  Vec2 offset{};

  [[nodiscard]] constexpr Vec2 linear(Vec2 v) const { return (x_axis * v.x) + (y_axis * v.y); }
};

constexpr Affine translation(Vec2 offset) { return {.offset = offset}; }
constexpr Affine scaling(double x, double y) { return {{x, 0}, {0, y}}; }

/// `inner` is applied first.
constexpr Affine operator*(const Affine& outer, const Affine& inner) {
  return {outer.linear(inner.x_axis), outer.linear(inner.y_axis),
          outer.linear(inner.offset) + outer.offset};
}

inline Outline transformed(Outline outline, const Affine& map) {
  for (Point<Design>& p : outline.points) {
    p = Point<Design>{} + (map.linear({p.x, p.y}) + map.offset);
  }
  return outline;
}

}  // namespace isoglyph
