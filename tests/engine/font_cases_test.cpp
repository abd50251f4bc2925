// Fonts that are unusual or damaged, and text that is shaped in unusual ways.

#include <freetype/freetype.h>
#include <gmock/gmock.h>

#include "isoglyph/isoglyph.hpp"
#include "support/errors.hpp"
#include "support/font_tables.hpp"
#include "support/fonts.hpp"

namespace isoglyph::test {
namespace {

class FontCases : public testing::Test {
 protected:
  void add(const FontTables& tables, const std::string& name = "made.ttf") {
    host.add(name, Bytes(font_of(tables)));
  }
  [[nodiscard]] Font open(const std::string& name) const {
    return Font(parse_font_request(name, host), host);
  }
  Layout lay_out(const std::string& text, std::vector<std::string> fonts = {"made.ttf"}) {
    const auto note = [&](const std::string& message) { warnings.push_back(message); };
    return Typesetter({.on_warning = note, .host = host})
        .lay_out({text, {.font = std::move(fonts)}});
  }
  [[nodiscard]] GlyphIndex in_lato(char32_t c) const {
    return open(kLato).glyph_for(c).value_or(0);
  }

  /// Lato with only this table to kern it. The table must kern A and V by -100 units.
  void expect_kerning(const std::string& tag, const std::string& table) {
    FontTables tables = tables_of(kLato);
    for (const char* other : {"GPOS", "GSUB", "kern"}) tables.erase(other);
    tables[tag] = table;
    add(tables);
    const double kerning = -100 / open(kLato).metrics().units_per_em;
    ASSERT_NEAR(lay_out("AV").width - lay_out("VA").width, kerning, 1e-12);
    const BakedAtlas::Font font = bake_atlas({.fonts = {{"made.ttf"}}, .host = host}).fonts.at(0);
    ASSERT_EQ(font.kerning.size(), 1U);
    EXPECT_EQ(font.glyphs[font.kerning[0].first].character, U'A');
    EXPECT_EQ(font.glyphs[font.kerning[0].second].character, U'V');
    EXPECT_DOUBLE_EQ(font.kerning[0].advance, kerning);
  }

  /// Each way of asking for characters gives these glyphs.
  void expect_characters(const std::string& text, const std::vector<MappedCharacter>& expected) {
    const Font font = open("made.ttf");
    const Layout layout = lay_out(text);
    ASSERT_EQ(layout.glyphs.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
      const auto [character, glyph] = expected[i];
      EXPECT_EQ(layout.glyphs[i].index, glyph);
      EXPECT_EQ(font.glyph_for(character), glyph);
      EXPECT_THAT(font.characters(), testing::Contains(testing::FieldsAre(character, glyph)));
    }
  }

