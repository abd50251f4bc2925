// The shortcut for plain runs is held to HarfBuzz, in fonts with every kind of rule.

#include <filesystem>
#include <random>

#include <gtest/gtest.h>

#include "base/text.hpp"
#include "font/plain_shaper.hpp"
#include "support/fonts.hpp"
#include "text/shaping.hpp"

namespace isoglyph::test {
namespace {

using Shaped = std::vector<std::array<int, 5>>;

Shaped shaped_by_harfbuzz(const Font& font, std::u16string_view text, hb_script_t script,
                          hb_language_t language, std::span<const hb_feature_t> features) {
  const hb::unique_ptr buffer(hb_buffer_create());
  hb_buffer_add_utf16(buffer, reinterpret_cast<const std::uint16_t*>(std::to_address(text.begin())),
                      static_cast<int>(text.size()), 0, -1);
  hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, script);
  hb_buffer_set_language(buffer, language);
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
  hb_shape(font.harfbuzz(), buffer, features.data(), static_cast<unsigned>(features.size()));
  Shaped all;
  for (unsigned i = 0; i < hb_buffer_get_length(buffer); ++i) {
    const hb_glyph_info_t& info = hb_buffer_get_glyph_infos(buffer, nullptr)[i];
    const hb_glyph_position_t& place = hb_buffer_get_glyph_positions(buffer, nullptr)[i];
    all.push_back({static_cast<int>(info.codepoint), static_cast<int>(info.cluster),
                   place.x_advance, place.x_offset, place.y_offset});
  }
  return all;
}

using Alphabet = std::pair<hb_script_t, std::u16string_view>;
// Small alphabets, so that the sequences that fonts have rules for come up often.
constexpr std::array<Alphabet, 9> kAlphabets = {{
    {HB_SCRIPT_LATIN, u"filjtTh bs"},
    {HB_SCRIPT_LATIN, u"AVWTYLPQoyr.,'\" "},
    {HB_SCRIPT_LATIN, u"1230x/:-+ aHe()"},
    {HB_SCRIPT_LATIN, u"lL·iİıJíșßŉ\u00AD\u0301\u00A0"},
    {HB_SCRIPT_COMMON, u"=<>-!|&:.#*/+ 10"},
    {HB_SCRIPT_LATIN, u"abcdefghijklmnopqrstuvwxyz ABCDEFG"},
    {HB_SCRIPT_CYRILLIC, u"ГТУАбгдтїі. ЛЧ"},
    {HB_SCRIPT_GREEK, u"ΑΤΥΓάλσςι, Ά"},
    {HB_SCRIPT_LATIN, u"A“”‘’fs—…‑1⁄2"},
}};

/// Returns the share of the runs that the shortcut took.
double expect_as_harfbuzz(const Font& font, const std::vector<std::string>& feature_names,
                          const char* language_tag, int runs,
                          std::span<const Alphabet> alphabets = kAlphabets) {
  const std::vector<hb_feature_t> features = parse_features(feature_names);
  const hb_language_t language = hb_language_from_string(language_tag, -1);
  std::mt19937 random(7);  // NOLINT(*-msc32-c, *-msc51-cpp)
  int taken = 0;
  for (const auto& [script, letters] : alphabets) {
    PlainShaper shaper(font, script, language, features);
    std::vector<PlainShaper::Glyph> glyphs;
    for (int run = 0; run < runs; ++run) {
      std::u16string text(1 + (random() % 6), u' ');
      for (char16_t& letter : text) letter = letters[random() % letters.size()];
      if (!shaper.shape(text, glyphs)) continue;
      ++taken;
      Shaped own;
      for (const PlainShaper::Glyph& glyph : glyphs)
        own.push_back(
            {static_cast<int>(glyph.index), static_cast<int>(own.size()), glyph.advance, 0, 0});
      if (own == shaped_by_harfbuzz(font, text, script, language, features)) continue;
      ADD_FAILURE() << font.full_name() << ": "
                    << to_utf8(std::u32string(text.begin(), text.end()));
      return 0;
    }
  }
  return taken / static_cast<double>(alphabets.size() * static_cast<std::size_t>(runs));
}

TEST(PlainShaper, TakesMostRunsAndGivesWhatHarfBuzzGives) {
  for (const char* name :
       {kDejaVu, kGaramond, kInter, kLato, kNotoSans, kRoboto, "FiraCode-Regular.ttf"}) {
    const TestFont font = open_font(name, name == std::string(kInter) ? "?wght=650" : "");
    EXPECT_GT(expect_as_harfbuzz(font, {}, "", 1500), 0.3) << name;
    expect_as_harfbuzz(font, {"dlig", "frac", "ordn", "case", "swsh"}, "ca", 500);
    expect_as_harfbuzz(font, {"-liga", "-calt", "tnum"}, "tr", 300);
    expect_as_harfbuzz(font, {"smcp[1:2]"}, "nl", 100);
  }
}

TEST(PlainShaper, GivesWhatHarfBuzzGivesForHanAndKana) {
  std::u16string han = u"、。「」！・　々…骨直";
  for (char16_t c = 0x4E00; c < 0x4F80; ++c) han += c % 8 == 0 ? u'。' : c;
  const std::array<Alphabet, 3> alphabets = {{{HB_SCRIPT_HAN, han},
                                              {HB_SCRIPT_HIRAGANA, u"かてのしょっくヘ、。」\u3099"},
                                              {HB_SCRIPT_KATAKANA, u"フアイノレトッャー・—"}}};
  const TestFont font = open_font(kNotoCjk);
  EXPECT_GT(expect_as_harfbuzz(font, {}, "ja", 4000, alphabets), 0.6);
  expect_as_harfbuzz(font, {"palt", "jp78"}, "zh-Hant", 2000, alphabets);
}

TEST(PlainShaper, GivesWhatHarfBuzzGivesInEveryInstalledFont) {
  int fonts = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator("/usr/share/fonts")) {
    if (file.path().extension() != ".ttf" && file.path().extension() != ".otf") continue;
    if (file.path().filename() == "NotoColorEmoji.ttf") continue;
    const Font font(FontRequest{file.path().string()});
    if (!font.glyph_for('f')) continue;
    expect_as_harfbuzz(font, {}, "", 250);
    ++fonts;
  }
  EXPECT_GT(fonts, 50);
}

}  // namespace
}  // namespace isoglyph::test
