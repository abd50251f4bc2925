#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "print/vector_label.hpp"

namespace isoglyph {

/// A glyph that shows some of a label's text, for files that keep text as text.
struct TextGlyph {
  std::uint32_t number = 0;           ///< The glyph's index in the layout.
  std::optional<std::uint32_t> part;  ///< A space has no part.
  Affine place;                       ///< From the glyph's em, with y up, to pixels.
  std::uint32_t begin = 0;            ///< The byte range of the glyph's cluster.
  std::uint32_t end = 0;
  /// The glyph's share of its cluster's characters, from left to right. May be empty.
  std::u32string characters{};
};

/// Returns the glyphs line by line, from left to right. Icons, ruby, an ellipsis and hidden letters
/// are left out.
std::vector<TextGlyph> text_glyphs_of(const VectorLabel& shapes);

/// The glyphs' characters on one line, from left to right, with a space where the text has a line
/// end.
std::u32string one_line_of(const VectorLabel& shapes, std::span<const TextGlyph> glyphs);

/// Replaces each invalid byte with U+FFFD. Use it for names that come from files and fonts.
std::string with_valid_utf8(std::string_view text);
std::u32string characters_of(std::string_view valid_utf8);

/// Whether some of the text runs from right to left.
bool has_rtl_text(const VectorLabel& shapes);

}  // namespace isoglyph
