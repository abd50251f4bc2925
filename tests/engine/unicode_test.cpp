// These tests run against both backends. The files in ISOGLYPH_UNICODE_DATA are Unicode 15.0's.

#include "unicode/unicode.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <map>
#include <set>
#include <stdexcept>

#include "unicode/properties.hpp"

namespace isoglyph::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Fields = std::vector<std::string_view>;
using Offsets = std::vector<std::size_t>;

Fields split_at(std::string_view text, char separator) {
  Fields parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

Fields words_in(std::string_view text) {
  Fields words = split_at(text, ' ');
  std::erase(words, "");
  return words;
}

std::uint32_t parse_number(std::string_view text, int radix = 16) {
  std::uint32_t number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number, radix).ec != std::errc())
    throw std::runtime_error("not a number: " + std::string(text));
  return number;
}

/// Visits the fields of each line of a data file, and returns the number of lines.
template <class Visit>
int for_each_record(const std::string& name, const Visit& visit) {
  std::ifstream file(ISOGLYPH_UNICODE_DATA "/" + name);
  if (!file) throw std::runtime_error("cannot open " + name + " in " ISOGLYPH_UNICODE_DATA);
  int count = 0;
  for (std::string line; std::getline(file, line);) {
    line.erase(std::min(line.find_first_of("#\t"), line.size()));
    if (line.empty()) continue;
    visit(split_at(line, ';'));
    ++count;
  }
  return count;
}

/// The code points that have a value in a file of lines such as "0009..000D ; White_Space".
std::set<char32_t> code_points_with(const std::string& name, std::string_view value) {
  std::set<char32_t> points;
  for_each_record(name, [&](const Fields& fields) {
    if (words_in(fields.at(1)).at(0) != value) return;
    const Fields ends = split_at(fields[0], '.');
    for (char32_t c = parse_number(ends.front()); c <= parse_number(ends.back()); ++c)
      points.insert(c);
  });
  return points;
}

std::u32string parse_code_points(std::string_view text) {
  std::u32string points;
  for (const std::string_view word : words_in(text)) points += char32_t{parse_number(word)};
  return points;
}

std::u16string as_utf16(std::u32string_view points) {
  std::u16string text;
  for (const char32_t c : points) {
    if (c > 0xFFFF) text += static_cast<char16_t>(0xD7C0 + (c >> 10U));
    text += static_cast<char16_t>(c > 0xFFFF ? 0xDC00 + (c & 0x3FFU) : c);
  }
  return text;
}

std::string as_utf8(std::u32string_view points) {
  std::string text;
  for (const char32_t c : points) {
    unsigned tail = 0;
    for (const char32_t limit : {0x80U, 0x800U, 0x10000U}) tail += c >= limit ? 1 : 0;
    text += static_cast<char>(tail == 0 ? c : (0xFF80U >> tail) | (c >> (6 * tail)));
    while (tail-- > 0) text += static_cast<char>(0x80U | ((c >> (6 * tail)) & 0x3FU));
  }
  return text;
}

/// A line of GraphemeBreakTest.txt or LineBreakTest.txt, such as "× 0041 × 0020 ÷ 0042 ÷".
struct BreakCase {
  std::u32string points;
  std::vector<bool> breaks_after;

  explicit BreakCase(std::string_view line) {
    const Fields words = words_in(line);
    for (std::size_t i = 1; i < words.size(); i += 2) {
      points += char32_t{parse_number(words[i])};
      breaks_after.push_back(words.at(i + 1) == "÷");
    }
  }

  [[nodiscard]] Offsets offsets() const {
    Offsets ends;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (breaks_after[i]) ends.push_back(as_utf16(points.substr(0, i + 1)).size());
    }
    return ends;
  }
};

TEST(Unicode, ClustersPassGraphemeBreakTest) {
  Breaks breaks;
  const int count = for_each_record("auxiliary/GraphemeBreakTest.txt", [&](const Fields& fields) {
    BreakCase expected(fields[0]);
    // The one exception: in a text with nothing from U+0300 on, CR LF is two clusters.
    if (std::ranges::max(expected.points) < 0x300) {
      for (std::size_t i = 0; i < expected.points.size(); ++i) {
        if (expected.points[i] == '\r') expected.breaks_after[i] = true;
      }
    }
    EXPECT_EQ(breaks.clusters(as_utf16(expected.points)), expected.offsets()) << fields[0];
  });
  EXPECT_GT(count, 600);
}

