// Line breaks, grapheme clusters and text direction for the small backend, from SheenBidi and
// libunibreak. Where ICU 72 tailors Unicode's algorithms or fills a gap in them, this file does the
// same, so that both backends give the same layout.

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

#include "unicode/common.hpp"
#include "unicode/properties.hpp"
#include "unicode/unicode.hpp"
#include "unicode/without_icu.hpp"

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

}  // namespace isoglyph
