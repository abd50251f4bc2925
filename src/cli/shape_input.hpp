#pragma once

#include "cli/shape_options.hpp"
#include "font/font.hpp"
#include "shape/drawing.hpp"

namespace isoglyph::cli {

Font open_font(const ShapeInput& input, const ShapeSettings& settings);

// Both apply the settings' scaling, winding, fill rule and edge colours.
Drawing draw_glyph(const Font& font, GlyphIndex index, const ShapeSettings& settings);
Drawing load_drawing(const ShapeInput& input, const ShapeSettings& settings);

}  // namespace isoglyph::cli
