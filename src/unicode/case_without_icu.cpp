// Normalization and upper case for the small backend, from HarfBuzz's character properties and a
// table. The results are those of ICU 72, with its rules for particular languages.

#include <algorithm>
#include <array>

#include <hb.h>
#include <utf8.h>

#include "unicode/common.hpp"
#include "unicode/properties.hpp"
#include "unicode/unicode.hpp"
#include "unicode/upper_case_table.hpp"
#include "unicode/without_icu.hpp"

namespace isoglyph {
namespace {

// NOLINTNEXTLINE(misc-no-recursion): 3 deep at most.
void append_decomposed(char32_t c, std::u32string& points) {
  hb_codepoint_t first = 0;
  hb_codepoint_t second = 0;
  if (hb_unicode_decompose(hb_unicode_funcs_get_default(), c, &first, &second) == 0) {
    points.push_back(c);
    return;
  }
  append_decomposed(first, points);
  if (second != 0) append_decomposed(second, points);
}

/// Normalization Form D.
std::u32string decomposed(const std::string& text) {
  std::u32string points;
  for (const char32_t c : utf8::utf8to32(text)) append_decomposed(c, points);
  auto first_mark = points.begin();
  for (auto next = points.begin(); next != points.end(); ++next) {
    if (const int order = combining_class_of(*next); order == 0) {
      first_mark = next + 1;
    } else {
      std::rotate(std::ranges::upper_bound(first_mark, next, order, {}, combining_class_of), next,
                  next + 1);
    }
  }
  return points;
}

/// The mapping to a single character, which is the same in every language.
char32_t simple_upper(char32_t c) {
  const auto after =
      std::ranges::upper_bound(unicode::kUpperCaseRuns, c, {}, &unicode::UpperCaseRun::first);
  if (after == unicode::kUpperCaseRuns.begin()) return c;
  const unicode::UpperCaseRun& run = *std::prev(after);
  const char32_t offset = c - run.first;
  if (offset % run.stride != 0 || offset / run.stride >= run.count) return c;
  return (c & ~0xFFFFU) | ((c + run.delta) & 0xFFFFU);
}

void append_upper(char32_t c, std::u32string& upper) {
  const auto found = std::ranges::lower_bound(unicode::kUpperCaseExpansions, c, {},
                                              &unicode::UpperCaseExpansion::lower);
  if (found == unicode::kUpperCaseExpansions.end() || char32_t{found->lower} != c) {
    upper += simple_upper(c);
    return;
  }
  for (const char16_t unit : found->upper) {
    if (unit != 0) upper += unit;
  }
}

/// Whether the first character that is not a mark or punctuation inside a word has a case.
template <class Iterator>
bool starts_with_cased_letter(const Iterator& first, const Iterator& last) {
  const auto found = std::find_if_not(first, last, [](char32_t c) {
    return is_one_of(c, '\'', '.', ':', 0xB7, 0x387, 0x2018, 0x2019) ||
           is_one_of(category_of(c), HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK,
                     HB_UNICODE_GENERAL_CATEGORY_FORMAT,
                     HB_UNICODE_GENERAL_CATEGORY_MODIFIER_LETTER,
                     HB_UNICODE_GENERAL_CATEGORY_MODIFIER_SYMBOL);
  });
  return found != last &&
         is_one_of(category_of(*found), HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER,
                   HB_UNICODE_GENERAL_CATEGORY_UPPERCASE_LETTER,
                   HB_UNICODE_GENERAL_CATEGORY_TITLECASE_LETTER);
}

constexpr char32_t kGreekEta = 0x397;
constexpr char32_t kGreekIota = 0x399;
constexpr char32_t kGreekUpsilon = 0x3A5;

/// A Greek letter, with the diacritics that are part of it or that follow it.
struct GreekLetter {
  char32_t capital = 0;  ///< Without diacritics. It is 0 if there is no Greek letter.
  bool has_accent = false;
  bool has_dialytika = false;
  std::size_t iota_subscripts = 0;
  std::size_t length = 1;  ///< In code points.

