#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "geometry/point.hpp"

// The shapes that are used to test labels for collisions, in the map's pixels with y down.

namespace isoglyph::placing {

inline constexpr std::uint32_t kNone = ~0U;

/// An axis-aligned box. The default box is empty.
struct Box {
  float left = std::numeric_limits<float>::infinity();
  float top = std::numeric_limits<float>::infinity();
  float right = -std::numeric_limits<float>::infinity();
  float bottom = -std::numeric_limits<float>::infinity();

  [[nodiscard]] double width() const { return right - left; }
  [[nodiscard]] double height() const { return bottom - top; }
  [[nodiscard]] Vec2 middle() const { return {(left + right) / 2, (top + bottom) / 2}; }
  [[nodiscard]] Box grown(double margin) const {
    const auto by = static_cast<float>(margin);
    return {left - by, top - by, right + by, bottom + by};
  }
  void include(const Box& other) {
    *this = {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
             std::max(bottom, other.bottom)};
  }
  [[nodiscard]] bool contains(const Box& other) const {
    return other.left >= left && other.right <= right && other.top >= top && other.bottom <= bottom;
  }
};

inline Box box_at(Vec2 middle, Vec2 half = {}) {
  return {static_cast<float>(middle.x - half.x), static_cast<float>(middle.y - half.y),
          static_cast<float>(middle.x + half.x), static_cast<float>(middle.y + half.y)};
}

/// Boxes that only touch do not overlap. The test uses one comparison instead of four, because the
/// processor would often mispredict the four branches.
inline bool overlap(const Box& a, const Box& b) {
  const float across = std::min(a.right - b.left, b.right - a.left);
  const float down = std::min(a.bottom - b.top, b.bottom - a.top);
  return std::min(across, down) > 0;
}

/// A rectangle at any angle, around one letter or around a run of closely spaced letters.
struct OrientedBox {
  Vec2 middle;
  Vec2 half;         ///< Half of the width and of the height.
  Vec2 ahead{1, 0};  ///< The unit vector along the width.

  /// How far the box extends from its middle, along a unit vector.
  [[nodiscard]] double reach(Vec2 way) const {
    return (half.x * std::abs(dot(ahead, way))) + (half.y * std::abs(cross(ahead, way)));
  }
  [[nodiscard]] Box bounds() const { return box_at(middle, {reach({1, 0}), reach({0, 1})}); }
  /// The point at the box's own coordinates, in which the sides are at -1 and 1.
  [[nodiscard]] Vec2 at(double x, double y) const {
    return middle + (ahead * (x * half.x)) + (left_of(ahead) * (y * half.y));
  }
};

inline OrientedBox to_oriented(const Box& box) {
  return {box.middle(), {box.width() / 2, box.height() / 2}};
}

inline bool overlap(const OrientedBox& a, const OrientedBox& b) {
  const auto share = [&](Vec2 way) {
    return std::abs(dot(b.middle - a.middle, way)) < a.reach(way) + b.reach(way);
  };
  return share(a.ahead) && share(left_of(a.ahead)) && share(b.ahead) && share(left_of(b.ahead));
}

/// The distance is 0 for a point inside the box.
inline double distance(const OrientedBox& box, Vec2 point) {
  const Vec2 way = point - box.middle;
  return length({std::max(std::abs(dot(box.ahead, way)) - box.half.x, 0.0),
                 std::max(std::abs(cross(box.ahead, way)) - box.half.y, 0.0)});
}

}  // namespace isoglyph::placing
