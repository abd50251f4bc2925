#pragma once

#include <optional>
#include <vector>

#include "atlas/atlas.hpp"
#include "atlas/dimensions.hpp"

namespace isoglyph {

inline constexpr double kDefaultTexelsPerEm = 32;

/// With a size, the atlas is as small as will hold the glyphs. With dimensions, the glyphs are as
/// large as will fit. With neither, the atlas suits the least size, and the glyphs grow to fill it.
struct ArrangeOptions {
  FieldType type = FieldType::msdf;
  BoxOptions box{};
  std::optional<double> texels_per_em;
  std::optional<double> least_texels_per_em;
  std::optional<Extent> dimensions;
  std::optional<Constraint> constraint;  ///< `square4` unless given.
};

/// Gives each glyph its box and its place.
Atlas arrange(std::vector<AtlasFont> fonts, ArrangeOptions options);

}  // namespace isoglyph
