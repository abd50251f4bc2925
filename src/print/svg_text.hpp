#pragma once

#include <span>
#include <string>

#include "print/label_text.hpp"
#include "print/svg_markup.hpp"

// Writes a label as SVG <text>. The viewer lays that text out again, and a user can edit it.

namespace isoglyph {

/// Names a feature of the label that SVG text cannot express, such as "a warp". Empty if there is
/// none.
std::string_view obstacle_to_live_text(const VectorLabel& shapes);

/// Returns the text's glyphs, except pictures. Empty if none of the glyphs has ink.
std::vector<TextGlyph> live_glyphs_of(const VectorLabel& shapes);

/// From the coordinates of the label's text element to pixels.
Affine frame_of_live_text(const VectorLabel& shapes);

/// Adds a <text>, or a group of them for several curved lines, with that id. `paints` has CSS
/// declarations for each part.
pugi::xml_node add_live_text(pugi::xml_node parent, pugi::xml_node defs, const std::string& id,
                             const VectorLabel& shapes, std::span<const TextGlyph> glyphs,
                             std::span<const std::string> paints);

}  // namespace isoglyph
