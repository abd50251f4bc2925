// The small backend: SheenBidi, libunibreak, HarfBuzz's character properties and a table of upper
// case. Where ICU 72 tailors Unicode's algorithms or fills a gap in them, this file does the same,
// so that both backends give the same layout.

#include <array>
#include <iterator>
#include <new>
#include <span>
#include <type_traits>

#include <SheenBidi/SheenBidi.h>
#include <graphemebreak.h>
#include <hb.h>
#include <linebreak.h>
#include <utf8.h>
extern "C" {
#include <linebreakdef.h>
}

#include "base/text.hpp"
#include "unicode/common.hpp"
#include "unicode/properties.hpp"
#include "unicode/unicode.hpp"
#include "unicode/upper_case_table.hpp"

namespace isoglyph {
namespace {

/// All three libraries take code points as this type.
using CodePoints = std::vector<std::uint32_t>;

CodePoints code_points_of(std::u16string_view text) {
  const std::string bytes = utf8::utf16to8(text);
  CodePoints points;
  utf8::unchecked::utf8to32(bytes.begin(), bytes.end(), std::back_inserter(points));
  return points;
}

std::size_t utf16_length(std::uint32_t c) { return c > 0xFFFF ? 2 : 1; }

template <class Value, class... Others>
bool is_one_of(Value value, Others... others) {
  return ((value == static_cast<Value>(others)) || ...);
}

/// The first part of a language tag in lower case: "zh" for "ZH-Hant".
std::string primary_language(const std::string& tag) {
  return to_lower(tag.substr(0, tag.find_first_of("-_")));
}

// Grapheme clusters and line breaks

/// `breaks` is libunibreak's result, which tells for each code point whether a break may follow.
std::vector<std::size_t> offsets_of_breaks(const CodePoints& points, const std::string& breaks,
                                           char no_break) {
  std::vector<std::size_t> ends;
  std::size_t end = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    end += utf16_length(points[i]);
    if (breaks[i] != no_break) ends.push_back(end);
  }
  return ends;
}

/// A character and the combining marks after it, which rule LB9 treats as one character.
struct LineUnit {
  std::size_t start;
  LineBreakClass type;
};

std::vector<LineUnit> line_units_of(const CodePoints& points) {
  const LineBreakContext no_language{};
  std::vector<LineUnit> units;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const LineBreakClass type = lb_get_char_class(&no_language, points[i]);
    if (is_one_of(type, LBP_CM, LBP_ZWJ) && i > 0 &&
        !is_one_of(units.back().type, LBP_SP, LBP_ZW, LBP_BK, LBP_CR, LBP_LF, LBP_NL))
      continue;
    const bool is_letter = is_one_of(type, LBP_AI, LBP_SA, LBP_XX, LBP_CM, LBP_ZWJ);  // LB1, LB10.
    units.push_back({i, is_letter ? LBP_AL : type});
  }
  return units;
}

/// Replaces rule LB25 by the number pattern of UAX 14, section 8.2, example 7. Rule LB25 looks only
/// at pairs, so it joins "$(" or ")%" even where there is no number.
void tailor_numbers(const CodePoints& points, std::span<const LineUnit> units,
                    std::string& breaks) {
  const auto type_at = [&](std::size_t i) { return i < units.size() ? units[i].type : LBP_XX; };
  bool is_in_number = false;  // The text up to the left unit ends in NU (NU | SY | IS)*.
  LineBreakClass before_spaces = LBP_XX;
  for (std::size_t i = 1; i < units.size(); ++i) {
    const LineBreakClass left = units[i - 1].type;
    const LineBreakClass right = units[i].type;
    const bool follows_number = is_in_number;
    is_in_number = left == LBP_NU || (is_in_number && is_one_of(left, LBP_SY, LBP_IS));
    if (left != LBP_SP) before_spaces = left;
    if (points[units[i].start - 1] == 0x200D) continue;  // LB8a: no break after a joiner.
    const auto join_if = [&](bool joins) {
      breaks[units[i].start - 1] = joins ? LINEBREAK_NOBREAK : LINEBREAK_ALLOWBREAK;
    };
    if (is_one_of(left, LBP_CL, LBP_CP) && is_one_of(right, LBP_PO, LBP_PR)) {
      join_if(follows_number);
    } else if (is_one_of(left, LBP_PO, LBP_PR) && right == LBP_OP) {
      join_if(type_at(type_at(i + 1) == LBP_IS ? i + 2 : i + 1) == LBP_NU);
    } else if ((left == LBP_SY && right == LBP_NU) ||
               (is_one_of(left, LBP_SY, LBP_IS) && is_one_of(right, LBP_PO, LBP_PR))) {
      join_if(is_in_number);
    } else if (left == LBP_SP && right == LBP_IS && type_at(i + 1) == LBP_NU) {
      join_if(before_spaces == LBP_OP);  // ICU lets a line start with a number such as ".5".
    }
  }
}