TEST(Unicode, KeepsIndicConjunctsWholeInSixScripts) {
  Breaks breaks;
  for (const std::u16string_view conjunct : {u"क्षि", u"ক্ষি", u"ક્ષિ", u"କ୍ଷି", u"క్షి", u"ക്ഷി"})
    EXPECT_THAT(breaks.clusters(conjunct), ElementsAre(4));
  EXPECT_THAT(breaks.clusters(u"க்ஷி"), ElementsAre(2, 4)) << "Tamil";
}

/// Changes a case of LineBreakTest.txt by the three rules that ICU adds to UAX 14.
class LineTailoring {
 public:
  void apply(BreakCase& expected) const {
    const std::u32string& points = expected.points;
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
      std::size_t next = i + 1;
      while (next + 1 < points.size() && is_mark(points[next])) ++next;
      // 1. A hyphen at the start of a word stays with the letter after it.
      if ((points[i] == '-' || points[i] == 0x2010) && (i == 0 || expected.breaks_after[i - 1]) &&
          is_letter(points[next]))
        expected.breaks_after[next - 1] = false;
      if (!infixes_.contains(points[i]) || !digits_.contains(points[next])) continue;
      // 2. A separator such as "." stays with the digit after it, even outside a number.
      expected.breaks_after[next - 1] = false;
      // 3. After a space, a line may start with that separator.
      if (i > 0 && points[i - 1] == ' ') expected.breaks_after[i - 1] = true;
    }
  }

 private:
  static std::set<char32_t> of_class(std::string_view name) {
    return code_points_with("LineBreak.txt", name);
  }
  [[nodiscard]] bool is_mark(char32_t c) const { return c == 0x200D || marks_.contains(c); }
  /// The class AL, and the classes that rule LB1 turns into AL.
  [[nodiscard]] bool is_letter(char32_t c) const {
    const bool is_unknown = c >= 0x40000 && c < 0xE0000;  // These planes are unassigned.
    return is_unknown || letters_.contains(c) || ambiguous_.contains(c) || complex_.contains(c);
  }

  std::set<char32_t> letters_ = of_class("AL");
  std::set<char32_t> ambiguous_ = of_class("AI");
  std::set<char32_t> complex_ = of_class("SA");
  std::set<char32_t> marks_ = of_class("CM");
  std::set<char32_t> infixes_ = of_class("IS");
  std::set<char32_t> digits_ = of_class("NU");
};

TEST(Unicode, LinesPassLineBreakTest) {
  Breaks breaks;
  const LineTailoring tailoring;
  const int count = for_each_record("auxiliary/LineBreakTest.txt", [&](const Fields& fields) {
    BreakCase expected(fields[0]);
    tailoring.apply(expected);
    EXPECT_EQ(breaks.lines(as_utf16(expected.points), ""), expected.offsets()) << fields[0];
  });
  EXPECT_GT(count, 7000);
}

TEST(Unicode, LineRulesFollowTheLanguage) {
  Breaks breaks;
  EXPECT_THAT(breaks.lines(u"キャー", ""), ElementsAre(3));
  EXPECT_THAT(breaks.lines(u"キャー", "ja-JP"), ElementsAre(1, 2, 3));
  EXPECT_THAT(breaks.lines(u"キャー", "jam"), ElementsAre(3));
  EXPECT_THAT(breaks.lines(u"的“山”是", "en"), ElementsAre(5));
  EXPECT_THAT(breaks.lines(u"的“山”是", "zh-Hant"), ElementsAre(1, 4, 5));
}

TEST(Unicode, KeepsNumbersAndHebrewCompoundsWhole) {
  Breaks breaks;
  EXPECT_THAT(breaks.lines(u"$(1,200.50) or 1/2%", ""), ElementsAre(12, 15, 19));
  EXPECT_THAT(breaks.lines(u"A1/B2 a/1 .5", ""), ElementsAre(3, 6, 8, 10, 12));
  EXPECT_THAT(breaks.lines(u"תל-אביב - יפו", "he"), ElementsAre(8, 10, 13));
}

TEST(Unicode, BreaksThaiWordsOnlyWithADictionary) {
  EXPECT_EQ(Breaks().lines(u"ภาษาไทย ง่าย", "th"),
            (kHasDictionaryBreaks ? Offsets{4, 8, 12} : Offsets{8, 12}));
}

TEST(Unicode, BreaksCanBeMovedAfterUse) {
  Breaks first;
  EXPECT_THAT(first.lines(u"a b", ""), ElementsAre(2, 3));
  Breaks second = std::move(first);
  EXPECT_THAT(second.lines(u"ab c", ""), ElementsAre(3, 4));
}

