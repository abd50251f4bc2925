#include <set>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/color_fonts.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"
#include "support/property.hpp"

namespace isoglyph::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using Glyph = Layout::Glyph;

Layout lay_out(const Label& label) { return Typesetter().lay_out(label); }
Layout lay_out(const std::string& text, const char* font, const std::string& style = "") {
  return lay_out(label_of(text, font, 10, style));
}

template <class T>
std::vector<T> each(const Layout& layout, T Glyph::* member) {
  std::vector<T> values(layout.glyphs.size());
  std::ranges::transform(layout.glyphs, values.begin(), member);
  return values;
}

/// The text from each line's lowest cluster to the next one's.
std::vector<std::string> wrapped(const std::string& text, const char* font, double width_em) {
  Label label = label_of(text, font, 10);
  label.wrap_width = 10 * width_em;
  const Layout layout = lay_out(label);
  std::vector<std::size_t> starts(layout.lines.size() + 1, text.size());
  for (const Glyph& glyph : layout.glyphs)
    starts[glyph.line] = std::min<std::size_t>(starts[glyph.line], glyph.cluster);
  std::vector<std::string> lines(layout.lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i)
    lines[i] = text.substr(starts[i], starts[i + 1] - starts[i]);
  return lines;
}

TEST(Layout, ShapesAConjunct) {
  EXPECT_THAT(each(lay_out("दिल्ली", kNotoDevanagari), &Glyph::advance),
              ElementsAre(0.259, 0.52, 0.451, 0.678, 0.259));
}

TEST(Layout, KernsAndLigatesUnlessFeaturesSayNot) {
  EXPECT_EQ(lay_out("To", kRoboto).width - lay_out("To", kRoboto, R"("features": "-kern")").width,
            -99.0 / 2048);
  EXPECT_THAT(each(lay_out("office", kRoboto), &Glyph::cluster), ElementsAre(0, 1, 4, 5));
  EXPECT_EQ(lay_out("office", kRoboto, R"("features": ["-liga"])").glyphs.size(), 6U);
  EXPECT_NE(lay_out("a", kRoboto, R"("features": "smcp")").glyphs[0].index,
            lay_out("a", kRoboto).glyphs[0].index);
}

TEST(Layout, FollowsLanguageAxesAndFace) {
  EXPECT_EQ(lay_out("直", kNotoCjk).glyphs[0].index, 27873U);
  EXPECT_EQ(lay_out("直", kNotoCjk, R"("language": "zh-Hans")").glyphs[0].index, 27874U);
  EXPECT_EQ(lay_out({"直", {.font = {font_path(kNotoCjk) + "?face=2"}}}).glyphs[0].index, 27874U);
  const Font black = open_font(kInter, "?wght=900");
  EXPECT_NEAR(
      lay_out({"m", {.font = {font_path(kInter) + "?wght=900"}}}).width,
      black.load_glyph(black.glyph_for('m').value_or(0)).advance / black.metrics().units_per_em,
      1e-3);
}

TEST(Layout, StacksMarksOnTheirBase) {
  const Layout layout = lay_out("x\u0302\u0301", kNotoSans, R"("spacing": 0.5)");
  ASSERT_THAT(each(layout, &Glyph::cluster), ElementsAre(0, 0, 0));
  EXPECT_GT(layout.glyphs[2].y, layout.glyphs[1].y + 0.1);
  EXPECT_EQ(layout.width, lay_out("x", kNotoSans).width);
}

TEST(Layout, OrdersMixedDirectionsAndMirrorsBrackets) {
  EXPECT_THAT(each(lay_out("a אב 12 ג.", kDejaVu), &Glyph::cluster),
              ElementsAre(0, 1, 10, 9, 7, 8, 6, 4, 2, 12));
  EXPECT_THAT(each(lay_out("אב ab.", kDejaVu), &Glyph::cluster), ElementsAre(7, 5, 6, 4, 2, 0));
  EXPECT_THAT(each(lay_out("ab.", kDejaVu, R"("direction": "rtl")"), &Glyph::cluster),
              ElementsAre(2, 0, 1));
  EXPECT_EQ(lay_out("א(ב", kDejaVu).glyphs[1].index, lay_out(")", kDejaVu).glyphs[0].index);
}

