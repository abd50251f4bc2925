#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hb-cplusplus.hh>

#include "isoglyph/label.hpp"
#include "text/font_library.hpp"
#include "unicode/unicode.hpp"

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
  bool has_lost_marks = false;  ///< A letter had more than `kMostMarks`.
};

/// The embedding levels of each of `lines`, which are consecutive parts of the label's text. A line
/// separator, such as U+2028, ends a line but not the paragraph, so the lines after one keep the
/// paragraph's direction.
std::vector<std::vector<std::uint8_t>> levels_of_lines(const Label& label,
                                                       std::span<const std::string_view> lines);

/// The marks after this many on one letter are left out. Unicode's stream-safe format has the same
/// limit, which is far above what any language needs.
inline constexpr int kMostMarks = 30;

/// Picks a font for each cluster, and finds its script. `text` is a part of the label's text.
/// `levels` is empty if the text is a whole paragraph. Characters that no font has are added to
/// `missing`. The result replaces `paragraph`, whose memory it reuses.
void itemize(const Label& label, std::string_view text, std::span<const std::uint8_t> levels,
             FontLibrary& fonts, Breaks& breaks, std::vector<char32_t>& missing,
             Paragraph& paragraph);

/// The character that starts at the beginning of `text`, and how many units it takes.
inline std::pair<char32_t, std::size_t> first_character(std::u16string_view text) {
  if ((text[0] & 0xFC00U) != 0xD800U) return {text[0], 1};
  return {0x10000U + ((text[0] & 0x3FFU) << 10U) + (text[1] & 0x3FFU), 2};
}

/// The span that a byte of the text is in, if any.
const Label::Span* span_at(const Label& label, std::size_t byte);

/// Whether a script's letters run into each other, so that they cannot be spaced out.
bool is_joined(hb_script_t script);

}  // namespace isoglyph