  Host host = host_of_test_fonts();
  std::vector<std::string> warnings;
};

TEST_F(FontCases, AnAxisTagIsFoundWithoutItsPadding) {
  FontTables tables = tables_of(kInter);
  std::string& fvar = tables["fvar"];
  fvar.replace(fvar.find("wght"), 4, "HV  ");
  add(tables);
  const Outline black = outline_of(open_font(kInter, "?wght=900"), 'l');
  EXPECT_EQ(outline_of(open("made.ttf?HV=900"), 'l').points, black.points);
  EXPECT_EQ(outline_of(open("made.ttf?HV  =900"), 'l').points, black.points);
}

TEST_F(FontCases, Avar2MovesOutlinesAndAdvancesAlike) {
  FontTables tables = tables_of(kInter);
  tables.erase("avar");
  add(tables, "plain.ttf");
  ASSERT_EQ(open("plain.ttf").axes().size(), 1U);
  // One delta takes the heaviest weight, 900, half-way back to the default, 400.
  tables["avar"] = words({2, 0, 0, 1, 0, 0, 0, 0, 18}) + words({1, 0, 12, 1, 0, 22}) +
                   words({1, 1, 0, 0x4000, 0x4000}) + words({1, 1, 1, 0, -0x2000});
  add(tables);
  EXPECT_EQ(outline_of(open("made.ttf?wght=900"), 'm').points,
            outline_of(open("plain.ttf?wght=650"), 'm').points);
  EXPECT_EQ(lay_out("m", {"made.ttf?wght=900"}).width, lay_out("m", {"plain.ttf?wght=650"}).width);
}

TEST_F(FontCases, AMacintoshCmapGivesItsCharacters) {
  FontTables tables = tables_of(kLato);
  tables["cmap"] = cmap_of(1, 0, {{'A', in_lato('A')}, {0x8E, in_lato(U'é')}});
  for (const bool has_glyph_names : {true, false}) {
    if (!has_glyph_names) tables.erase("post");
    add(tables);
    expect_characters("Aé", {{'A', in_lato('A')}, {U'é', in_lato(U'é')}});
  }
}

// This reads FreeType's list of names, which a build from source keeps compressed.
TEST_F(FontCases, GlyphNamesGiveTheCharactersThatNoCmapHas) {
  const Font whole = open(kDejaVu);
  const auto mapped = [&](char32_t c) {
    return MappedCharacter{c, whole.glyph_for(c).value_or(0)};
  };
  FontTables tables = tables_of(kDejaVu);
  tables["cmap"] = cmap_of(1, 0, {{'A', mapped('A').glyph}});
  add(tables);
  expect_characters("Łż", {mapped(U'Ł'), mapped(U'ż')});
}

#ifdef FT_CONFIG_OPTION_USE_BROTLI
// The same for Brotli's dictionary, which has parts of these names.
TEST_F(FontCases, Woff2HasTheGlyphNamesOfItsTrueTypeFile) {
  const Font packed = open("fontawesome-webfont.woff2");
  const Font plain = open("fontawesome-webfont.ttf");
  for (const auto& [character, glyph] : plain.characters())
    ASSERT_EQ(packed.glyph_name(glyph), plain.glyph_name(glyph));
}
#endif

TEST_F(FontCases, ASymbolCmapGivesBothItsRanges) {
  FontTables tables = tables_of(kLato);
  tables["cmap"] = cmap_of(3, 0, {{0xF041, in_lato('x')}});
  add(tables);
  expect_characters("A\uF041", {{'A', in_lato('x')}, {0xF041, in_lato('x')}});
}

TEST_F(FontCases, KerningComesFromKerx) {
  expect_kerning("kerx", words({2, 0, 0, 1}) + words({0, 34, 0, 0, 0, 0}) +
                             words({0, 1, 0, 6, 0, 0, 0, 0, in_lato('A'), in_lato('V'), -100}));
}

TEST_F(FontCases, KerningComesFromKernFormat2) {
  // The values of the left class count bytes from the subtable's start, where the array is at 26.
  expect_kerning("kern", words({0, 1}) + words({0, 34, 0x0201, 4, 14, 20, 26}) +
                             words({in_lato('A'), 1, 26 + 4}) + words({in_lato('V'), 1, 2}) +
                             words({0, 0, 0, -100}));
}

TEST_F(FontCases, KerningComesFromKernFormat3) {
  constexpr int kGlyphs = 1000;
  std::string left(kGlyphs, '\0');
  std::string right = left;
  left.at(in_lato('A')) = right.at(in_lato('V')) = 1;
  expect_kerning("kern", words({1, 0, 0, 1}) + words({0, 22 + (2 * kGlyphs), 3, 0}) +
                             words({kGlyphs, 0x0202, 0x0200, 0, -100}) + left + right +
                             words({0, 1}));
}

TEST_F(FontCases, ATrickyFontHasItsGlyphs) {
  FontTables tables = tables_of(kDejaVu);
  tables["name"] = words({0, 1, 18, 3, 1, 0x409, 1, 16, 0, 'D', 'F', 'K', 'a', 'i', '-', 'S', 'B'});
  add(tables);
  const Font tricky = open("made.ttf");
  ASSERT_EQ(tricky.family(), "DFKai-SB");
  const GlyphIndex index = tricky.glyph_for('R').value_or(0);
  const Glyph glyph = tricky.load_glyph(index);
  const Glyph plain = open(kDejaVu).load_glyph(index);
  EXPECT_NEAR(glyph.bounds.width(), plain.bounds.width(), 2);
  EXPECT_NEAR(glyph.bounds.height(), plain.bounds.height(), 2);
  EXPECT_NEAR(glyph.advance, plain.advance, 1);
}

TEST_F(FontCases, AFontWithZerosFromABrokenDownloadIsRefused) {
  const std::string whole = font_bytes(kLato);
  for (const auto& [from, to] : {std::pair(0.5, 1.0), {0.9, 1.0}, {0.3, 0.4}}) {
    const auto at = [&](double share) {
      return static_cast<std::ptrdiff_t>(share * static_cast<double>(whole.size()));
    };
    std::string bytes = whole;
    std::fill(bytes.begin() + at(from), bytes.begin() + at(to), '\0');
    host.add("made.ttf", Bytes(bytes));
    EXPECT_THAT(error_of([&] { lay_out("AV"); }), testing::HasSubstr("broken download")) << from;
  }
}

TEST_F(FontCases, ZerosThatBelongToAFontAreNoFault) {
  FontTables tables = tables_of(kLato);
  tables["zero"] = "data" + std::string(9000, '\0');
  add(tables);
  EXPECT_EQ(lay_out("AV").width, lay_out("AV", {kLato}).width);
}

TEST_F(FontCases, AVariationSequencePicksTheFontThatHasIt) {
  const std::string cjk = kNotoCjk;
  const Layout layout = lay_out("葛\U000E0100葛", {cjk + "?face=2", cjk + "?face=0"});
  ASSERT_EQ(layout.glyphs.size(), 2U);
  EXPECT_EQ(layout.glyphs[0].font, 1U);
  EXPECT_EQ(layout.glyphs[0].index, 62001U);
  EXPECT_EQ(layout.glyphs[1].font, 0U);
}

TEST_F(FontCases, AMissingNonBreakingHyphenIsTheFontsOwnHyphen) {
  ASSERT_EQ(in_lato(0x2011), 0U);
  const Layout layout = lay_out("\u2011", {kLato, kDejaVu});
  EXPECT_EQ(layout.glyphs.at(0).font, 0U);
  EXPECT_EQ(layout.glyphs.at(0).index, in_lato(0x2010));
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(FontCases, ALineSeparatorKeepsTheParagraphsDirection) {
  const auto last_line = [&](const std::string& text) {
    const Layout layout = lay_out(text, {kDejaVu});
    std::string letters;
    for (const Layout::Glyph& glyph : layout.glyphs) {
      if (glyph.line == 1) letters += text[glyph.cluster];
    }
    return letters;
  };
  EXPECT_EQ(last_line("אב\u2028ab."), ".ab");
  EXPECT_EQ(last_line("אב\vab."), ".ab");
  EXPECT_EQ(last_line("אב\u2028ab. "), " .ab");
  EXPECT_EQ(last_line("אב\u2029ab."), "ab.");
  EXPECT_EQ(last_line("אב\nab."), "ab.");
  EXPECT_EQ(last_line("ab\u2028ab."), "ab.");
}

TEST_F(FontCases, ATabStopsInOnePlaceWhateverFollows) {
  const BakedAtlas atlas = bake_atlas({.fonts = {{kRoboto}}, .host = host});
  host.add("baked.json", Bytes(atlas.json));
  host.add("baked.png", Bytes(page_to_png(atlas, 0)));
  for (const char* font : {kRoboto, "baked.json"}) {
    const double stop = 4 * lay_out(" ", {font}).width;
    for (const char* text : {"\tb", "\tT", "L\tT"})
      EXPECT_NEAR(lay_out(text, {font}).glyphs.back().x, stop, 1e-12) << font << text;
  }
}

TEST_F(FontCases, ATabAtALinesEndStopsWhereAnyOtherDoes) {
  Typesetter typesetter({.host = host});
  const Style spaced{.font = {kRoboto}, .spacing = 0.1};
  const double stop = typesetter.lay_out({"abc\tx", spaced}).glyphs.back().x;
  EXPECT_EQ(typesetter.lay_out({"abc\t", spaced}).width, stop);
}

TEST_F(FontCases, AnAtlasDrawsNoBoxForAnIgnorableOrASpace) {
  const BakedAtlas atlas = bake_atlas({.fonts = {{kLato, U"a"}, {kRoboto, U"b "}}, .host = host});
  host.add("baked.json", Bytes(atlas.json));
  host.add("baked.png", Bytes(page_to_png(atlas, 0)));
  EXPECT_EQ(lay_out("a\U000E0100", {"baked.json"}).glyphs.size(), 1U);
  EXPECT_EQ(lay_out("a\u00A0", {"baked.json"}).width, lay_out("a ", {"baked.json"}).width);
}

TEST_F(FontCases, TheDigitsOfAJoinedScriptAreSpaced) {
  Typesetter typesetter({.host = host});
  const auto growth = [&](const char* text) {
    Label label{text, {.font = {"NotoSansAdlam-Regular.ttf"}}};
    const double tight = typesetter.lay_out(label).width;
    label.style.spacing = 0.5;
    return typesetter.lay_out(label).width - tight;
  };
  EXPECT_NEAR(growth("\U0001E951\U0001E952"), 0.5, 1e-9);
  EXPECT_EQ(growth("\U0001E922\U0001E923"), 0);
}

}  // namespace
}  // namespace isoglyph::test
