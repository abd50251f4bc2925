// Each part of a style, against its own formula.

#include <cmath>
#include <numeric>

#include <gmock/gmock.h>

#include "formats/style_json.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"

namespace isoglyph::test {
namespace {

using testing::HasSubstr;

auto is_near(const Pixel& expected, int limit) {
  const auto level = [&](std::size_t channel) {
    return testing::AllOf(testing::Ge(expected[channel] - limit),
                          testing::Le(expected[channel] + limit));
  };
  return testing::ElementsAre(level(0), level(1), level(2), level(3));
}

/// DejaVu's black square, drawn at 200 pixels. Places are in em from the middle of its left side.
class Square {
 public:
  explicit Square(const std::string& style, double time_seconds = 0) {
    const Label label = label_of("■", kDejaVu, kSize, style);
    Scene scene = scene_of(label);
    scene.time_seconds = time_seconds;
    picture_ = render(scene);
    const Font font = open_font(kDejaVu);
    const Bounds<Design> b = tight_bounds(outline_of(font, U'■'));
    left_ = label.x + (b.left * kSize / 2048);
    middle_ = label.y - ((b.bottom + b.top) / 2 * kSize / 2048);
    side_ = b.width() / 2048;
  }
  [[nodiscard]] Pixel at(double x, double y = 0) const {
    return pixel_at(picture_, static_cast<int>(left_ + (x * kSize)),
                    static_cast<int>(middle_ + (y * kSize)));
  }
  [[nodiscard]] double side() const { return side_; }
  [[nodiscard]] const Bitmap& picture() const { return picture_; }

