#include "text/words.hpp"

#include <utf8.h>

#include "text/line_breaks.hpp"
#include "unicode/properties.hpp"

namespace isoglyph {
namespace {

bool is_in_word(char32_t c) {
  const hb_unicode_general_category_t category = category_of(c);
  return is_letter_or_mark(c) || category == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER ||
         category == HB_UNICODE_GENERAL_CATEGORY_CONNECT_PUNCTUATION;
}

/// Such as the apostrophe of "don't", or the point of "3.14".
bool is_inside_word(char32_t before, char32_t c, char32_t after) {
  const auto is_digit = [](char32_t one) {
    return category_of(one) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER;
  };
  if (c == '.' || c == ',') return is_digit(before) && is_digit(after);
  return (c == '\'' || c == U'’' || c == 0xAD) && is_in_word(after);
}

/// Splits the last of `words` where the dictionary finds breaks.
void part_by_dictionary(const std::string& text, std::span<const std::uint32_t> cluster_starts,
                        const std::string& language, Breaks& breaks, FontLibrary& fonts,
                        std::vector<Word>& words) {
  const auto [begin, end] = words.back();
  Paragraph run;
  for (const char* next = &text[begin]; next != &text[end];) {
    const auto byte = static_cast<std::uint32_t>(next - text.data());
    const char32_t c = utf8::unchecked::next(next);
    if (c > 0xFFFF) return;
    run.text += static_cast<char16_t>(c);
    run.units.push_back(
        {.byte = byte, .starts_cluster = std::ranges::binary_search(cluster_starts, byte)});
  }
  for (const std::size_t unit : find_line_breaks(run, language, breaks, fonts)) {
    if (unit == run.units.size() || !run.units[unit].starts_cluster) continue;
    words.back().end = run.units[unit].byte;
    words.push_back({run.units[unit].byte, end});
  }
}

}  // namespace

std::vector<Word> find_words(const std::string& text, std::span<const std::uint32_t> cluster_starts,
                             const std::string& language, Breaks& breaks, FontLibrary& fonts) {
  const std::size_t count = cluster_starts.size() - 1;
  const auto character = [&](std::size_t cluster) -> char32_t {
    return cluster < count ? utf8::unchecked::peek_next(&text[cluster_starts[cluster]]) : ' ';
  };
  std::vector<Word> words;
  for (std::size_t first = 0, end = 1; first < count; first = end++) {
    const char32_t c = character(first);
    const bool is_symbol =
        c == 0xFFFC || category_of(c) == HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL;
    if (!is_in_word(c) && !is_symbol) continue;
    const hb_script_t script = script_of(c);
    const auto goes_on = [&](char32_t next) {
      const hb_script_t own = script_of(next);
      // The mark for a long vowel belongs to no script.
      const bool is_alike =
          own == script || next == U'ー' || (!is_ideographic(own) && !is_ideographic(script));
      return is_in_word(next) ? is_alike
                              : is_inside_word(character(end - 1), next, character(end + 1));
    };
    while (!is_symbol && goes_on(character(end))) ++end;
    words.push_back({cluster_starts[first], cluster_starts[end]});
    if (needs_dictionary(c))
      part_by_dictionary(text, cluster_starts, language, breaks, fonts, words);
  }
  return words;
}

}  // namespace isoglyph
