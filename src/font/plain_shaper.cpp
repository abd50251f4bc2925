#include "font/plain_shaper.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include <hb-ot.h>

#include "unicode/properties.hpp"

namespace isoglyph {
namespace {

/// The other characters join, run from right to left, or get some other care from HarfBuzz.
bool can_be_plain(char16_t c) {
  return c < 0x530 ||                     // Latin, Greek and Cyrillic.
         (c >= 0x2010 && c <= 0x2027) ||  // Dashes and quotation marks.
         (c >= 0x3000 && c <= 0x30FF) || (c >= 0x4E00 && c <= 0x9FFF) ||
         (c >= 0xFF01 && c <= 0xFF60);
}

}  // namespace

PlainShaper::PlainShaper(Font font, hb_script_t script, hb_language_t language,
                         std::span<const hb_feature_t> features)
    : font_(std::move(font)), features_(features.begin(), features.end()) {
  properties_.direction = HB_DIRECTION_LTR;
  properties_.script = script;
  properties_.language = language;
}

bool PlainShaper::takes(hb_script_t script) {
  return script == HB_SCRIPT_LATIN || script == HB_SCRIPT_COMMON || script == HB_SCRIPT_CYRILLIC ||
         script == HB_SCRIPT_GREEK || script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA ||
         script == HB_SCRIPT_KATAKANA;
}

bool PlainShaper::is_for(hb_script_t script, hb_language_t language,
                         std::span<const hb_feature_t> features) const {
  return script == properties_.script && language == properties_.language &&
         std::ranges::equal(features, features_, [](const hb_feature_t& a, const hb_feature_t& b) {
           return a.tag == b.tag && a.value == b.value && a.start == b.start && a.end == b.end;
         });
}

/// Returns false unless each character gets one glyph, which is not moved from its pen.
bool PlainShaper::ask_harfbuzz(std::u16string_view text, std::span<Glyph> glyphs) {
  hb_buffer_t* buffer = buffer_.get();
  hb_buffer_clear_contents(buffer);
  for (unsigned i = 0; i < text.size(); ++i) hb_buffer_add(buffer, text[i], i);
  hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
  hb_buffer_set_segment_properties(buffer, &properties_);
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  hb_shape(font_.harfbuzz(), buffer, features_.data(), static_cast<unsigned>(features_.size()));
  if (hb_buffer_get_length(buffer) != text.size()) return false;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, nullptr);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
  for (unsigned i = 0; i < text.size(); ++i) {
    if (infos[i].cluster != i || places[i].x_offset != 0 || places[i].y_offset != 0) return false;
    glyphs[i] = {infos[i].codepoint, places[i].x_advance};
  }
  return true;
}

std::uint16_t PlainShaper::learn_letter(char16_t character) {
  Letter letter;
  hb_codepoint_t nominal = 0;
  if (!can_be_plain(character) || is_mark(character) ||
      hb_font_get_nominal_glyph(font_.harfbuzz(), character, &nominal) == 0 ||
      hb_ot_layout_get_glyph_class(hb_font_get_face(font_.harfbuzz()), nominal) >
          HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH ||
      !ask_harfbuzz({&character, 1}, {&letter.glyph, 1}) || letter.glyph.index != nominal)
    return kNotPlainLetter;
  letter.rules = rules_->rules_starting_at(nominal);
  if (could_match(letter.rules, nominal, {}, {})) return kNotPlainLetter;
  letter.could_kern = rules_->could_kern(nominal);
  letters_.push_back(std::move(letter));
  return static_cast<std::uint16_t>(letters_.size() - 1);
}

/// Han has too many pairs to learn, but fonts seldom have a rule for any.
bool PlainShaper::are_unrelated(std::size_t first, std::size_t second) const {
  return !letters_[first].could_kern && letters_[first].rules.empty() &&
         letters_[second].rules.empty();
}

std::int16_t& PlainShaper::kerning_of(std::size_t first, std::size_t second) {
  if (first < kTabledLetters && second < kTabledLetters)
    return kerning_[(first * kTabledLetters) + second];
  if (are_unrelated(first, second)) return no_kerning_;
  if (more_kerning_.size() == kTabledLetters * kTabledLetters) more_kerning_.clear();
  return more_kerning_.try_emplace((first << 16U) | second, kUnknownPair).first->second;
}

std::int16_t PlainShaper::learn_pair(std::u16string_view pair, const Letter& first,
                                     const Letter& second) {
  const GlyphIndex a = first.glyph.index;
  const GlyphIndex b = second.glyph.index;
  std::array<Glyph, 2> shaped{};
  if (could_match(first.rules, a, {}, b) || could_match(second.rules, b, a, {}) ||
      !ask_harfbuzz(pair, shaped) || shaped[0].index != a || shaped[1].index != b ||
      shaped[1].advance != second.glyph.advance)
    return kNotPlainPair;
  const int kerning = shaped[0].advance - first.glyph.advance;
  return std::abs(kerning) < -kNotPlainPair ? static_cast<std::int16_t>(kerning) : kNotPlainPair;
}

bool PlainShaper::shape(std::u16string_view run, std::vector<Glyph>& glyphs) {
  // Learning a letter or a pair costs as much as shaping a whole run does.
  constexpr std::size_t kRunsBeforeLearning = 64;
  constexpr int kMostLessonsInRun = 4;
  if (!rules_) {
    const bool has_ranges = std::ranges::any_of(features_, [](const hb_feature_t& one) {
      return one.start != HB_FEATURE_GLOBAL_START || one.end != HB_FEATURE_GLOBAL_END;
    });
    if (has_ranges || ++runs_seen_ < kRunsBeforeLearning) return false;
    buffer_ = hb::unique_ptr(hb_buffer_create());
    letters_.resize(kNotPlainLetter + 1);
    kerning_.assign(kTabledLetters * kTabledLetters, kUnknownPair);
    rules_ = std::make_unique<RuleFinder>(font_, properties_, features_);
  }
  glyphs.resize(run.size());
  int lessons = 0;
  std::size_t before = 0;
  for (std::size_t i = 0; i < run.size(); ++i) {
    if (run[i] >= letter_numbers_.size())
      letter_numbers_.resize(std::bit_ceil(run[i] + 1U), kUnknownLetter);
    std::uint16_t& number = letter_numbers_[run[i]];
    if (number == kUnknownLetter && ++lessons <= kMostLessonsInRun) number = learn_letter(run[i]);
    if (number <= kNotPlainLetter) return false;
    glyphs[i] = letters_[number].glyph;
    if (i > 0) {
      std::int16_t& kerning = kerning_of(before, number);
      if (kerning == kUnknownPair && are_unrelated(before, number)) kerning = 0;
      if (kerning == kUnknownPair && ++lessons <= kMostLessonsInRun)
        kerning = learn_pair(run.substr(i - 1, 2), letters_[before], letters_[number]);
      if (kerning <= kNotPlainPair) return false;
      glyphs[i - 1].advance += kerning;
      glyphs[i].is_kerned = kerning != 0;
    }
    before = number;
  }
  return true;
}

}  // namespace isoglyph
