#pragma once

#include <cstdint>

namespace isoglyph {

/// What the texels of a field hold. docs/distance-fields.md compares the types in pictures.
enum class FieldType : std::uint8_t {
  hardmask,  ///< 255 where the texel's centre is inside the shape, and otherwise 0.
  softmask,  ///< An antialiased mask: an sdf whose range is one texel.
  sdf,       ///< The true distance to the edge. Corners come out rounded.
  psdf,      ///< The perpendicular distance, which gives outlines mitred corners.
  msdf,      ///< Three channels, whose median keeps corners sharp at any size.
  mtsdf,     ///< An msdf, with the true distance in a fourth channel for soft effects.
};

}  // namespace isoglyph
