#pragma once

#include <optional>
#include <span>

#include "print/label_text.hpp"
#include "print/pdf_content.hpp"
#include "print/pdf_fonts.hpp"

namespace isoglyph {

/// Writes a label's text once, so that a search finds the whole text. `fills` has the colour of
/// each part that its font is to draw. The other glyphs are invisible, and are written only for
/// searching.
void add_pdf_text(PdfFile& file, PdfFonts& fonts, PdfContent& content, const VectorLabel& shapes,
                  std::span<const TextGlyph> glyphs, std::span<const std::optional<Color>> fills);

}  // namespace isoglyph
