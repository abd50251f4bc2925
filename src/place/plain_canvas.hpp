#pragma once

#include <array>

#include "isoglyph/scene.hpp"
#include "place/coverage.hpp"

// Paints the shapes of a plain map.

namespace isoglyph::placing {

using Paint = std::array<float, 3>;

/// A straight piece of a line, in the picture's pixels.
struct Dash {
  Vec2 from;
  Vec2 to;
  double width = 1;
};

/// Shapes of one colour. Where they overlap, they are no darker.
struct Coat {
  Paint paint{};
  float opacity = 1;
  std::vector<CoveredRun> runs{};  ///< Sorted by row.
  std::vector<Dash> dashes{};
  std::optional<Paint> spared{};  ///< Pixels of this colour are left as they are.
};

/// Paints the coats in their order, in parallel.
Bitmap paint_coats(std::span<const Coat> coats, const Paint& background, int width, int height);

}  // namespace isoglyph::placing
