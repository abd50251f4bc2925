#pragma once

#include "font/color_paint.hpp"
#include "font/font.hpp"
#include "isoglyph/style.hpp"

// Reads COLR, with the first palette of CPAL.

namespace isoglyph::colr {

struct GlyphPaint {
  Paint root;  ///< Its bounds have no area if the table does not have the glyph.
  bool uses_foreground = false;
};

bool has_paint(const Font& font, GlyphIndex glyph);

/// At the font's instance. Fails if the glyph is damaged, or past a limit of color_limits.hpp.
GlyphPaint read_paint(const Font& font, GlyphIndex glyph, const Color& foreground);

}  // namespace isoglyph::colr
