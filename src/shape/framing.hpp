#pragma once

#include <optional>

#include "field/field.hpp"

// Where a shape lies in its image, by msdfgen's rules.

namespace isoglyph {

struct FramingOptions {
  int width = 64;
  int height = 64;
  std::optional<Vec2> scale;  ///< Pixels per unit.
  Vec2 translate;             ///< In units, applied before the scale.
  bool automatic = false;     ///< Centres the shape, and with no scale makes it fill the image.
  Range range;
  bool range_in_pixels = true;  ///< Or else in the shape's units.
  double distance_shift = 0;    ///< Added to every stored value.
};

struct Frame {
  Vec2 scale{1, 1};
  Vec2 translate;
  Range range_units;

  /// A texel is a pixel's longer side.
  [[nodiscard]] double texels_per_unit() const { return std::min(scale.x, scale.y); }
  [[nodiscard]] Vec2 pitch_texels() const {
    return {texels_per_unit() / scale.x, texels_per_unit() / scale.y};
  }
  [[nodiscard]] Projection projection() const {
    return {texels_per_unit(), Point<Texel>{} + (translate * texels_per_unit())};
  }
};

Frame frame_shape(Bounds<Design> bounds, const FramingOptions& options);

}  // namespace isoglyph
