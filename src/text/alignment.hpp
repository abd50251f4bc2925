#pragma once

#include "text/layout.hpp"

namespace isoglyph {

/// From the top of the first line to the bottom of the last, with their leading.
double height_of(std::span<const SetLines::Line> lines);

/// Stacks and aligns the lines, scales them by `scale`, and writes the glyphs, the lines and the
/// box of `set`. `set.typefaces` must start with the label's own typefaces.
void align_lines(const Label& label, const ShapedParagraphs& shaped, SetLines& lines, double scale,
                 ShapedText& set);

}  // namespace isoglyph
