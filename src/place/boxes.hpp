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

/// A box along a line, which reaches this far to each side of the line.
inline OrientedBox box_along(Vec2 from, Vec2 to, double reach) {
  return {
      (from + to) * 0.5, {length(to - from) / 2, reach}, from == to ? Vec2{1, 0} : unit(to - from)};
}

/// The smallest box round both that has the direction `ahead`.
inline OrientedBox box_around(const OrientedBox& a, const OrientedBox& b, Vec2 ahead) {
  const auto span_along = [&](Vec2 way) {
    const double apart = dot(b.middle - a.middle, way);
    const double from = std::min(-a.reach(way), apart - b.reach(way));
    const double to = std::max(a.reach(way), apart + b.reach(way));
    return Vec2{(from + to) / 2, (to - from) / 2};
  };
  const Vec2 x = span_along(ahead);
  const Vec2 y = span_along(left_of(ahead));
  return {a.middle + (ahead * x.x) + (left_of(ahead) * y.x), {x.y, y.y}, ahead};
}

inline bool overlap(const OrientedBox& a, const OrientedBox& b) {
  const Vec2 apart = b.middle - a.middle;
  const double cosine = std::abs(dot(a.ahead, b.ahead));
  const double sine = std::abs(cross(a.ahead, b.ahead));
  const auto meets_along_sides_of = [&](const OrientedBox& one, const OrientedBox& other) {
    return std::abs(cross(one.ahead, apart)) <
               one.half.y + (other.half.x * sine) + (other.half.y * cosine) &&
           std::abs(dot(one.ahead, apart)) <
               one.half.x + (other.half.x * cosine) + (other.half.y * sine);
  };
  return meets_along_sides_of(a, b) && meets_along_sides_of(b, a);
}

/// The distance is 0 for a point inside the box.
inline double distance(const OrientedBox& box, Vec2 point) {
  const Vec2 way = point - box.middle;
  return length({std::max(std::abs(dot(box.ahead, way)) - box.half.x, 0.0),
                 std::max(std::abs(cross(box.ahead, way)) - box.half.y, 0.0)});
}

}  // namespace isoglyph::placing
