#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/polygon.hpp"

// A boundary in the form that the kernels read.

namespace isoglyph {

/// Kernels that follow rows work on up to this many floats at once. A glyph's rows are too short
/// for more.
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
  /// The x of each end. Lines that meet have exactly the same value here, which working from their
  /// middles would not give.
  std::vector<float> start_x, end_x;
  std::vector<EdgeColor> color;
  /// How far past its start and its end the line can be the nearest of its colour, for each texel
  /// of distance from the line. `measure_joints` sets them.
  std::vector<float> past_start, past_end;
  std::vector<std::size_t> ring_ends;  ///< One past each ring's last line.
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

/// These replace their last arguments, whose memory they use again. All lines start out cyan.
void list_lines(const Polygon& boundary, Lines& lines);
void list_corners(const Polygon& boundary, const Lines& lines, std::vector<Corner>& corners);

/// Call this once the lines have their colours.
void measure_joints(Lines& lines);

}  // namespace isoglyph
