// The halos that are made from the map.

#include <algorithm>
#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/maps.hpp"
#include "support/sampled_field.hpp"

namespace isoglyph::test {
namespace {

using testing::HasSubstr;

constexpr int kWidth = 260;
constexpr int kHeight = 140;

/// Its letters are clear, so that the halo shows under them too.
Label haloed(const std::string& halo, const std::string& fill = "#0000", double size = 40) {
  return label_of("Vale", kRoboto, size,
                  fmt::format(R"("fill": "{}", "halo": {{{}}})", fill, halo));
}

Bitmap drawn_on(Bitmap map, const std::vector<Label>& labels) {
  CpuRenderer().draw(Typesetter().prepare(labels), {map.pixels.data(), map.width, map.height});
  return map;
}

/// By Cairo, and a little short, so that these pixels are wholly within a halo of this width.
void for_each_pixel_under(const Label& label, const std::function<void(int x, int y)>& visit) {
  const std::vector<int> coverage =
      exact_coverage(label, label.style.halo.width - (1 / label.style.size));
  const int width = scene_of(label).width;
  EXPECT_GT(std::ranges::count(coverage, 255), 300);
  for (int i = 0; i < std::ssize(coverage); ++i) {
    if (coverage[static_cast<std::size_t>(i)] == 255) visit(i % width, i / width);
  }
}

double wcag_luminance(const Pixel& pixel) {
  const auto linear = [&](std::size_t c) {
    const double v = pixel.at(c) / 255.0;
    return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
  };
  return (0.2126 * linear(0)) + (0.7152 * linear(1)) + (0.0722 * linear(2));
}

double wcag_ratio(const Pixel& a, const Pixel& b) {
  const double ratio = (wcag_luminance(a) + 0.05) / (wcag_luminance(b) + 0.05);
  return std::max(ratio, 1 / ratio);
}

TEST(Halo, EachBlendFollowsItsFormulaOnEveryTarget) {
  const Bitmap map = bitmap_of(kWidth, kHeight, confetti_at);
  const Pixel color{0xC8, 0x64, 0x28, 255};
  using Formula = double (*)(double, double);
  const std::vector<std::pair<std::string, Formula>> blends = {
      {"paint", [](double, double b) { return b; }},
      {"lighten", [](double a, double b) { return std::max(a, b); }},
      {"darken", [](double a, double b) { return std::min(a, b); }},
      {"screen", [](double a, double b) { return 255 - ((255 - a) * (255 - b) / 255); }},
      {"multiply", [](double a, double b) { return a * b / 255; }}};
  // The fade of a painted halo, taken with no letters in the way.
  const std::string shape = R"("width": 0.3, "softness": 0.2)";
  const Bitmap fade = drawn_on({kWidth, kHeight, std::vector<std::uint8_t>(map.pixels.size())},
                               {haloed(shape, "#fff")});
  const Bitmap letters = drawn_on({kWidth, kHeight, std::vector<std::uint8_t>(map.pixels.size())},
                                  {label_of("Vale", kRoboto, 40)});
  for_each_vector_target([&] {
    for (const auto& [mode, formula] : blends) {
      const Bitmap drawn = drawn_on(
          map, {haloed(fmt::format(R"({}, "mode": "{}", "color": "#c86428cc", "opacity": 0.75)",
                                   shape, mode))});
      double worst = 0;
      for (std::size_t i = 0; i < map.pixels.size(); ++i) {
        if (i % 4 == 3 || (mode == "paint" && pixel_at(letters, i / 4)[3] > 0)) continue;
        const double share = 0.6 * pixel_at(fade, i / 4)[3] / 255;
        const double wanted =
            std::lerp<double>(map.pixels[i], formula(map.pixels[i], color.at(i % 4)), share);
        worst = std::max(worst, std::abs(drawn.pixels[i] - wanted));
      }
      EXPECT_LT(worst, 1.5) << mode;
    }
  });
}

TEST(Halo, AutoTakesTheCommonestColourAndNotTheMean) {
  // Nearly half is green, and the rest three other colours. Far from the label, it is all red.
  const Bitmap map = bitmap_of(4 * kWidth, kHeight, [](int x, int y) {
    const std::array<Pixel, 3> others{{{0, 0, 0, 255}, {250, 250, 250, 255}, {0, 0, 240, 255}}};
    const int stripe = (x + (3 * y)) % 11;
    if (x > kWidth) return Pixel{255, 0, 0, 255};
    return stripe < 5 ? Pixel{90, 160, 60, 255} : others.at(static_cast<std::size_t>(stripe % 3));
  });
  const Label label = haloed(R"("color": "auto", "width": 0.2)");
  const Bitmap drawn = drawn_on(map, {label});
  for_each_pixel_under(
      label, [&](int x, int y) { ASSERT_EQ(pixel_at(drawn, x, y), (Pixel{90, 160, 60, 255})); });
}

TEST(Halo, BlurIsAGaussianOfTheMapAtAnySize) {
  const Bitmap map = bitmap_of((2 * kWidth) + 1, (2 * kHeight) + 1, [](int x, int y) {
    return x % 37 < 2 || y % 23 == 0 ? Pixel{0, 0, 0, 255}
                                     : Pixel{x < 130 ? 120 : 240, 200, 100, 255};
  });
  for (const double blur : {0.02, 0.05, 0.1, 0.27}) {
    const Label label =
        haloed(fmt::format(R"("mode": "blur", "softness": 0, "width": 0.2, "blur": {})", blur),
               "#0000", 60);
    const Bitmap drawn = drawn_on(map, {label});
    const double deviation = blur * 60;
    double worst = 0;
    for_each_pixel_under(label, [&](int x, int y) {
      if ((x + (7 * y)) % 41 != 0) return;
      double sum = 0;
      double total = 0;
      const auto reach = static_cast<int>(4 * deviation);
      for (int j = -reach; j <= reach; ++j) {
        for (int i = -reach; i <= reach; ++i) {
          const double weight = std::exp(-((i * i) + (j * j)) / (2 * deviation * deviation));
          sum += weight * pixel_at(map, x + i, y + j)[0];
          total += weight;
        }
      }
      worst = std::max(worst, std::abs(pixel_at(drawn, x, y)[0] - (sum / total)));
    });
    EXPECT_LT(worst, deviation < 2 ? 14 : 8) << blur;
  }
}

TEST(Halo, BlurAndContrastAddNoShapeToCalmGround) {
  for (const int alpha : {255, 128}) {
    const Bitmap map =
        bitmap_of(kWidth, kHeight, [&](int, int) { return Pixel{230, 220, 190, alpha}; });
    EXPECT_LE(compare(drawn_on(map, {haloed(R"("mode": "blur")")}), map).worst,
              alpha == 255 ? 0 : 1);
  }
  const Bitmap map =
      bitmap_of(kWidth, kHeight, [](int x, int) { return Pixel{200 + (x % 50), 220, 190, 255}; });
  EXPECT_EQ(drawn_on(map, {haloed(R"("mode": "contrast")")}).pixels, map.pixels);
}

TEST(Halo, ContrastChangesEachPixelJustEnough) {
  const Bitmap map = bitmap_of(kWidth, kHeight, confetti_at);
  for (const auto& [fill, ink, ratio] : {std::tuple("#20101000", Pixel{32, 16, 16}, 7.0),
                                         {"#ffffe000", {255, 255, 224}, 4.5},
                                         {"#70707000", {112, 112, 112}, 2}}) {
    const Label label = haloed(
        fmt::format(R"("mode": "contrast", "softness": 0, "width": 0.3, "ratio": {})", ratio),
        fill);
    const Bitmap drawn = drawn_on(map, {label, label});
    int changed = 0;
    int kept = 0;
    for_each_pixel_under(label, [&](int x, int y) {
      const double before = wcag_ratio(pixel_at(map, x, y), ink);
      const double after = wcag_ratio(pixel_at(drawn, x, y), ink);
      ASSERT_GE(after, ratio * 0.9999);
      if (before > ratio * 1.001) {
        ++kept;
        ASSERT_EQ(pixel_at(drawn, x, y), pixel_at(map, x, y));
      } else {
        ++changed;
        ASSERT_LT(after, ratio * 1.03);
      }
    });
    EXPECT_GT(std::min(changed, kept), 300);
  }
}

TEST(Halo, AKnockoutErasesItsLayersAndKeepsTheRest) {
  const Workspace folder;
  const Scene whole{.background = write_layers(folder, kWidth, kHeight)};
  for (const auto& [layers, kept] : {std::pair(R"(["rivers"])", std::vector<std::size_t>{0, 2}),
                                     {R"("roads")", {0, 1}},
                                     {"[]", {0}},
                                     {R"(["land", "roads"])", {1}}}) {
    Scene scene = whole;
    scene.labels = {
        haloed(fmt::format(R"("mode": "knockout", "width": 0.25, "layers": {})", layers))};
    Scene rest;
    for (const std::size_t i : kept) rest.background.layers.push_back(whole.background.layers[i]);
    const Bitmap expected = render(rest);
    for (const bool gpu : {false, true}) {
      const Bitmap drawn = render(scene, {.gpu = gpu});
      for_each_pixel_under(scene.labels[0], [&](int x, int y) {
        const std::size_t at = (static_cast<std::size_t>(y) * kWidth) + static_cast<std::size_t>(x);
        ASSERT_EQ(premultiplied_at(drawn, at), premultiplied_at(expected, at)) << layers << gpu;
      });
      EXPECT_EQ(pixel_at(drawn, 11, 7), pixel_at(render(whole), 11, 7));
    }
  }
}

TEST(Halo, AKnockoutWithNothingToEraseSaysSo) {
  const Workspace folder;
  Scene scene{
      {haloed(R"("mode": "knockout", "layers": "road")")}, 0, 0, write_layers(folder, 9, 9)};
  EXPECT_THAT(
      error_of([&] { render(scene); }),
      HasSubstr(
          R"(labels[0]: the background has no layer "road" to knock out; did you mean "roads"?)"));
  scene = {{haloed(R"("mode": "knockout")")}, 0, 0, {.image = folder.path("land.png")}};
  EXPECT_THAT(error_of([&] { render(scene); }), HasSubstr("a list of layers"));
  EXPECT_THAT(error_of([&] { drawn_on(bitmap_of(9, 9, confetti_at), scene.labels); }),
              HasSubstr("`without`"));
}

TEST(Halo, NoOtherBringsBackWhatAKnockoutErased) {
  const Label knockout = haloed(R"("mode": "knockout", "width": 0.3)");
  for (const char* mode : {"contrast", "blur", "lighten"}) {
    const Scene scene{{knockout, haloed(fmt::format(R"("mode": "{}", "width": 0.6)", mode))},
                      kWidth,
                      kHeight,
                      {.layers = {{.color = {0, 1, 0, 1}}, {.color = {1, 0, 0, 1}}}}};
    const Bitmap picture = render(scene);
    for_each_pixel_under(knockout, [&](int x, int y) {
      ASSERT_EQ(pixel_at(picture, x, y), (Pixel{0, 255, 0, 255})) << mode;
    });
  }
}

TEST(Halo, AContrastThatCannotBeReachedIsWarnedOf) {
  for (const auto& [fill, count] : {std::pair("#777", 1), {"#333", 0}}) {
    int warnings = 0;
    const Label label = haloed(R"("mode": "contrast", "ratio": 7)", fill);
    Typesetter({.on_warning = [&](const std::string&) { ++warnings; }}).prepare({&label, 1});
    EXPECT_EQ(warnings, count) << fill;
  }
}

TEST(Halo, NoneCoversALetterAndTheOrderOfLabelsPlaysNoPart) {
  const Workspace folder;
  Scene scene{.background = write_layers(folder, kWidth, kHeight)};
  std::mt19937 random(5);
  for (const std::string mode :
       {R"("color": "#fff8")", R"("color": "auto")", R"("mode": "lighten")",
        R"("mode": "darken", "color": "teal")", R"("mode": "screen")",
        R"("mode": "multiply", "color": "tan")", R"("mode": "blur")",
        R"("mode": "contrast", "ratio": 15)", R"("mode": "knockout")"}) {
    scene.labels.assign(4, haloed(mode + R"(, "width": 0.9, "softness": 0.5)", "#102030", 30));
    for (int i = 0; Label & label : scene.labels) {
      label.x = 30 + (i % 2 * 75);
      label.y = 40 + (i++ * 21);
    }
    const Bitmap first = render(scene);
    Scene bare{scene.labels, kWidth, kHeight};
    for (Label& label : bare.labels) label.style.halo = {};
    const std::vector<int> letters = alpha_of(render(bare));
    for (std::size_t i = 0; i < letters.size(); ++i) {
      // An alpha that rounds to 255 may still let half a level through.
      if (letters[i] == 255) {
        ASSERT_NEAR(pixel_at(first, i)[0], 16, 1) << mode;
      }
    }
    for (int round = 0; round < 3; ++round) {
      std::ranges::shuffle(scene.labels, random);
      // A painted halo is rounded to bytes after each label.
      EXPECT_LE(compare(render(scene), first).worst,
                mode.find("#fff8") != std::string::npos ? 2 : 0)
          << mode;
    }
  }
}

TEST(Halo, AShadowLiesOverAHaloThatIsMadeFromTheMap) {
  const Bitmap map = bitmap_of(kWidth, kHeight, [](int, int) { return Pixel{230, 220, 190, 255}; });
  const Label shadowed = label_of("Vale", kRoboto, 40, R"("shadow": {"offset": [0.2, 0.2]})");
  EXPECT_EQ(drawn_on(map, {shadowed, haloed(R"("mode": "blur", "width": 1)")}).pixels,
            drawn_on(map, {shadowed}).pixels);
}

TEST(Halo, AScenesStripsLeaveNoSeam) {
  const Workspace folder;
  const Bitmap map = bitmap_of(
      256, 1280, [](int x, int y) { return confetti_at(x / 5, y / 9 % (y < 600 ? 2 : 9)); });
  save_png(map, folder.path("map.png"));
  Scene scene{.background = {.image = folder.path("map.png")}};
  for (const char* halo : {R"("mode": "blur", "blur": 0.5)", R"("color": "auto")",
                           R"("mode": "blur", "blur": 0.03)"}) {
    scene.labels.push_back(haloed(halo, "#000", 60));
    Label& label = scene.labels.back();
    label.text = "Down across two of the strips' edges";
    label.x = (70.0 * static_cast<double>(scene.labels.size())) - 40;
    label.rotation = 90;
  }
  EXPECT_LE(compare(render(scene), drawn_on(map, scene.labels)).worst, 1);
}

}  // namespace
}  // namespace isoglyph::test