/// Applies the rules against breaks that libunibreak lacks, and the rules for Hebrew letters.
void remove_extra_breaks(const CodePoints& points, std::span<const LineUnit> units,
                         std::string& breaks) {
  for (std::size_t i = 1; i < units.size(); ++i) {
    const std::size_t start = units[i - 1].start;
    const std::uint32_t left = points[start];
    // A hyphen at the start of a word stays with the word, as in the Finnish "Mac Pro -tietokone".
    const bool is_leading_hyphen = is_one_of(left, '-', 0x2010) && units[i].type == LBP_AL &&
                                   (start == 0 || breaks[start - 1] != LINEBREAK_NOBREAK);
    // LB21a and LB21b: no break after a hyphen that follows Hebrew, or from a slash to Hebrew.
    const bool is_hebrew_hyphen = i > 1 && units[i - 2].type == LBP_HL &&
                                  is_one_of(units[i - 1].type, LBP_HY, LBP_BA) &&
                                  units[i].type != LBP_CB;
    const bool is_hebrew_slash = units[i - 1].type == LBP_SY && units[i].type == LBP_HL;
    // LB30b: a code point that is reserved for future emoji may take a skin tone.
    const bool is_future_emoji = units[i].type == LBP_EM && left >= 0x1F000 && left < 0x20000 &&
                                 category_of(left) == HB_UNICODE_GENERAL_CATEGORY_UNASSIGNED;
    if (is_leading_hyphen || is_hebrew_hyphen || is_hebrew_slash || is_future_emoji)
      breaks[units[i].start - 1] = LINEBREAK_NOBREAK;
  }
}

// Directions

template <class Object>
using BidiPointer = std::unique_ptr<Object, void (*)(Object*)>;

/// SheenBidi returns null only if it runs out of memory.
template <class Object>
BidiPointer<Object> own_bidi_object(Object* object, void (*release)(Object*)) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, release};
}

/// Holds SheenBidi's analysis of a text that is not empty. The code points must outlive it.
class BidiText {
 public:
  explicit BidiText(const CodePoints& points)
      : sequence_{SBStringEncodingUTF32, points.data(), points.size()},
        algorithm_(own_bidi_object(SBAlgorithmCreate(&sequence_), SBAlgorithmRelease)) {}

  [[nodiscard]] std::span<const SBBidiType> types() const {
    return {SBAlgorithmGetBidiTypesPtr(algorithm_.get()), sequence_.stringLength};
  }
  [[nodiscard]] auto paragraph_at(std::size_t start, SBLevel base) const {
    return own_bidi_object(
        SBAlgorithmCreateParagraph(algorithm_.get(), start, sequence_.stringLength - start, base),
        SBParagraphRelease);
  }

 private:
  SBCodepointSequence sequence_;
  BidiPointer<std::remove_pointer_t<SBAlgorithmRef>> algorithm_;
};

bool is_removed_by_x9(SBBidiType type) {
  return is_one_of(type, SBBidiTypeBN, SBBidiTypeLRE, SBBidiTypeRLE, SBBidiTypeLRO, SBBidiTypeRLO,
                   SBBidiTypePDF);
}

/// Rule L1, for a paragraph on one line: separators, and white space before a separator or at the
/// end, get the paragraph's level. Any other removed control gets the next character's level.
void reset_white_space(std::span<const SBBidiType> types, SBLevel base, std::span<SBLevel> levels) {
  bool is_trailing = true;
  for (std::size_t i = levels.size(); i-- > 0;) {
    if (is_one_of(types[i], SBBidiTypeB, SBBidiTypeS)) {
      is_trailing = true;
    } else if (is_removed_by_x9(types[i])) {
      if (!is_trailing) levels[i] = levels[i + 1];
    } else if (!is_one_of(types[i], SBBidiTypeWS, SBBidiTypeLRI, SBBidiTypeRLI, SBBidiTypeFSI,
                          SBBidiTypePDI)) {
      is_trailing = false;
    }
    if (is_trailing) levels[i] = base;
  }
}

/// Whether ICU would give the paragraph's level to the whole text. It does so if all the text runs
/// in one direction, unless a control opens the other direction or Arabic digits meet neutrals.
bool is_one_direction(std::span<const SBBidiType> types, std::span<const SBLevel> levels,
                      SBLevel base) {
  const auto is_neutral = [](SBBidiType type) {
    return !is_one_of(type, SBBidiTypeL, SBBidiTypeEN, SBBidiTypeAN, SBBidiTypeNSM);
  };
  const auto opens_other_direction = [&](SBBidiType type) {
    return base == 0 ? is_one_of(type, SBBidiTypeRLE, SBBidiTypeRLO, SBBidiTypeRLI)
                     : is_one_of(type, SBBidiTypeLRE, SBBidiTypeLRO, SBBidiTypeLRI);
  };
  return std::ranges::all_of(levels, [&](SBLevel level) { return level % 2 == base; }) &&
         std::ranges::none_of(types, opens_other_direction) &&
         (std::ranges::count(types, SBBidiTypeAN) == 0 || std::ranges::none_of(types, is_neutral));
}

