#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/point.hpp"

namespace isoglyph {

struct Vertex {
  Point<Texel> at;
  std::uint32_t verb = 0;  ///< The outline's verb that the line from here was cut from.
  bool corner = false;     ///< The shape has a corner here, not just a bend between chords.
};

/// Closed rings of straight lines. A ring's last vertex joins its first.
struct Polygon {
  std::vector<Vertex> vertices;
  std::vector<std::size_t> ring_ends;  ///< One past each ring's last vertex.

  [[nodiscard]] std::size_t ring_start(std::size_t ring) const {
    return ring == 0 ? 0 : ring_ends[ring - 1];
  }
  [[nodiscard]] std::span<const Vertex> ring(std::size_t index) const {
    return std::span(vertices).subspan(ring_start(index), ring_ends[index] - ring_start(index));
  }
};

/// Calls `visit(from, to)` with the two vertices of every line.
template <class Visit>
void for_each_line(const Polygon& polygon, const Visit& visit) {
  for (std::size_t index = 0; index < polygon.ring_ends.size(); ++index) {
    const std::span<const Vertex> ring = polygon.ring(index);
    for (std::size_t i = 0; i + 1 < ring.size(); ++i) visit(ring[i], ring[i + 1]);
    visit(ring.back(), ring.front());
  }
}

/// Counter-clockwise rings count as positive.
inline double signed_area(const Polygon& polygon) {
  double doubled = 0;
  for_each_line(polygon, [&](const Vertex& from, const Vertex& to) {
    doubled += (from.at.x - to.at.x) * (from.at.y + to.at.y);
  });
  return doubled / 2;
}

/// Whether a path that arrives and leaves along these unit directions has a corner: it turns by
/// a right angle or more, or by an angle whose sine exceeds `corner_sine`.
inline bool is_corner(Vec2 arriving, Vec2 leaving, double corner_sine) {
  // As integers, since no processor can guess the branch of an `||` here.
  return (static_cast<int>(dot(arriving, leaving) <= 0) |
          static_cast<int>(std::abs(cross(arriving, leaving)) > corner_sine)) != 0;
}

}  // namespace isoglyph
