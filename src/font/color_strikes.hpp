#pragma once

#include <string_view>
#include <vector>

#include "font/font.hpp"

// Finds a glyph's PNG images in CBDT and sbix.

namespace isoglyph {

/// One glyph in one strike. Nothing in it has been checked against a limit.
struct StrikeImage {
  double pixels_per_em = 0;
  Bounds<Em> box;
  std::string_view png;          ///< It lives as long as the font.
  bool is_from_outline = false;  ///< `box` counts from the corner of the glyph's outline, if any.
};

std::vector<StrikeImage> find_strike_images(const Font& font, GlyphIndex glyph);

/// The width and the height in a PNG's header.
Vec2 png_size(std::string_view png);

}  // namespace isoglyph
