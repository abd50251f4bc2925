#include <cmath>

#include <gmock/gmock.h>

#include "support/fonts.hpp"
#include "support/program.hpp"
#include "support/sampled_field.hpp"

namespace isoglyph::test {
namespace {

/// The mean, in texels, along an outline that has no overlaps.
double edge_error(const SampledField& field) {
  double sum = 0;
  double whole_length = 0;
  for_each_contour(field.shape.front(), [&](std::span<const Segment> contour) {
    for (const Segment& segment : contour) {
      for (int i = 0; i < 100; ++i) {
        const double step =
            length(point_at(segment, (i + 1) / 100.0) - point_at(segment, i / 100.0));
        sum += step * std::abs(field.at(point_at(segment, (i + 0.5) / 100)));
        whole_length += step;
      }
    }
  });
  return sum / whole_length;
}

/// The same of a style's outline that is one texel wide.
double outline_error(const SampledField& field) {
  const Reference truth = field.reference();
  double sum = 0;
  int count = 0;
  field.for_each_point(3, [&](Point<Texel> p) {
    if (std::abs(field.at(p) + 1) > 0.5) return;
    const double right =
        is_mitered(field.options.type) ? truth.mitered_distance(p) : truth.distance(p);
    if (std::abs(right + 1) > 0.06) return;
    sum += std::abs(field.at(p) - right);
    ++count;
  });
  return sum / count;
}

SampledField glyph_field(const char* name, char32_t character, FieldOptions options, bool fitted,
                         double texels_per_em = 24) {
  const Font font = open_font(name);
  options.fits_edge = fitted;
  return sample({outline_of(font, character)}, texels_per_em / font.metrics().units_per_em, options,
                {0.3, 0.1});
}

// At the size of the figures in docs/performance.md.
TEST(Fitting, HalvesTheErrorOfTheEdgeAndLeavesOutlinesWhole) {
  for (const FieldOptions& options :
       {with_range(4), with_range(4, FieldType::sdf), FieldOptions{.range_texels = {-5, 2}},
        with_range(-4, FieldType::mtsdf)}) {
    for (const auto& [name, character] : {std::pair(kGaramond, U'g'), std::pair(kDejaVu, U'@')}) {
      const SampledField sampled = glyph_field(name, character, options, false, 48);
      const SampledField fitted = glyph_field(name, character, options, true, 48);
      EXPECT_LT(edge_error(fitted), 0.5 * edge_error(sampled))
          << name << options.range_texels.outer;
      EXPECT_LT(outline_error(fitted), outline_error(sampled) + 0.02)
          << name << options.range_texels.outer;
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

TEST(Fitting, DoesNotRunANotchOnIntoItsStroke) {
  // Under the top bar are two notches, a texel long at most, whose sides meet at 10 degrees.
  const Font font = open_font(kNotoCjk);
  const Outline outline = outline_of(font, U'啇');
  const double scale = 48.0 / font.metrics().units_per_em;
  const double to_baseline = std::fmod(tight_bounds(outline).bottom * scale, 1.0);
  FieldOptions options = with_range(4);
  options.fits_edge = true;
  for (int step = 0; step < 4; ++step) {
    const SampledField field = sample({outline}, scale, options, {step / 8.0, to_baseline});
    EXPECT_LT(worst_fill_error(field, 16), 0.3) << step;
  }
}

TEST(Fitting, IsNotSwayedByLinesThatAreOffTheField) {
  const auto fitted = [](const char* data) {
    Image<std::uint8_t> image(24, 24, 1);
    FieldOptions options = with_range(4, FieldType::sdf);
    options.fits_edge = true;
    FieldScratch scratch;
    generate_field({path(data)}, {}, options, image.view(), scratch);
    return std::vector(image.view().first_row, image.view().pixel(0, 23));
  };
  EXPECT_EQ(fitted("M4 4 Q12 30 20 4Z M-200 90 H300 V91 H-200Z M70 -99 V99 H71Z"),
            fitted("M4 4 Q12 30 20 4Z"));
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