// Normalization and upper case

// NOLINTNEXTLINE(misc-no-recursion): 3 deep at most.
void append_decomposed(std::uint32_t c, CodePoints& points) {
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
CodePoints decomposed(const std::string& text) {
  CodePoints points;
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
  CodePoints parts;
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

const bool kHasDictionaryBreaks = false;

/// libunibreak has nothing to load.
struct Breaks::State {};

Breaks::Breaks() = default;
Breaks::Breaks(Breaks&& other) noexcept = default;
Breaks& Breaks::operator=(Breaks&& other) noexcept = default;
Breaks::~Breaks() = default;

// NOLINTNEXTLINE(*-convert-member-functions-to-static): the other backend has state.
std::vector<std::size_t> Breaks::clusters(std::u16string_view text) {
  if (unicode::is_all_below(text, unicode::kFirstCombining)) return unicode::end_of_each_unit(text);
  const CodePoints points = code_points_of(text);
  std::string breaks(points.size(), 0);
  set_graphemebreaks_utf32(points.data(), points.size(), nullptr, breaks.data());
  return offsets_of_breaks(points, breaks, GRAPHEMEBREAK_NOBREAK);
}

// NOLINTNEXTLINE(*-convert-member-functions-to-static): the other backend has state.
std::vector<std::size_t> Breaks::lines(std::u16string_view text, const std::string& language) {
  CodePoints points = code_points_of(text);
  const std::string primary = primary_language(language);
  // In Chinese, double quotation marks open and close, so they break as brackets do.
  if (primary == "zh") {
    std::ranges::replace(points, 0x201CU, std::uint32_t{'{'});
    std::ranges::replace(points, 0x201DU, std::uint32_t{'}'});
  }
  const std::vector<LineUnit> units = line_units_of(points);
  // libunibreak wrongly applies rule LB21a across spaces, so it must not see Hebrew letters.
  for (const LineUnit& unit : units) {
    if (unit.type == LBP_HL) points[unit.start] = 'a';
  }
  // libunibreak's rules for languages differ from ICU's, so it gets no language. Its strict mode
  // keeps small kana off the start of a line, which ICU allows only in Japanese.
  std::string breaks(points.size(), 0);
  set_linebreaks_utf32(points.data(), points.size(), primary == "ja" ? "" : "-strict",
                       breaks.data());
  tailor_numbers(points, units, breaks);
  remove_extra_breaks(points, units, breaks);
  return offsets_of_breaks(points, breaks, LINEBREAK_NOBREAK);
}

std::vector<std::uint8_t> bidi_levels(std::u16string_view text, int base) {
  if (text.empty() || (base < 1 && unicode::is_all_below(text, unicode::kFirstRightToLeft)))
    return std::vector<std::uint8_t>(text.size());
  const CodePoints points = code_points_of(text);
  const BidiText bidi(points);
  std::vector<SBLevel> levels(points.size());
  SBLevel first_base = 0;
  for (std::size_t start = 0; start < points.size();) {
    const auto paragraph =
        bidi.paragraph_at(start, static_cast<SBLevel>(base < 0 ? SBLevelDefaultLTR : base));
    const auto own = std::span(levels).subspan(start, SBParagraphGetLength(paragraph.get()));
    const SBLevel own_base = SBParagraphGetBaseLevel(paragraph.get());
    std::copy_n(SBParagraphGetLevelsPtr(paragraph.get()), own.size(), own.begin());
    reset_white_space(bidi.types().subspan(start), own_base, own);
    if (start == 0) first_base = own_base;
    start += own.size();
  }
  if (is_one_direction(bidi.types(), levels, first_base)) std::ranges::fill(levels, first_base);
  std::vector<std::uint8_t> by_unit;
  by_unit.reserve(text.size());
  for (std::size_t i = 0; i < points.size(); ++i)
    by_unit.insert(by_unit.end(), utf16_length(points[i]), levels[i]);
  return by_unit;
}

int first_strong_level(std::u16string_view text) {
  if (text.empty()) return -1;
  const CodePoints points = code_points_of(text);
  const BidiText bidi(points);
  // Only a strong character overrides the default.
  if (SBParagraphGetBaseLevel(bidi.paragraph_at(0, SBLevelDefaultRTL).get()) == 0) return 0;
  return SBParagraphGetBaseLevel(bidi.paragraph_at(0, SBLevelDefaultLTR).get()) == 1 ? 1 : -1;
}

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
