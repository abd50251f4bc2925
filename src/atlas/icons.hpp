#pragma once

#include "atlas/atlas.hpp"
#include "shape/drawing.hpp"

namespace isoglyph {

/// Makes a drawing the glyph of a code point, in place of any that the font has for it. As in icon
/// fonts, its view box becomes one em tall, starts an eighth of an em below the baseline, and
/// gives the advance.
void add_icon(AtlasFont& font, char32_t code_point, const Drawing& icon);

}  // namespace isoglyph
