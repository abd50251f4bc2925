#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/polygon.hpp"

// Rings on an integer grid, cut wherever they meet. On integers every question of "which side" has
// an exact answer, so shared edges and touching corners, which fonts are full of, are no special
// danger.

namespace isoglyph {

struct GridPoint {
  std::int32_t x = 0;
  std::int32_t y = 0;
  friend bool operator==(GridPoint, GridPoint) = default;
  friend std::strong_ordering operator<=>(GridPoint, GridPoint) = default;
};

struct GridVertex {
  GridPoint at;
  std::uint32_t verb = 0;
  bool corner = false;
  bool junction = false;  ///< Another part of the polygon has a vertex here too.
};

inline constexpr std::uint32_t kChainLines = 8;

/// Up to `kChainLines` consecutive lines of one ring, and their bounds.
struct Chain {
  std::uint32_t first = 0;  ///< Vertex indices, inclusive.
  std::uint32_t last = 0;
  std::uint32_t ring = 0;
  GridPoint low, high;
};

struct GridRing {
  std::uint32_t first = 0;
  std::uint32_t last = 0;  ///< This vertex repeats the first.
};

/// Line i runs from vertex i to vertex i + 1. Two lines share nothing but their ends, or coincide.
struct PlanarRings {
  std::vector<GridVertex> vertices;
  std::vector<GridRing> rings;
  std::vector<Chain> chains;
  double texels_per_step = 1;

  /// Many chains are sorted by `low.y`. Sorting a glyph's few would cost more than it saves.
  [[nodiscard]] bool chains_are_sorted() const { return chains.size() > 128; }
};

PlanarRings make_planar(const Polygon& polygon);

/// Twice the signed area of a triangle: positive when `p` is left of the line from `a` to `b`.
constexpr std::int64_t side_of(GridPoint a, GridPoint b, GridPoint p) {
  return (std::int64_t{b.x - a.x} * (p.y - a.y)) - (std::int64_t{b.y - a.y} * (p.x - a.x));
}

}  // namespace isoglyph