  /// Returns false if the character is not a Greek diacritic.
  bool add_diacritic(char32_t c) {
    const bool is_accent = is_one_of(c, 0x300, 0x301, 0x302, 0x303, 0x311, 0x342, 0x344);
    has_accent = has_accent || is_accent;
    has_dialytika = has_dialytika || is_one_of(c, 0x308, 0x344);
    if (c == 0x345) ++iota_subscripts;
    return is_accent || is_one_of(c, 0x304, 0x306, 0x308, 0x313, 0x314, 0x343, 0x345);
  }
};

GreekLetter read_greek_letter(std::u32string_view text) {
  GreekLetter letter;
  std::u32string parts;
  append_decomposed(text[0], parts);
  if (parts[0] < 0x370 || parts[0] > 0x3FF ||
      !starts_with_cased_letter(text.begin(), text.begin() + 1))
    return letter;
  letter.capital = simple_upper(parts[0]);
  for (const std::uint32_t part : parts) letter.add_diacritic(part);
  while (letter.length < text.size() && letter.add_diacritic(text[letter.length])) ++letter.length;
  return letter;
}

/// Greek capitals have no accents or breathings: "Αθήνα" becomes "ΑΘΗΝΑ".
std::u32string greek_upper(std::u32string_view text) {
  std::u32string upper;
  bool follows_accented_vowel = false;
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    const GreekLetter letter = read_greek_letter({start, text.end()});
    next += static_cast<std::ptrdiff_t>(letter.length);
    // An accent on the first of two vowels shows they are no diphthong. A dialytika replaces it.
    const bool takes_dialytika = is_one_of(letter.capital, kGreekIota, kGreekUpsilon) &&
                                 (letter.has_dialytika || follows_accented_vowel);
    follows_accented_vowel =
        letter.has_accent && !letter.has_dialytika && !takes_dialytika &&
        is_one_of(letter.capital, 0x391, 0x395, kGreekEta, kGreekIota, 0x39F, kGreekUpsilon, 0x3A9);
    if (letter.capital == 0) {
      append_upper(*start, upper);
    } else if (letter.capital == kGreekEta && letter.has_accent && letter.iota_subscripts == 0 &&
               !starts_with_cased_letter(std::make_reverse_iterator(start), text.rend()) &&
               !starts_with_cased_letter(next, text.end())) {
      upper += U"\u0397\u0301";  // The word for "or" keeps its accent, to differ from "the".
    } else if (takes_dialytika) {
      upper += letter.capital == kGreekIota ? U'\u03AA' : U'\u03AB';
    } else {
      upper += letter.capital;
      if (letter.has_dialytika) upper += U'\u0308';
    }
    upper.append(letter.iota_subscripts, kGreekIota);
  }
  return upper;
}

}  // namespace

bool is_canonically_equal(const std::string& a, const std::string& b) {
  if (!unicode::needs_normalizing(a) || !unicode::needs_normalizing(b)) return a == b;
  return decomposed(a) == decomposed(b);
}

std::string to_upper(const std::string& text, const std::string& language) {
  const std::u32string points = utf8::utf8to32(text);
  const std::string primary = primary_language(language);
  if (primary == "el") return utf8::utf32to8(greek_upper(points));
  std::u32string upper;
  char32_t last_base = 0;  // The last character that is not a mark below or beside its letter.
  for (const char32_t c : points) {
    if (c == 'i' && (primary == "tr" || primary == "az")) {
      upper += U'\u0130';  // The capital keeps the dot.
    } else if (c == 0x587 && primary == "hy") {
      upper += U"\u0535\u054E";  // Eastern Armenian reads the ligature as "ev".
    } else if (c != 0x307 || primary != "lt" || !is_one_of(last_base, 'i', 'j', 0x12F)) {
      // Lithuanian writes the dot of an accented "i" or "j" as U+0307, which a capital drops.
      append_upper(c, upper);
    }
    if (is_one_of(combining_class_of(c), 0, HB_UNICODE_COMBINING_CLASS_ABOVE)) last_base = c;
  }
  return utf8::utf32to8(upper);
}

}  // namespace isoglyph
