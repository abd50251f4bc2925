#pragma once

#include "font/font.hpp"
#include "image/picture.hpp"
#include "isoglyph/style.hpp"

// Glyphs that have colours of their own: COLR versions 0 and 1, and the strikes of CBDT and sbix.

namespace isoglyph {

struct ColorGlyph {
  Bounds<Em> ink;                ///< From the pen. It holds all that the glyph paints.
  bool uses_foreground = false;  ///< Some of it has the text's own colour.
  /// For a bitmap, the resolution of its largest strike. 0 if the glyph is sharp at any size.
  double most_pixels_per_em = 0;
};

/// Whether the font lists the glyph as having colours. It is quick, and never fails.
bool has_color(const Font& font, GlyphIndex glyph);

/// Nothing if the glyph has no colours, and is drawn from its outline. It paints nothing.
std::optional<ColorGlyph> find_color_glyph(const Font& font, GlyphIndex glyph);

/// The picture's box is the glyph's ink, and at least one transparent pixel all round.
Picture draw_color_glyph(const Font& font, GlyphIndex glyph, double pixels_per_em,
                         const Color& foreground);

}  // namespace isoglyph
