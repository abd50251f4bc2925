#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/polygon.hpp"

// A boundary in the form that the kernels read.

namespace isoglyph {

/// The kernels work on up to this many floats at once; a glyph's rows are too short for more.
inline constexpr std::size_t kMaxLanes = 8;

/// Where padding is put. Its square is still a float.
inline constexpr float kFarAwayTexels = 1e15F;

/// An edge of colour k feeds the two channels other than k. White, which only users choose, counts
/// as both cyan and magenta.
enum EdgeColor : std::uint8_t { kCyan, kMagenta, kYellow, kWhite };
inline constexpr std::size_t kColorCount = 3;

/// Line i leaves vertex i of the polygon. The arrays are padded to whole vectors with lines that
/// are far from everything.
struct Lines {
  std::size_t count = 0;
  std::vector<float> x, y;    ///< The middle.
  std::vector<float> dx, dy;  ///< The unit direction; the inside is on its left.
  std::vector<float> half_length;
  std::vector<EdgeColor> color;
  std::vector<std::uint32_t> previous;  ///< The line that ends where this one starts.
};

/// A corner owns the wedge of points that lie beyond the ends of both its lines.
struct Corner {
  float x = 0;
  float y = 0;
  std::uint32_t arriving = 0;  ///< Line indices.
  std::uint32_t leaving = 0;
  float sign = -1;  ///< Of the distances in the wedge: -1 at a convex corner, 1 at a concave one.
};

struct Edges {
  Lines lines;
  std::vector<Corner> corners;  ///< In the order of their leaving lines.
};

/// All lines start out cyan.
Edges edges_of(const Polygon& boundary);

}  // namespace isoglyph
