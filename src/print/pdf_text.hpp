#pragma once

#include <optional>
#include <span>

#include "print/label_text.hpp"
#include "print/pdf_content.hpp"
#include "print/pdf_fonts.hpp"

namespace isoglyph {

/// Writes a label's text once, so that a reader finds it whole. `fills` has the colour of each part
/// that is to be drawn by its font. The other glyphs are there to be found, but do not show.
void add_pdf_text(PdfFile& file, PdfFonts& fonts, PdfContent& content, const VectorLabel& shapes,
                  std::span<const TextGlyph> glyphs, std::span<const std::optional<Color>> fills);

}  // namespace isoglyph