TEST(Layout, FallsBackByClusterPastFontsWithNoOutlines) {
  std::vector<std::string> warnings;
  Typesetter typesetter(
      {.on_warning = [&](const std::string& message) { warnings.push_back(message); }});
  const Workspace work;
  work.write("bitmaps.ttf", font_of(monochrome_bitmap_tables()));
  Label label = label_of("a😀a\u20D7\U0010FFFD", kRoboto, 10);
  label.style.font.insert(label.style.font.end(),
                          {work.path("bitmaps.ttf"), "No Such Grotesk", font_path(kDejaVu)});
  const Layout layout = typesetter.lay_out(label);
  EXPECT_THAT(each(layout, &Glyph::font),
              ElementsAre(0, 1, 1, 1, 0));  // The second a goes with its mark.
  EXPECT_EQ(layout.glyphs.back().index, 0U);
  EXPECT_THAT(layout.missing, ElementsAre(0x10FFFD));
  typesetter.lay_out({"\U0010FFFD", label.style});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("only bitmaps"), HasSubstr("No Such Grotesk"),
                                    HasSubstr("U+10FFFD")));
  EXPECT_GT(std::ranges::max(alpha_of(draw(label_of("\U0010FFFD", kRoboto, 40)))), 200);
}

TEST(Layout, BorrowsAnInstalledFontUnlessToldNot) {
  Label label = label_of("a東😀\uFE0E", kRoboto, 10);
  EXPECT_EQ(lay_out(label).missing.size(), 2U);
  label.style.system_fallback = true;
  const Layout layout = lay_out(label);
  EXPECT_THAT(layout.missing, testing::IsEmpty());
  EXPECT_THAT(layout.fonts,
              ElementsAre(HasSubstr("Roboto"), testing::_, testing::Not(HasSubstr("Color"))));
  label.text = "a😀";
  EXPECT_THAT(lay_out(label).fonts, ElementsAre(HasSubstr("Roboto"), HasSubstr("Color")));
}

TEST(Layout, ASpanChangesTheFontAndLettersStillJoin) {
  Label label = label_of("ببب", kDejaVu, 10);
  label.spans = {{2, 4, {font_path(kNotoArabic)}}};
  const Layout layout = lay_out(label);
  EXPECT_THAT(each(layout, &Glyph::font), ElementsAre(0, 1, 0));
  EXPECT_EQ(layout.glyphs[1].index, lay_out("ببب", kNotoArabic).glyphs[1].index);
}

TEST(Layout, SpacingPartsLigaturesAndNeverJoinedLetters) {
  const std::string spaced = R"("spacing": 0.25)";
  EXPECT_DOUBLE_EQ(lay_out("office", kRoboto, spaced).width,
                   lay_out("office", kRoboto, R"("features": "-liga")").width + 1.25);
  for (const auto& [word, font] :
       {std::pair<std::string, const char*>("سلام", kNotoArabic), {"महानगर", kNotoDevanagari}}) {
    EXPECT_EQ(each(lay_out(word, font, spaced), &Glyph::x), each(lay_out(word, font), &Glyph::x));
    EXPECT_NEAR(lay_out(word + " " += word, font, spaced).width,
                lay_out(word + " " += word, font).width + 0.5, 1e-9);
  }
}

TEST(Layout, WrapsAtUnicodesBreaks) {
  EXPECT_THAT(wrapped("one two well-known x\u00A0y", kRoboto, 3.8),
              ElementsAre("one two ", "well-", "known ", "x\u00A0y"));
  EXPECT_THAT(wrapped("日本語。日本", kNotoCjk, 3), ElementsAre("日本", "語。日", "本"));
  EXPECT_THAT(wrapped("אבג דהו זחט", kDejaVu, 3.8), ElementsAre("אבג דהו ", "זחט"));
  EXPECT_THAT(wrapped("mmmmm", kRoboto, 2), ElementsAre("mm", "mm", "m"));
  EXPECT_THAT(wrapped("e\u0301e\u0301 e", kRoboto, 0.01), ElementsAre("e\u0301", "e\u0301 ", "e"));

  Label label = label_of("extra\u00ADlong", kRoboto, 10);
  EXPECT_EQ(lay_out(label).glyphs.size(), 9U);
  label.wrap_width = 30;
  EXPECT_EQ(lay_out(label).lines[0].width, lay_out("extra-", kRoboto).width);
}

