#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <hb-cplusplus.hh>

#include "text/formats.hpp"
#include "unicode/unicode.hpp"

namespace isoglyph {

/// The properties of a character that its glyphs inherit.
struct alignas(4) GlyphTraits {
  enum class Role : std::uint8_t { text, ruby, ellipsis };

  std::uint8_t level = 0;  ///< The bidi embedding level. It is odd for right-to-left text.
  Role role = Role::text;
  bool is_joined : 1 = false;   ///< The script joins its letters, as Arabic does.
  bool is_upright : 1 = false;  ///< In vertical text, the glyph is not turned.
  /// Synthetic bold and italic, for a font that lacks those faces.
  bool is_emboldened : 1 = false;
  bool is_slanted : 1 = false;
};

/// Text up to a line end, with what shaping needs to know of each of its UTF-16 units.
struct Paragraph {
  struct Unit {
    const Typeface* typeface = nullptr;
    hb_script_t script = HB_SCRIPT_COMMON;
    std::uint32_t byte = 0;    ///< Where its character starts in the label's text.
    std::uint32_t format = 0;  ///< 0 is the label's, and 1 is the first span's.
    GlyphTraits traits{};
    bool starts_cluster = false;
    bool is_tab = false;
  };

  std::u16string text;  ///< With a space for each tab, and U+FFFC for each icon.
  std::vector<Unit> units;
  std::uint32_t end_byte = 0;
  /// Set if the font is an atlas that has this whole string: the string's glyphs, and the atlas's
  /// fonts.
  const std::vector<StoredPlacement>* baked = nullptr;
  const Typefaces* baked_fonts = nullptr;
  bool is_rtl = false;
  bool is_reordered = false;  ///< Some unit's level is above 0.
  bool has_tabs = false;

  [[nodiscard]] std::uint32_t byte_at(std::size_t unit) const {
    return unit < units.size() ? units[unit].byte : end_byte;
  }
};

/// The directions of a line that is only a part of its paragraph.
struct LineLevels {
  std::vector<std::uint8_t> levels;
  bool is_rtl = false;
};

/// The levels of each of `lines`, which are consecutive parts of the label's text. A line
/// separator, such as U+2028, ends a line but not the paragraph, so all the lines have the
/// paragraph's direction.
std::vector<LineLevels> levels_of_lines(const Label& label,
                                        std::span<const std::string_view> lines);

/// The marks after this many on one letter are left out. Unicode's stream-safe format has the same
/// limit, which is far above what any language needs.
inline constexpr int kMostMarks = 30;

/// Picks a font for each cluster, and finds its script and its direction.
struct Itemizer {
  const Label* label = nullptr;
  const std::vector<Format>* formats = nullptr;
  FontLibrary* fonts = nullptr;
  Breaks* breaks = nullptr;
  std::vector<char32_t>* missing = nullptr;  ///< Takes the characters that no font has.

  /// `text` is a part of the label's text. `levels` is null if `text` is a whole paragraph. The
  /// result replaces `paragraph`, whose memory is reused.
  void itemize(std::string_view text, const LineLevels* levels, Paragraph& paragraph) const;
  /// The same for text that layout adds, such as ruby, all of which has one format.
  void itemize_added(std::string_view text, std::uint32_t format, GlyphTraits::Role role,
                     Paragraph& paragraph) const;
};

/// The character that starts at the beginning of `text`, and how many units it takes.
inline std::pair<char32_t, std::size_t> first_character(std::u16string_view text) {
  if ((text[0] & 0xFC00U) != 0xD800U) return {text[0], 1};
  return {0x10000U + ((text[0] & 0x3FFU) << 10U) + (text[1] & 0x3FFU), 2};
}

/// The span that a byte of the text is in, if any.
const Label::Span* span_at(std::span<const Label::Span> spans, std::size_t byte);

hb_script_t script_of(char32_t c);
/// Whether a script's letters run into each other, so that they cannot be spaced out.
bool is_joined(hb_script_t script);
/// Whether the script is one of Chinese or Japanese, which have no spaces between words.
bool is_ideographic(hb_script_t script);

}  // namespace isoglyph