/// Whether the text meets one of the three faults in ICU 72's implementation of UAX 9.
bool meets_icu_fault(std::u16string_view text) {
  const auto has_in_order = [&](const std::u16string& first, const std::u16string& second) {
    return text.find_first_of(second, text.find_first_of(first)) != std::u16string_view::npos;
  };
  // 1. An override is not applied to brackets or to the controls of an isolate.
  if (has_in_order({0x202D, 0x202E}, {u'(', u')', 0x2066, 0x2067, 0x2068})) return true;
  // 2. A combining mark on a closing bracket does not get the bracket's direction.
  if (has_in_order(u")]", u"\u0331\u0333\u20D6")) return true;
  // 3. Brackets are still paired beyond the limit of 63 open brackets.
  return std::ranges::count(text, u'(') > 63;
}

/// Checks a line of BidiCharacterTest.txt, in which "x" is the level of a removed control.
void check_bidi_case(const Fields& fields) {
  const std::u32string points = parse_code_points(fields[0]);
  const std::u16string text = as_utf16(points);
  const int base = fields[1] == "2" ? -1 : static_cast<int>(parse_number(fields[1]));
  const auto paragraph_level = static_cast<std::uint8_t>(parse_number(fields[2]));
  if (base < 0) {
    ASSERT_EQ(std::max(first_strong_level(text), 0), paragraph_level) << fields[0];
  }

  const bool is_icu = kHasDictionaryBreaks;
  if (is_icu && meets_icu_fault(text)) return;

  const std::vector<std::uint8_t> by_unit = bidi_levels(text, base);
  ASSERT_EQ(by_unit.size(), text.size());
  const Fields given = words_in(fields[3]);
  std::vector<std::uint8_t> levels;
  std::vector<std::uint8_t> expected;
  std::vector<std::uint32_t> indices;
  std::size_t unit = 0;
  for (std::uint32_t i = 0; i < points.size(); unit += points[i++] > 0xFFFF ? 2U : 1U) {
    if (given.at(i) == "x") continue;
    levels.push_back(by_unit[unit]);
    expected.push_back(static_cast<std::uint8_t>(parse_number(given[i], 10)));
    indices.push_back(i);
  }
  // The one exception for both backends: if all the text runs in the paragraph's direction, every
  // character may have the paragraph's level.
  if (std::ranges::all_of(expected, [&](int level) { return level % 2 == paragraph_level; }) &&
      std::ranges::count(levels, paragraph_level) == std::ssize(levels))
    expected = levels;
  ASSERT_EQ(levels, expected) << fields[0];

  std::string order;
  for (const std::int32_t run : visual_order(levels))
    order += (order.empty() ? "" : " ") + std::to_string(indices.at(static_cast<std::size_t>(run)));
  ASSERT_EQ(order, fields[4]) << fields[0];
}

TEST(Unicode, LevelsAndOrderPassBidiCharacterTest) {
  const int count = for_each_record("BidiCharacterTest.txt", [](const Fields& fields) {
    if (!HasFatalFailure()) check_bidi_case(fields);
  });
  EXPECT_GT(count, 90000);
}

TEST(Unicode, GivesEveryCodeUnitALevel) {
  EXPECT_THAT(bidi_levels(u"a\U0001E900b", -1), ElementsAre(0, 1, 1, 0)) << "a surrogate pair";
  EXPECT_THAT(bidi_levels(u"a\u200D\u05D0\u200Db", 0), ElementsAre(0, 1, 1, 0, 0)) << "controls";
  EXPECT_THAT(bidi_levels(u"a\u05D0\u200D ", 0), ElementsAre(0, 1, 0, 0)) << "the line's end";
  EXPECT_THAT(bidi_levels(u"\u05D0\u2029a", -1), ElementsAre(1, 1, 0)) << "two paragraphs";
}

TEST(Unicode, FirstStrongLevelSkipsNeutralsAndIsolates) {
  EXPECT_EQ(first_strong_level(u"12 (a) \u05D0"), 0);
  EXPECT_EQ(first_strong_level(u"12 \u0627 a"), 1);
  EXPECT_EQ(first_strong_level(u"12 \u0661!"), -1);
  // NOLINTBEGIN(misc-misleading-bidirectional): the second isolate is meant to stay open.
  EXPECT_EQ(first_strong_level(u"\u2066a\u2069\u05D0"), 1);
  EXPECT_EQ(first_strong_level(u"\u2067\u05D0"), -1);
  // NOLINTEND(misc-misleading-bidirectional)
}

TEST(Unicode, AcceptsEmptyText) {
  EXPECT_THAT(Breaks().clusters({}), IsEmpty());
  EXPECT_THAT(Breaks().lines({}, ""), IsEmpty());
  EXPECT_THAT(bidi_levels({}, 1), IsEmpty());
  EXPECT_THAT(visual_order({}), IsEmpty());
  EXPECT_EQ(first_strong_level({}), -1);
  EXPECT_EQ(to_upper("", "el"), "");
}

