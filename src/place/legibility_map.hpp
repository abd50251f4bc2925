#pragma once

#include <span>

#include "isoglyph/scene.hpp"
#include "place/boxes.hpp"

namespace isoglyph::placing {

/// Tells how hard a label is to read on each part of the map's background, from the background's
/// edges and its contrast with the label.
class LegibilityMap {
 public:
  /// The scale, at most 1, at which to draw the constructor's picture for a map of this size.
  static double scale_for(int width, int height);

  /// For a map with no picture. Every cost is 0.
  LegibilityMap() = default;
  /// Transparent parts of the picture count as white.
  LegibilityMap(const Bitmap& picture, int map_width);

  /// The cost of a label in these boxes, up to about 1. A plain, contrasting background costs 0.
  [[nodiscard]] double cost_of(std::span<const OrientedBox> boxes, double fill_luminance) const;

 private:
  struct Sums {
    std::uint32_t luminance = 0;
    std::uint32_t edges = 0;
  };
  [[nodiscard]] double cost_of(const Box& box, double fill_luminance) const;

  int width_ = 0;
  int height_ = 0;
  double scale_ = 1;
  std::vector<Sums> sums_;  ///< A summed-area table, with an entry for each corner of a pixel.
};

/// The luminance of the fill's colour, or the mean luminance of its gradient's stops.
double luminance_of(const Style::Fill& fill);

}  // namespace isoglyph::placing
