#pragma once

#include <cstdint>
#include <vector>

#include "geometry/outline.hpp"

namespace isoglyph {

enum class LineCap : std::uint8_t { butt, round, square };
enum class LineJoin : std::uint8_t { miter, round, bevel };

/// As in SVG.
struct Stroke {
  double width = 1;
  LineCap cap = LineCap::butt;
  LineJoin join = LineJoin::miter;
  double miter_limit = 4;
  std::vector<double> dashes;  ///< Lengths drawn and left out, in turn. Empty for a solid line.
  double dash_offset = 0;
};

/// A stroke with more dashes is refused.
inline constexpr int kMaxDashes = 100'000;

/// Contours whose nonzero fill is the stroke. They overlap freely. `closed` tells, for each move in
/// the path, whether its subpath ends in a join instead of two caps.
Outline outline_of_stroke(const Outline& path, const std::vector<bool>& closed,
                          const Stroke& stroke);

}  // namespace isoglyph