TEST(Unicode, PropertiesMatchTheDatabase) {
  const auto all_with = [](bool (*has)(char32_t)) {
    std::set<char32_t> points;
    for (char32_t c = 0; c <= 0x10FFFF; ++c) {
      if (has(c)) points.insert(c);
    }
    return points;
  };
  EXPECT_EQ(all_with(is_white_space), code_points_with("PropList.txt", "White_Space"));
  EXPECT_EQ(all_with(is_default_ignorable),
            code_points_with("DerivedCoreProperties.txt", "Default_Ignorable_Code_Point"));
  EXPECT_EQ(all_with(has_emoji_presentation),
            code_points_with("emoji/emoji-data.txt", "Emoji_Presentation"));
  std::set<char32_t> upright;
  for (const char* value : {"U", "Tu", "Tr"})
    upright.merge(code_points_with("VerticalOrientation.txt", value));
  EXPECT_EQ(all_with(stands_upright), upright);
}

TEST(Unicode, UpperCaseMatchesTheDatabase) {
  std::map<char32_t, std::u32string> upper;
  for_each_record("UnicodeData.txt", [&](const Fields& fields) {
    if (fields[2] == "Cs") return;  // UTF-8 has no surrogates.
    upper[parse_number(fields[0])] = parse_code_points(fields[fields[12].empty() ? 0 : 12]);
  });
  for_each_record("SpecialCasing.txt", [&](const Fields& fields) {
    const bool has_condition = !words_in(fields[4]).empty();
    if (!has_condition) upper[parse_number(fields[0])] = parse_code_points(fields[3]);
  });
  for (const auto& [c, expected] : upper)
    ASSERT_EQ(to_upper(as_utf8({&c, 1}), ""), as_utf8(expected)) << std::uint32_t{c};
}

TEST(Unicode, UpperCaseFollowsTheLanguage) {
  EXPECT_EQ(to_upper("Gießen", "de"), "GIESSEN");
  EXPECT_EQ(to_upper("Diyarbakır", "en"), "DIYARBAKIR");
  EXPECT_EQ(to_upper("Diyarbakır", "tr"), "DİYARBAKIR");
  EXPECT_EQ(to_upper("Şəki", "AZ-Latn"), "ŞƏKİ");
  EXPECT_EQ(to_upper("Vi\u0307\u0300lnius, Panevėžys", "lt"), "VI\u0300LNIUS, PANEVĖŽYS");
  EXPECT_EQ(to_upper("Երևան", ""), "ԵՐԵՒԱՆ");
  EXPECT_EQ(to_upper("Երևան", "hy"), "ԵՐԵՎԱՆ");
  EXPECT_EQ(to_upper("Αθήνα", ""), "ΑΘΉΝΑ");
  EXPECT_EQ(to_upper("Αθήνα, Ἀθῆναι, Αχαΐα, Κάιρο", "el-GR"), "ΑΘΗΝΑ, ΑΘΗΝΑΙ, ΑΧΑΪΑ, ΚΑΪΡΟ");
  EXPECT_TRUE(is_canonically_equal(to_upper("Θήρα ή Σαντορίνη", "el"), "ΘΗΡΑ Ή ΣΑΝΤΟΡΙΝΗ"));
}

TEST(Unicode, CanonicalEqualityIgnoresOnlyHowAccentsAreStored) {
  EXPECT_TRUE(is_canonically_equal("S\u00E3o", "Sa\u0303o"));
  EXPECT_TRUE(is_canonically_equal("Vi\u1EC7t", "Vie\u0302\u0323t")) << "above and below";
  EXPECT_TRUE(is_canonically_equal("\uC11C\uC6B8", "\u1109\u1165\u110B\u116E\u11AF")) << "Hangul";
  EXPECT_TRUE(is_canonically_equal("\u212B", "\u00C5")) << "the angstrom sign";
  EXPECT_FALSE(is_canonically_equal("a\u0301\u0308", "a\u0308\u0301")) << "both above";
  EXPECT_FALSE(is_canonically_equal("\uFB01\u00E9", "fi\u00E9")) << "only compatible";
  EXPECT_FALSE(is_canonically_equal("S\u00E3o", "Sao"));
  EXPECT_TRUE(is_canonically_equal("\xE3", "\xE3")) << "invalid";
  EXPECT_FALSE(is_canonically_equal("\xE3", "\u00E3")) << "invalid";
}

}  // namespace
}  // namespace isoglyph::test