 private:
  static constexpr double kSize = 200;
  Bitmap picture_;
  double left_ = 0, middle_ = 0, side_ = 0;
};

TEST(Style, OutlinesFollowEachOtherAndHalosCountFromTheEdge) {
  const Square s(
      R"("fill": "transparent", "thickness": 0.05, "halo": {"width": 0.3, "color": "lime"},
                    "outlines": [{"width": 0.1, "color": "red"}, {"width": 0.05, "color": "#0000ff80"}])");
  EXPECT_EQ(s.at(-0.04)[3], 0);  // The halo does not show through a hollow letter.
  EXPECT_EQ(s.at(-0.06), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(s.at(-0.14), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(s.at(-0.16), (Pixel{0, 0, 255, 128}));
  EXPECT_EQ(s.at(-0.34), (Pixel{0, 255, 0, 255}));
  EXPECT_EQ(s.at(-0.36)[3], 0);
}

TEST(Style, AGlowFallsWithTheSquareAndASoftHaloIsHalfAtItsWidth) {
  const Square glow(R"("glow": {"width": 0.8})");
  for (const double x : {0.04, 0.2, 0.4, 0.7, 0.8})
    EXPECT_NEAR(glow.at(-x)[3], 255 * std::pow(1 - (x / 0.8), 2), 3);
  const Square halo(R"("halo": {"width": 0.3, "softness": 0.2})");
  EXPECT_EQ(halo.at(-0.19)[3], 255);
  EXPECT_NEAR(halo.at(-0.3)[3], 128, 7);
  EXPECT_EQ(halo.at(-0.41)[3], 0);
}

TEST(Style, AShadowIsShiftedAndLiesBehindTranslucentLetters) {
  const Square s(
      R"("fill": "#ff000080", "shadow": {"offset": [-0.2, 0.1], "softness": 0.1, "color": "blue"})");
  EXPECT_THAT(s.at(0.1), is_near(Pixel{128, 0, 127, 255}, 1));
  EXPECT_EQ(s.at(s.side() - 0.1), (Pixel{255, 0, 0, 128}));
  EXPECT_NEAR(s.at(-0.2)[3], 128, 12);
  EXPECT_EQ(s.at(-0.1, (s.side() / 2) + 0.04)[3], 255);
  EXPECT_EQ(s.at(-0.1, (-s.side() / 2) + 0.04)[3], 0);
}

TEST(Style, OpacityFadesTheLabelAsAWhole) {
  const std::string style = R"("preset": "sticker", "halo": {"width": 0.25})";
  const Bitmap solid = draw(label_of("Ave", kRoboto, 60, style));
  Bitmap faded = solid;
  for (std::size_t i = 3; i < faded.pixels.size(); i += 4)
    faded.pixels[i] = static_cast<std::uint8_t>(std::lround(0.4 * solid.pixels[i]));
  EXPECT_LE(compare(draw(label_of("Ave", kRoboto, 60, style + R"(, "opacity": 0.4)")), faded).worst,
            2);
}

TEST(Style, ARampMapsAnyDistanceToAnyColour) {
  const Square s(
      R"("fill": "white", "ramp": [[-0.2, "#0000"], [-0.1, "red"], [0, "red"], [0, "lime"], [0.4, "blue"]])");
  EXPECT_EQ(s.at(0.3), (Pixel{255, 255, 255, 255}));
  EXPECT_THAT(s.at(0.15), is_near(Pixel{255, 128, 128, 255}, 8));
  EXPECT_EQ(s.at(0.05), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(s.at(0)[3], 255);
  EXPECT_THAT(s.at(-0.1), is_near(Pixel{0, 191, 64, 255}, 3));
  EXPECT_EQ(s.at(-0.41)[3], 0);
}

TEST(Style, AGradientRunsAcrossTheLabel) {
  const Square across(R"("fill": {"gradient": ["red", "blue"], "angle": 90})");
  EXPECT_THAT(across.at(across.side() / 2), is_near(Pixel{128, 0, 128, 255}, 2));
  EXPECT_GT(across.at(0.05)[0], 200);
  const Square down(R"("fill": {"gradient": ["red", "blue"]})");
  EXPECT_NEAR(down.at(0.3, 0.2)[2] - down.at(0.3, -0.2)[2], 0.4 * 255, 2);
}

TEST(Style, EdgesAreColouredAndLitByTheWayTheyFace) {
  const Square s(R"("fill": {"byEdge": ["red", "lime", "blue", "white"]})");
  const double half = s.side() / 2;
  EXPECT_THAT(s.at(half, 0.1 - half), is_near(Pixel{255, 0, 0, 255}, 5));
  EXPECT_THAT(s.at(s.side() - 0.1), is_near(Pixel{0, 255, 0, 255}, 5));
  EXPECT_THAT(s.at(half, half - 0.1), is_near(Pixel{0, 0, 255, 255}, 5));
  EXPECT_THAT(s.at(0.1), is_near(Pixel{255, 255, 255, 255}, 5));

  const Square lit(R"("fill": "gray", "bevel": {"width": 0.1, "angle": -90, "strength": 1})");
  EXPECT_NEAR(lit.at(0.05)[0], 128 + (0.75 * 127), 8);
  EXPECT_NEAR(lit.at(s.side() - 0.05)[0], 0.25 * 128, 8);
  EXPECT_EQ(lit.at(half, 0.05 - half)[0], 128);
  EXPECT_EQ(lit.at(half)[0], 128);
}

TEST(Style, ATextureRepeatsUprightFromThePosition) {
  const Workspace folder;
  ASSERT_EQ(folder.shell("convert -size 32x16 xc:red xc:'#0000ff80' -append t.png").status, 0);
  const Label label =
      label_of("■", kDejaVu, 200,
               R"("fill": {"textureSize": 0.2, "texture": ")" + folder.path("t.png") + "\"}");
  const Bitmap picture = draw(label);
  const auto above_baseline = [&](int y) { return pixel_at(picture, 400, 400 - y); };
  EXPECT_THAT(above_baseline(10), is_near(Pixel{0, 0, 255, 128}, 1));
  EXPECT_EQ(above_baseline(30), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(above_baseline(70), (Pixel{255, 0, 0, 255}));
}

TEST(Style, NoiseVariesWidthsWithinItsAmountAndMovesSmoothly) {
  const std::string style = R"("outlines": {"width": 0.2}, "noise": {"amount": 0.5, "size": 0.1})";
  const Square s(style);
  std::vector<int> at_width;
  for (int i = -30; i <= 30; ++i) {
    EXPECT_EQ(s.at(-0.095, i / 100.0)[3], 255);
    EXPECT_EQ(s.at(-0.305, i / 100.0)[3], 0);
    at_width.push_back(s.at(-0.2, i / 100.0)[3]);
  }
  EXPECT_THAT(at_width, testing::IsSupersetOf({0, 255}));
  const double later = compare(s.picture(), Square(style, 1).picture()).mean;
  EXPECT_GT(later, 10);
  EXPECT_LT(compare(s.picture(), Square(style, 0.02).picture()).mean, later / 20);
}

TEST(Style, AntialiasingHasAWidthAndAGamma) {
  const auto grey_pixels = [](const char* style) {
    const Square s(style);
    int count = 0;
    for (int x = -20; x < 20; ++x) count += s.at(x / 200.0)[3] % 255 != 0 ? 1 : 0;
    return count;
  };
  EXPECT_EQ(grey_pixels(R"("antialias": 0)"), 0);
  EXPECT_EQ(grey_pixels(""), 1);
  EXPECT_EQ(grey_pixels(R"("antialias": 6)"), 6);
  EXPECT_NEAR(Square(R"("gamma": 2)").at(0)[3], 255 * std::sqrt(Square("").at(0)[3] / 255.0), 1);
}

TEST(Style, ASpanHasItsOwnColourEvenInsideALigature) {
  Label label = label_of("fix", kRoboto, 64, R"("fill": "blue")");
  label.spans = {{1, 2, {}, Color{1, 0, 0, 1}}};
  const Bitmap picture = draw(label);
  const std::vector<Layout::Glyph> glyphs = Typesetter().lay_out(label).glyphs;
  ASSERT_EQ(glyphs.size(), 3U);
  const auto middle_of = [&](std::size_t i) {
    const int x = static_cast<int>(label.x + (64 * (glyphs[i].x + (glyphs[i].advance * 0.48))));
    return pixel_at(picture, x, 128 - 17);
  };
  EXPECT_EQ(middle_of(1), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(middle_of(2), (Pixel{0, 0, 255, 255}));
}

TEST(Style, EveryPresetReadsCleanlyAndDrawsSomethingElse) {
  std::vector<Bitmap> pictures;
  for (const std::string& name : preset_names()) {
    const Style style = load_style(R"({"preset": ")" + name + "\"}",
                                   [](const std::string& message) { ADD_FAILURE() << message; });
    const Bitmap picture = render({{{"Ag", style, 20, 40}}, 90, 60});
    for (const Bitmap& other : pictures) EXPECT_GT(compare(picture, other).mean, 10) << name;
    pictures.push_back(picture);
  }
  EXPECT_GE(pictures.size(), 12U);
}

TEST(Style, ColoursAreThoseOfCss) {
  const auto levels = [](const char* css) {
    const Color c = parse_color(css);
    const auto level = [](double part) { return static_cast<int>(std::lround(255 * part)); };
    return Pixel{level(c.red), level(c.green), level(c.blue), level(c.alpha)};
  };
  for (const char* css : {"#663399", "#639", "#639F", " RebeccaPurple ", "rgb(102, 51, 153)",
                          "rgb(40% 20% 60%)", "hsl(270deg 50% 40%)"}) {
    EXPECT_EQ(levels(css), (Pixel{102, 51, 153, 255})) << css;
  }
  for (const char* css :
       {"#ff800033", "rgba(255,128,0,0.2)", "rgb(255 128 0 / 20%)", "hsla(30, 100%, 50%, .2)"}) {
    EXPECT_EQ(levels(css), (Pixel{255, 128, 0, 51})) << css;
  }
  EXPECT_EQ(levels("aliceblue"), (Pixel{240, 248, 255, 255}));
  EXPECT_THAT(error_of([] { parse_color("ff8800"); }), HasSubstr("\"#ff8800\""));
  EXPECT_THAT(error_of([] { parse_color("gren"); }), HasSubstr("did you mean \"green\""));
  for (const char* css : {"", "#", "#12345", "rgb(1 2)", "lab(1 2 3)"})
    EXPECT_THAT(error_of([&] { parse_color(css); }), HasSubstr("no colour"));
}

}  // namespace
}  // namespace isoglyph::test
