#include <cmath>

#include <gmock/gmock.h>

#include "support/fonts.hpp"
#include "support/program.hpp"
#include "support/sampled_field.hpp"

namespace isoglyph::test {
namespace {

struct MeanErrors {
  double edge = 0;
  double outline = 0;  ///< Of one that is a texel wide.
};

MeanErrors mean_errors(const SampledField& field) {
  const Reference truth = field.reference();
  std::array<double, 2> sums{};
  std::array<int, 2> counts{};
  field.for_each_point(3, [&](Point<Texel> p) {
    const double value = field.at(p);
    if (value > 0.5 || value < -1.5) return;
    const double right =
        is_mitered(field.options.type) ? truth.mitered_distance(p) : truth.distance(p);
    for (std::size_t level = 0; level < 2; ++level) {
      if (std::abs(right + static_cast<double>(level)) > 0.06) continue;
      sums.at(level) += std::abs(value - right);
      ++counts.at(level);
    }
  });
  return {sums[0] / counts[0], sums[1] / counts[1]};
}

SampledField glyph_field(const char* name, char32_t character, FieldOptions options, bool fitted) {
  const Font font = open_font(name);
  options.fits_edge = fitted;
  return sample({outline_of(font, character)}, 24.0 / font.metrics().units_per_em, options,
                {0.3, 0.1});
}

TEST(Fitting, HalvesTheErrorOfTheEdgeAndLeavesOutlinesWhole) {
  for (const FieldOptions& options :
       {with_range(4), with_range(4, FieldType::sdf), FieldOptions{.range_texels = {-5, 2}},
        with_range(-4, FieldType::mtsdf)}) {
    for (const auto& [name, character] : {std::pair(kGaramond, U'g'), std::pair(kDejaVu, U'@')}) {
      const MeanErrors sampled = mean_errors(glyph_field(name, character, options, false));
      const MeanErrors fitted = mean_errors(glyph_field(name, character, options, true));
      EXPECT_LT(fitted.edge, 0.5 * sampled.edge) << name << options.range_texels.outer;
      EXPECT_LT(fitted.outline, sampled.outline + 0.02) << name << options.range_texels.outer;
    }
  }
}

TEST(Fitting, MendsStrokesThatNearlyTouchOnEveryTarget) {
  const auto wrong_points = [](bool fitted) {
    const SampledField field = glyph_field(kNotoCjk, U'勢', with_range(4), fitted);
    const Reference truth = field.reference();
    int wrong = 0;
    field.for_each_point(5, [&](Point<Texel> p) {
      wrong += std::abs(field.at(p)) < 0.6 && (field.at(p) > 0) != truth.inside(p) ? 1 : 0;
    });
    return wrong;
  };
  const int sampled = wrong_points(false);
  for_each_vector_target([&] { EXPECT_LT(wrong_points(true), 0.6 * sampled); });
}

TEST(Fitting, LeavesAlphaAndTheBorder) {
  const SampledField sampled = glyph_field(kGaramond, U'g', with_range(1, FieldType::mtsdf), false);
  const SampledField fitted = glyph_field(kGaramond, U'g', with_range(1, FieldType::mtsdf), true);
  const ImageView<const std::uint8_t> before = sampled.image.view();
  int changed = 0;
  for (int y = 0; y < before.height; ++y) {
    for (int x = 0; x < before.width; ++x) {
      const std::span after(fitted.image.view().pixel(x, y), 4);
      EXPECT_EQ(after[3], before.pixel(x, y)[3]);
      if (std::ranges::equal(after, std::span(before.pixel(x, y), 4))) continue;
      ++changed;
      EXPECT_TRUE(x > 0 && y > 0 && x + 1 < before.width && y + 1 < before.height);
    }
  }
  EXPECT_GT(changed, 50);
}

TEST(Fitting, IsAFlagOfEachCommandThatWritesAField) {
  const Workspace folder;
  for (const std::string command : {"atlas -chars 103 -json a.json -imageout",
                                    "shape -font serif 103 -autoframe -o", "bake --text g -o"}) {
    folder.run(command + " a.png");
    folder.run(command + " b.png -fit");
    EXPECT_NE(folder.read("a.png"), folder.read("b.png")) << command;
    if (!command.starts_with("bake")) {
      EXPECT_THAT(folder.refusal(command + " c.tiff -fit"),
                  testing::HasSubstr("tiff holds floats"));
    }
  }
}

}  // namespace
}  // namespace isoglyph::test
