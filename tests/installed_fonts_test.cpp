// Choosing among the fonts that scripts/setup installs.

#include <thread>

#include <gmock/gmock.h>

#include "isoglyph/isoglyph.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/program.hpp"

namespace isoglyph::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The fonts that stand in for `font` in a text.
std::vector<std::string> fallbacks_of(const std::string& font, const std::string& text) {
  const std::vector<std::string> fonts = Typesetter().lay_out({text, {.font = {font}}}).fonts;
  return {fonts.begin() + 1, fonts.end()};
}

TEST(InstalledFonts, AnOpenTypeFontIsChosenOverItsType1Twin) {
  for (const char* name : {"Nimbus Sans Bold", "Nimbus Sans:bold", "NimbusSans-Bold"})
    EXPECT_EQ(Font({name}).location().path.filename(), "NimbusSans-Bold.otf") << name;
  EXPECT_EQ(Font({"URW Gothic:book"}).location().path.filename(), "URWGothic-Book.otf");
}

TEST(InstalledFonts, AType1FontIsBakedButNeverShaped) {
  const std::string type1 = font_path("NimbusSans-Bold.t1");
  EXPECT_EQ(bake_atlas({.fonts = {{type1}}}).fonts.at(0).glyphs.size(), 95U);
  EXPECT_THAT(error_of([&] { fallbacks_of(type1, "a"); }), HasSubstr("cannot be shaped"));
  EXPECT_THAT(Typesetter().lay_out({"a", {.font = {type1, "Lato"}}}).fonts,
              ElementsAre("Lato Regular"));

  // With only that font and Lato installed, nothing has U+2660.
  const Workspace work;
  work.write("fonts/a.t1", font_bytes("NimbusSans-Bold.t1"));
  work.write("fonts/b.ttf", font_bytes(kLatoHairline));
  work.write("fonts.conf", "<fontconfig><dir>" + work.path("fonts") + "</dir><cachedir>" +
                               work.path("cache") + "</cachedir></fontconfig>");
  ASSERT_TRUE(Font({type1}).glyph_for(U'♠') && !open_font(kLatoHairline).glyph_for(U'♠'));
  EXPECT_THAT(work.shell("FONTCONFIG_FILE=$PWD/fonts.conf isoglyph layout --font Lato ♠").err,
              HasSubstr("no font has U+2660"));
}

TEST(InstalledFonts, ANewHostFindsAFontThatWasInstalledAMomentAgo) {
  const Workspace work;
  work.write("fonts/a.ttf", font_bytes(kLatoHairline));
  work.write("fonts.conf", "<fontconfig><dir>" + work.path("fonts") + "</dir><cachedir>" +
                               work.path("cache") + "</cachedir></fontconfig>");
  const std::string roboto = font_bytes(kRoboto);
  const auto lay_out = [] { Typesetter({.host = Host()}).lay_out({"a", {.font = {"Roboto"}}}); };
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread is running.
  setenv("FONTCONFIG_FILE", work.path("fonts.conf").c_str(), 1);
  EXPECT_THAT(error_of(lay_out), HasSubstr("Roboto"));
  // A folder's time is only as fine as the system's clock tick.
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  work.write("fonts/b.ttf", roboto);
  EXPECT_NO_THROW(lay_out());
  unsetenv("FONTCONFIG_FILE");
  // NOLINTEND(concurrency-mt-unsafe)
}

TEST(InstalledFonts, AStyleIsFoundByItsNameWhateverItsNumbers) {
  EXPECT_EQ(Font({"Roboto:thin"}).style(), "Thin");
  EXPECT_EQ(Font({"Roboto:thin:italic"}).style(), "Thin Italic");
  EXPECT_EQ(Font({"DejaVu Sans:condensed"}).style(), "Condensed");
  EXPECT_EQ(Font({"DejaVu Sans:condensed:bold"}).style(), "Condensed Bold");
  EXPECT_EQ(Font({"Noto Nastaliq Urdu"}).style(), "Regular");
  EXPECT_EQ(Font({"Noto Nastaliq Urdu:bold"}).style(), "Bold");
}

TEST(InstalledFonts, FallbacksHaveTheNearestWeightAndSlant) {
  for (const char* font : {"Noto Sans Bold Italic", "Lato Black", "Inter?wght=700"})
    EXPECT_THAT(fallbacks_of(font, "a東م"), ElementsAre(HasSubstr("Bold"), HasSubstr("Bold")))
        << font;
  EXPECT_THAT(fallbacks_of("Inter?wght=300", "東"), ElementsAre(HasSubstr("Regular")));
  EXPECT_THAT(fallbacks_of("Roboto:italic", "♠"),
              ElementsAre(testing::ContainsRegex("Italic|Oblique")));
}

TEST(InstalledFonts, AFamilysOwnSiblingForAScriptComesFirst) {
  EXPECT_THAT(fallbacks_of("Noto Serif:bold", "प्र"), ElementsAre("Noto Serif Devanagari Bold"));
  EXPECT_THAT(fallbacks_of("Noto Sans", "مதລ"),
              testing::UnorderedElementsAre("Noto Sans Arabic Regular", "Noto Sans Tamil Regular",
                                            "Noto Sans Lao Regular"));
  EXPECT_THAT(fallbacks_of("Noto Serif", "東"), ElementsAre(HasSubstr("Noto Serif CJK")));
  EXPECT_THAT(fallbacks_of("Noto Serif Thai", "א"), ElementsAre("Noto Serif Hebrew Regular"));
}

TEST(InstalledFonts, TheWarningNamesTheCharacterThatIsLacking) {
  EXPECT_THAT(Workspace().run("layout --font 'Noto Sans' '1\uFE0F\u20E3'").err,
              HasSubstr("lacks U+20E3"));
}

TEST(InstalledFonts, FallbacksForTextsNeedNotHaveTheChosenCharacters) {
  const Workspace work;
  work.write("t.txt", "مرحبا ไทย\n");
  const std::string atlas =
      "atlas -font 'Noto Sans' -font 'Noto Sans Arabic' -font 'Noto Sans Thai' -text t.txt -json "
      "a.json ";
  EXPECT_THAT(work.run(atlas + "-chars '[32,126]'").err, testing::Not(HasSubstr("warning")));
  EXPECT_THAT(work.run(atlas + "-chars '65, 0x6771'").err, HasSubstr("lacks 1 character: U+6771"));
}

}  // namespace
}  // namespace isoglyph::test
