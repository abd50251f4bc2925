#pragma once

#include <optional>

#include "font/font.hpp"
#include "font/freetype.hpp"

namespace isoglyph {

/// In font units. Nothing if the glyph is damaged.
std::optional<Glyph> read_glyph(FT_Face face, GlyphIndex index);

/// In pixels, with every point rounded to 1/64 as FreeType does.
std::optional<Glyph> read_scaled_glyph(FT_Face face, GlyphIndex index, int pixels_per_em);

}  // namespace isoglyph
