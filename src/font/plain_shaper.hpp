#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>

#include <hb-cplusplus.hh>

#include "font/rule_finder.hpp"

namespace isoglyph {

/// Shapes the runs of Latin, Greek, Cyrillic, Han and kana in which a font does nothing but kern
/// neighbours. Most names and numbers are such runs, and it gives them just what HarfBuzz does,
/// from tables. It learns each letter's advance and each pair's kerning from HarfBuzz, and declines
/// any run in which some other rule of the font could match.
class PlainShaper {
 public:
  struct Glyph {
    GlyphIndex index = 0;
    int advance = 0;         ///< In font units, with the kerning.
    bool is_kerned = false;  ///< Against the glyph before it.
  };

  PlainShaper(Font font, hb_script_t script, hb_language_t language,
              std::span<const hb_feature_t> features);

  /// Whether a run that goes from left to right in this script can be plain at all.
  static bool takes(hb_script_t script);
  [[nodiscard]] bool is_for(hb_script_t script, hb_language_t language,
                            std::span<const hb_feature_t> features) const;

  /// Replaces `glyphs` with one glyph for each unit of the run, or else returns false.
  bool shape(std::u16string_view run, std::vector<Glyph>& glyphs);

 private:
  struct Letter {
    Glyph glyph;
    bool could_kern = false;
    std::vector<RuleFinder::Rules> rules;
  };
  static constexpr std::size_t kTabledLetters = 256;
  static constexpr std::uint16_t kUnknownLetter = 0;
  static constexpr std::uint16_t kNotPlainLetter = 1;
  static constexpr std::int16_t kUnknownPair = -0x8000;
  static constexpr std::int16_t kNotPlainPair = -0x7FFF;

  std::uint16_t learn_letter(char16_t character);
  [[nodiscard]] bool are_unrelated(std::size_t first, std::size_t second) const;
  std::int16_t& kerning_of(std::size_t first, std::size_t second);
  std::int16_t learn_pair(std::u16string_view pair, const Letter& first, const Letter& second);
  bool ask_harfbuzz(std::u16string_view text, std::span<Glyph> glyphs);

  Font font_;
  hb_segment_properties_t properties_{};
  std::vector<hb_feature_t> features_;
  std::size_t runs_seen_ = 0;

  // These are made only once the font has shaped enough runs to repay them.
  std::unique_ptr<RuleFinder> rules_;
  hb::unique_ptr<hb_buffer_t> buffer_;
  std::vector<std::uint16_t> letter_numbers_;  ///< By character: a place in `letters_`.
  std::vector<Letter> letters_;
  std::vector<std::int16_t> kerning_;  ///< By the two letters' places, if both are among the first.
  std::unordered_map<std::size_t, std::int16_t> more_kerning_;
  std::int16_t no_kerning_ = 0;
};

}  // namespace isoglyph
