#pragma once

#include "base/numbers.hpp"
#include "isoglyph/label.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

/// One way to set a name: the keys in which its label differs from the others that it might have.
struct Spot {
  std::string text;
  double size = 0;
  double spacing = 0;
  Label::Align align = Label::Align::center;
  Vec2 position{};
  double rotation = 0;
  double curvature = 0;
  Line path{};  ///< In place of those three.
  double offset = 0;
  double cost = 0;
};

/// What is written is rounded before it is tested.
inline Vec2 rounded_point(Vec2 point) { return {rounded(point.x, 10), rounded(point.y, 10)}; }

/// Sets the keys of `label`, which has its style.
inline void apply(const Spot& spot, Label& label) {
  label.text = spot.text;
  label.style.size = spot.size;
  label.style.spacing = spot.spacing;
  label.align = spot.align;
  label.x = spot.position.x;
  label.y = spot.position.y;
  label.rotation = spot.rotation;
  label.curvature = spot.curvature;
  label.path.reset();
  if (spot.path.empty()) return;
  TextPath& path = label.path.emplace(TextPath{.offset = spot.offset});
  for (const Vec2 point : spot.path) path.curve.points.push_back({point.x, point.y});
  // Enough to round the corners between the points.
  path.smoothing =
      std::max(rounded(0.5 * length(spot.path[1] - spot.path[0]) / spot.size, 10), 0.5);
}

}  // namespace isoglyph::placing
