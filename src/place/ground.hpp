#pragma once

#include <span>

#include "isoglyph/scene.hpp"
#include "place/tile.hpp"

namespace isoglyph::placing {

/// What a map's picture is like to read on.
class Ground {
 public:
  /// The size of the picture that it needs, as a share of the map's.
  static double scale_for(int width, int height);

  /// Calm everywhere, with good contrast.
  Ground() = default;
  /// Where the picture is transparent, it counts as white.
  Ground(const Bitmap& picture, int map_width);

  /// From 0, for calm ground that stands well apart from this fill, to about 1.
  [[nodiscard]] double cost_of(std::span<const Tile> tiles, double fill_luminance) const;

 private:
  struct Sums {
    std::uint32_t luminance = 0;
    std::uint32_t edges = 0;
  };
  [[nodiscard]] double cost_of(const Box& box, double fill_luminance) const;

  int width_ = 0;
  int height_ = 0;
  double scale_ = 1;
  std::vector<Sums> sums_;  ///< Of all that is above and to the left of each corner of a pixel.
};

/// That of its colour, or the mean of its gradient's.
double luminance_of(const Style::Fill& fill);

}  // namespace isoglyph::placing
