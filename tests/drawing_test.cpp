// The CPU renderer's shapes, against Cairo's exact coverage.

#include <numeric>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "support/fonts.hpp"
#include "support/pictures.hpp"

namespace isoglyph::test {
namespace {

using Join = Style::Join;

TEST(Drawing, CoverageIsTrueAtEverySize) {
  for (const double size : {18, 40, 100, 260}) {
    const Label label = label_of("Hamburg &@4", kRoboto, size);
    const Difference error = compare(alpha_of(draw(label)), exact_coverage(label));
    EXPECT_LT(error.mean * size, 140) << size;  // Only the edges err, and their share falls.
    EXPECT_LT(error.worst, 100) << size;
  }
}

TEST(Drawing, TurnedAndLeaningTextIsAsTrue) {
  Label label = label_of("Tilt", kRoboto, 60, R"("oblique": 15)");
  for (const double rotation : {0, 17, -25}) {
    label.rotation = rotation;
    const Difference error = compare(alpha_of(draw(label)), exact_coverage(label));
    EXPECT_LT(error.mean, 3) << rotation;
    EXPECT_LT(error.worst, 100) << rotation;
  }
}

TEST(Drawing, CornersAreSharpAt500Pixels) {
  const Label label = label_of("Ak", kRoboto, 500);
  const Difference error = compare(alpha_of(draw(label)), exact_coverage(label), 48);
  EXPECT_LT(error.worst, 100);
  EXPECT_LT(error.over_limit, 23);  // One pixel for each corner.
}

TEST(Drawing, AHalfTransparentHaloIsThatThroughout) {
  const Label label =
      label_of("illi", kRoboto, 64, R"("fill": "#00f8", "halo": {"width": 0.2, "color": "#ff08"})");
  const Bitmap picture = draw(label);
  const std::vector<int> halo = exact_coverage(label, 0.19);
  const std::vector<int> inside = exact_coverage(label, -0.005);
  int blue = 0;
  for (std::size_t i = 0; i < halo.size(); ++i) {
    const Pixel pixel = pixel_at(picture, i);
    ASSERT_LE(pixel[3], 137) << i;
    ASSERT_TRUE(halo[i] < 255 || pixel[3] >= 135) << i;
    // No yellow shows through the letters.
    ASSERT_TRUE(inside[i] < 255 || (pixel[0] <= 1 && pixel[2] >= 254)) << i;
    blue += inside[i] / 255;
  }
  EXPECT_GT(blue, 400);
}

TEST(Drawing, HalosHaveTheirWidthUpToAnEm) {
  for (const double width : {0.03, 0.14, 0.4, 1.0}) {
    Label label = label_of("Vow", kRoboto, 48);
    label.style.halo = {.width = width, .color = {1, 1, 1, 1}};
    const Difference error = compare(alpha_of(draw(label)), exact_coverage(label, width), 64);
    EXPECT_LT(error.mean, 1.5) << width;
    EXPECT_LT(error.over_limit, 15) << width;  // In the creases between letters.
  }
}

TEST(Drawing, WideEffectsLeaveTheLettersEdgesAsTheyWere) {
  for (const char* effect :
       {R"("glow": {"width": 1, "color": "#000"})", R"("halo": {"width": 1, "color": "#000"})",
        R"("outlines": {"width": 1, "color": "#000"})",
        R"("shadow": {"softness": 1, "color": "#000"})"}) {
    const Label label = label_of("Sage", kRoboto, 120, std::string(R"("fill": "red", )") + effect);
    const Bitmap picture = draw(label);
    std::vector<int> red(picture.pixels.size() / 4);
    for (std::size_t i = 0; i < red.size(); ++i) red[i] = premultiplied_at(picture, i)[0];
    const std::vector<int> exact = exact_coverage(label);
    EXPECT_LT(compare(red, exact).mean,
              1.25 * compare(alpha_of(draw(label_of("Sage", kRoboto, 120))), exact).mean)
        << effect;
  }
}

TEST(Drawing, OutlinesLieBehindEveryFillWithNoSeam) {
  const Label label = label_of("AVAT", kRoboto, 80,
                               R"("fill": "red", "outlines": [{"width": 0.15, "color": "blue"}])");
  const Bitmap picture = draw(label);
  // The ramp of an acute notch runs on for a pixel past its tip.
  const std::vector<int> fill = exact_coverage(label, -0.0125);
  const std::vector<int> solid = exact_coverage(label, 0.14);
  for (std::size_t i = 0; i < fill.size(); ++i) {
    ASSERT_TRUE(fill[i] < 255 || pixel_at(picture, i)[0] >= 254) << i;
    ASSERT_TRUE(solid[i] < 255 || pixel_at(picture, i)[3] >= 254) << i;
  }
}

TEST(Drawing, OutlinesAreMitredOrRound) {
  for (const double width : {0.06, 0.25, 0.8}) {
    for (const Join join : {Join::miter, Join::round}) {
      Label label = label_of("HL", kRoboto, 64);
      label.style.outlines = {{width / 2, {1, 0, 0, 1}, join}, {width / 2, {0, 0, 1, 1}, join}};
      const std::vector<int> drawn = alpha_of(draw(label));
      EXPECT_LT(compare(drawn, exact_coverage(label, width, join), 100).over_limit, 5) << width;
      EXPECT_GT(
          compare(drawn,
                  exact_coverage(label, width, join == Join::round ? Join::miter : Join::round),
                  100)
              .over_limit,
          15);
    }
  }
}

TEST(Drawing, AWhiteOutlineHasNoDarkFringe) {
  const Label label =
      label_of("Fog", kRoboto, 50, R"("outlines": [{"width": 0.08, "color": "white"}])");
  const Bitmap picture = draw(label);
  const std::vector<int> near_fill = exact_coverage(label, 0.04);
  int fringe = 0;
  for (std::size_t i = 0; i < near_fill.size(); ++i) {
    const Pixel pixel = pixel_at(picture, i);
    if (near_fill[i] > 0 || pixel[3] == 0) continue;
    ASSERT_EQ(pixel[0], 255);
    fringe += pixel[3] < 255 ? 1 : 0;
  }
  EXPECT_GT(fringe, 200);
}

TEST(Drawing, ThickenedStrokesAreSolidAndGrowNoSpecks) {
  const Label label = label_of("aegs&", kRoboto, 96, R"("thickness": 0.05)");
  const std::vector<int> drawn = alpha_of(draw(label));
  const std::vector<int> least = exact_coverage(label, 0.04);
  const std::vector<int> most = exact_coverage(label, 0.06, Join::miter);
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    ASSERT_TRUE(least[i] < 255 || drawn[i] >= 250) << i;
    ASSERT_TRUE(most[i] > 0 || drawn[i] == 0) << i;
  }
}

/// How much the alpha varies along each row of pixels, within the middle of the label.
int ripple_of(const Label& label) {
  const Bitmap picture = draw(label);
  const std::vector<int> alpha = alpha_of(picture);
  const auto margin = static_cast<std::ptrdiff_t>(2 * label.style.size);
  int ripple = 0;
  for (auto row = alpha.begin(); row != alpha.end(); row += picture.width) {
    const auto [least, most] =
        std::ranges::minmax(std::span(row + margin, row + picture.width - margin));
    ripple = std::max(ripple, most - least);
  }
  return std::ranges::max(alpha) > 50 ? ripple : 255;
}

TEST(Drawing, AStrokeOfManyGlyphsHasNoHairlineAndNoBeads) {
  for (const double size : {14.0, 23.0, 61.7}) {
    for (const char* style :
         {"", R"("fill": "#0008")", R"("thickness": -0.01)", R"("smallText": true)"}) {
      // Arabic's stretching stroke, between two letters so that it is shaped as Arabic.
      std::string text = "ب";
      for (int i = 0; i < 70; ++i) text += "ـ";
      const Label arabic = label_of(text + "ا", kNotoArabic, size, style);
      EXPECT_LE(ripple_of(arabic), 6) << size << style;
      EXPECT_LE(ripple_of(label_of(std::string(12, '_'), kNotoSans, size, style)), 6)
          << size << style;
    }
  }
}

TEST(Drawing, JoinedScriptsAreAsTrueAsLatin) {
  for (const auto& [text, font] :
       {std::pair("محمد بسم لحظتين", kNotoArabic), {"दिल्ली महानगर", kNotoDevanagari}}) {
    for (const double size : {32, 90}) {
      const Label label = label_of(text, font, size);
      const std::vector<int> drawn = alpha_of(draw(label));
      const std::vector<int> exact = exact_coverage(label);
      const auto width = static_cast<std::size_t>(scene_of(label).width);
      int darkest = 255;  // Of the pixels that are in the middle of a stroke.
      for (std::size_t i = width; i + width < drawn.size(); ++i) {
        if (std::min({exact[i - 1], exact[i], exact[i + 1], 60 + exact[i - width],
                      60 + exact[i + width]}) < 255)
          continue;
        darkest = std::min(darkest, drawn[i]);
      }
      EXPECT_GE(darkest, 230) << text
                              << size;  // The tip of an acute notch has 235; a hairline, 190.
      EXPECT_LT(compare(drawn, exact).mean * size, 170) << text;
    }
  }
}

TEST(Drawing, SmallTextKeepsThinStrokesTrue) {
  const Label plain = label_of("Hamburgefonstiv", "Lato-Light.ttf", 10);
  Label small = plain;
  small.style.small_text = true;
  const std::vector<int> exact = exact_coverage(plain);
  EXPECT_LT(compare(alpha_of(draw(small)), exact).mean,
            0.5 * compare(alpha_of(draw(plain)), exact).mean);
}

TEST(Drawing, EveryInstructionSetAndThreadCountAgrees) {
  Scene scene{.width = 301, .height = 200};
  for (const char* preset : {"map", "gold", "fire", "prism", "sticker"}) {
    const auto place = static_cast<double>(scene.labels.size());
    scene.labels.push_back(label_of("Every اللغة set", kDejaVu, 20 + (9 * place),
                                    std::string(R"("gamma": 1.2, "preset": ")") + preset + '"'));
    scene.labels.back().rotation = place == 3 ? 20 : 0;
  }
  Typesetter typesetter;
  const DrawList& list = typesetter.prepare(scene.labels);
  const auto with = [&](int threads) {
    Bitmap bitmap{scene.width, scene.height, std::vector<std::uint8_t>(std::size_t{4} * 301 * 200)};
    CpuRenderer(threads).draw(list, {bitmap.pixels.data(), bitmap.width, bitmap.height});
    return bitmap;
  };
  const Bitmap best = with(1);
  EXPECT_EQ(with(0).pixels, best.pixels);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const Difference error = compare(with(1), best, 2);
    EXPECT_GT(error.inked, 8000);
    EXPECT_LT(error.over_limit, 10) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Drawing, ScaleIsTheSameAsALargerSize) {
  Label label = label_of("Twice", kRoboto, 30, R"("preset": "sticker")");
  const Scene scene = scene_of(label);
  const Bitmap scaled = render(scene, {.scale = 2});
  label.style.size *= 2;
  label.x *= 2;
  label.y *= 2;
  EXPECT_LE(compare(scaled, render({{label}, 2 * scene.width, 2 * scene.height})).worst, 1);
}

TEST(Drawing, ALabelMayBeOfAnyLength) {
  Label label =
      label_of(std::string(20'000, 'H'), kRoboto, 16, R"("halo": {}, "features": "-kern")");
  const Layout::Glyph last = Typesetter().lay_out(label).glyphs.back();
  const Bitmap start = render({{label}, 40, 48});
  label.x -= (last.x - (4 * last.advance)) * 16;
  Label alone = label_of("HHHHH", kRoboto, 16, R"("halo": {}, "features": "-kern")");
  const Bitmap end = render({{label}, 100, 48});
  const Bitmap expected = render({{alone}, 100, 48});
  EXPECT_GT(std::ranges::max(alpha_of(start)), 250);
  for (std::size_t i = 0; i < 4800; ++i)
    ASSERT_TRUE(i % 100 < 30 || std::abs(pixel_at(end, i)[3] - pixel_at(expected, i)[3]) < 12);
}

TEST(Drawing, AWideGlowLeavesAnOutlinesEdgeAsItWas) {
  const auto outline_with = [](const std::string& effect) {
    const Bitmap picture = draw(
        label_of("Ao", kRoboto, 250, R"("outlines": {"width": 0.1, "color": "red"})" + effect));
    std::vector<int> red(picture.pixels.size() / 4);
    for (std::size_t i = 0; i < red.size(); ++i) red[i] = premultiplied_at(picture, i)[0];
    return red;
  };
  const Label label = label_of("Ao", kRoboto, 250);
  std::vector<int> exact = exact_coverage(label, 0.1, Join::miter);
  std::ranges::transform(exact, exact_coverage(label), exact.begin(), std::minus());
  EXPECT_LT(compare(outline_with(R"(, "glow": {"width": 1, "color": "blue"})"), exact).mean,
            1.2 * compare(outline_with(""), exact).mean);
}

}  // namespace
}  // namespace isoglyph::test