TEST(Layout, WrappedLinesFitAndLoseNothing) {
  const std::vector<std::string> words = {"AV",   "office", "a",       "שלום",       "مرحبا",
                                          "12.5", "(x)",    "e\u0301", "well-known", " ",
                                          " ",    " ",      "\n"};
  Typesetter typesetter;
  Label label = label_of("", kDejaVu, 10);
  expect_property(200, [&] {
    label.text.clear();
    for (int i = pick(1, 25); i > 0; --i)
      label.text += words[static_cast<std::size_t>(pick(0, 12))];
    label.style.spacing = pick(0, 1) * 0.1;
    const auto letters = [&](double width) {
      label.wrap_width = width;
      std::set<std::uint32_t> clusters;
      for (const Glyph& glyph : typesetter.lay_out(label).glyphs) {
        if (label.text[glyph.cluster] != ' ') clusters.insert(glyph.cluster);
      }
      return clusters;
    };
    const auto whole = letters(0);
    RC_ASSERT(letters(pick(15, 120)) == whole);
    RC_ASSERT(typesetter.lay_out(label).width * 10 <= label.wrap_width + 1e-6);
  });
}

TEST(Layout, AlignsAndMeasuresLinesWithAnyLineEnds) {
  Label label = label_of("Wide line\r\nx\r\n\u2028y", kRoboto, 10, R"("lineHeight": 1.5)");
  label.align = Label::Align::right;
  const Layout layout = lay_out(label);
  ASSERT_EQ(layout.lines.size(), 4U);
  for (const Layout::Line& line : layout.lines) EXPECT_EQ(line.left + line.width, 0);
  EXPECT_EQ(layout.glyphs.back().y, -4.5);
  EXPECT_EQ(layout.width, lay_out("Wide line", kRoboto).width);
  EXPECT_DOUBLE_EQ(layout.height, 4.5 + ((1900.0 + 500) / 2048));
  EXPECT_EQ(lay_out("a\tb", kRoboto).glyphs[2].x, lay_out("i\tb", kRoboto).glyphs[2].x);
}

TEST(Layout, RefusesBadTextAndNumbers) {
  for (const char* text : {"caf\xE9", "\xED\xA0\x80", "ab\xF0\x9F"})
    EXPECT_THAT(error_of([&] { lay_out(text, kRoboto); }), HasSubstr("not UTF-8"));
  EXPECT_THAT(error_of([] { lay_out({.text = "ab", .spans = {{1, 3}}}); }),
              HasSubstr("leaves the text"));
  EXPECT_THAT(error_of([] { lay_out({.text = "a", .style = {.size = std::nan("")}}); }),
              HasSubstr("size must be"));
  EXPECT_THAT(error_of([] { lay_out({.text = std::string(5'000'000, 'a')}); }),
              HasSubstr("over the limit"));
}

TEST(LayoutCommand, PrintsGlyphsInEmInVisualOrder) {
  const Workspace folder;
  const auto printed = nlohmann::json::parse(
      folder.run("layout --font " + font_path(kNotoArabic) + " --align center ببب").out);
  ASSERT_EQ(printed["glyphs"].size(), 3U);
  EXPECT_EQ(printed["glyphs"][0]["index"], 101);
  EXPECT_EQ(printed["glyphs"][0]["cluster"], 4);
  EXPECT_THAT(printed["glyphs"][0]["x"].get<double>(),
              DoubleNear(printed["width"].get<double>() / -2, 1e-9));
  EXPECT_THAT(folder.refusal("layout \"$(printf 'a\\377')\""), HasSubstr("not UTF-8"));
}

}  // namespace
}  // namespace isoglyph::test
