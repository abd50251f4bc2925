#include <freetype/freetype.h>
#include <gmock/gmock.h>

#include "host/files.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/program.hpp"

namespace isoglyph::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string error_opening(const std::string& name) {
  return error_of([&] { Font(parse_font_request(name)).load_glyph(1).outline.verbs.clear(); });
}

TEST(Font, WebFontsHaveTheOutlinesOfTheirTrueType) {
  const Outline heart = outline_of(open_font("fontawesome-webfont.ttf"), 0xF004);
  ASSERT_FALSE(heart.points.empty());
  EXPECT_EQ(outline_of(open_font("fontawesome-webfont.woff"), 0xF004).points, heart.points);
#ifdef FT_CONFIG_OPTION_USE_BROTLI
  EXPECT_EQ(outline_of(open_font("fontawesome-webfont.woff2"), 0xF004).points, heart.points);
#else
  EXPECT_THAT(error_of([] { open_font("fontawesome-webfont.woff2"); }),
              HasSubstr("without Brotli"));
#endif
}

TEST(Font, ACollectionGivesTheChosenFace) {
  EXPECT_EQ(Font({font_path(kNotoCjk), 0}).glyph_for(0x76F4), 27873U);
  EXPECT_EQ(Font({font_path(kNotoCjk), 2}).glyph_for(0x76F4), 27874U);
  EXPECT_THAT(error_of([] { Font({font_path(kNotoCjk), 77}); }), HasSubstr("faces are 0 to 9"));
}

TEST(Font, AxesGoByTagOrByName) {
  const Outline by_tag = outline_of(open_font(kInter, "?wght=900"), 'l');
  EXPECT_EQ(outline_of(open_font(kInter, "?Weight=900"), 'l').points, by_tag.points);
  EXPECT_EQ(outline_of(open_font(kInter, "?wght=900").reopened(), 'l').points, by_tag.points);
  EXPECT_GT(tight_bounds(by_tag).width(),
            1.5 * tight_bounds(outline_of(open_font(kInter), 'l')).width());
}

TEST(Font, ABadAxisGetsTheListOfAxes) {
  EXPECT_THAT(error_opening(font_path(kInter) + "?wdth=80"),
              HasSubstr("wght (Weight) from 100 to 900"));
  EXPECT_THAT(error_opening(font_path(kDejaVu) + "?wght=700"), HasSubstr("not a variable font"));
  EXPECT_THAT(error_opening(font_path(kInter) + "?wght=nan"), HasSubstr("to a number"));
}

TEST(Font, IsFoundByItsInstalledName) {
  EXPECT_EQ(Font({"dejavu sans"}).style(), "Book");
  EXPECT_EQ(Font({"DejaVu Sans:bold"}).style(), "Bold");
  EXPECT_EQ(Font({"DejaVu Sans Bold"}).style(), "Bold");
  EXPECT_EQ(Font({"Inter Bold"}).style(), "Bold");
  EXPECT_EQ(Font({"Inter:bold"}).style(), "Bold");
  EXPECT_EQ(Font({"Lato:bold:italic"}).style(), "Bold Italic");
  EXPECT_EQ(Font({"Noto Sans CJK SC"}).glyph_for(0x76F4), 27874U);
  EXPECT_TRUE(Font(FontRequest()).glyph_for('A').has_value());
}

TEST(Font, IsNeverReplacedByAnother) {
  EXPECT_THAT(error_opening("No Such Grotesk"), HasSubstr("neither a file nor an installed font"));
  EXPECT_THAT(error_opening("Fira Code:italic"), HasSubstr("not installed in the style"));
  EXPECT_THAT(error_opening("Lato:bodl"), HasSubstr("no font style"));
  EXPECT_THAT(error_opening("DejaVuSans.ttf"), HasSubstr("no font file DejaVuSans.ttf"));
}

TEST(Font, AFileThatIsRewrittenIsOpenedAnew) {
  const Workspace work;
  const Host host;
  for (const char* name : {kLato, kRoboto}) {
    work.write("a.ttf", font_bytes(name));
    EXPECT_EQ(outline_of(Font({work.path("a.ttf")}, host), 'g').points,
              outline_of(open_font(name), 'g').points);
  }
}

TEST(Font, RefusesWhatIsNoFont) {
  const Workspace work;
  for (const char* bytes : {"", "<html>404</html>"}) {
    work.write("bad.ttf", bytes);
    EXPECT_THAT(error_opening(work.path("bad.ttf")), HasSubstr("is not a font"));
  }
}

TEST(Font, RefusesAFileThatIsCutShortAnywhere) {
  const Workspace work;
  for (const char* name :
       {kRoboto, "FontAwesome.otf", "fontawesome-webfont.woff", "fontawesome-webfont.woff2"}) {
    const std::string whole = read_file(font_path(name), 1U << 24U);
    for (std::size_t size = 5; size < whole.size() - 16;
         size += 1 + std::min(size, whole.size() - size) / 3) {
      work.write("cut", whole.substr(0, size));
      EXPECT_THAT(error_opening(work.path("cut")),
                  AllOf(HasSubstr("cut short"), HasSubstr("again")))
          << name << size;
    }
  }
}

}  // namespace
}  // namespace isoglyph::test
