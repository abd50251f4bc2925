#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "isoglyph/label.hpp"
#include "text/breaks.hpp"
#include "text/font_library.hpp"

namespace isoglyph {

/// Text up to a line end, with what shaping needs to know of each of its UTF-16 units.
struct Paragraph {
  struct Unit {
    const Typeface* typeface = nullptr;
    hb_script_t script = HB_SCRIPT_COMMON;
    std::uint32_t byte = 0;  ///< Where its character starts in the label's text.
    std::uint8_t level = 0;
    bool starts_cluster = false;
    bool starts_span = false;  ///< A span starts or ends here.
    bool is_tab = false;
  };

  std::u16string text;  ///< With a space for each tab.
  std::vector<Unit> units;
  /// If the font is an atlas that has this very string: its glyphs, and the atlas's fonts.
  const std::vector<StoredPlacement>* baked = nullptr;
  const Typefaces* baked_fonts = nullptr;
};

/// Picks a font for each cluster, and finds scripts and directions. `text` is a part of the
/// label's. Characters that no font has are added to `missing`.
Paragraph itemize(const Label& label, std::string_view text, FontLibrary& fonts, Breaks& breaks,
                  std::vector<char32_t>& missing);

/// The span that a byte of the text is in, if any.
const Label::Span* span_at(const Label& label, std::size_t byte);

/// Whether a script's letters run into each other, so that they cannot be spaced out.
bool is_joined(hb_script_t script);

}  // namespace isoglyph
