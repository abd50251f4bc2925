#include <cmath>
#include <cstring>

#include <gtest/gtest.h>

#include "field/decode.hpp"
#include "support/fonts.hpp"
#include "support/sampled_field.hpp"

namespace isoglyph::test {
namespace {

/// The largest difference from the reference at any texel of a float field, in texels.
double worst_texel_error(const SampledField& frame, const Reference& truth, FieldOptions options) {
  Image<float> image(frame.image.view().width, frame.image.view().height,
                     channel_count(options.type));
  FieldScratch scratch;
  generate_field(frame.shape, frame.projection, options, image.view(), scratch);
  const ImageView<const float> floats = image.view();
  const Range range = options.range_texels;
  double worst = 0;
  frame.for_each_point(1, [&](Point<Texel> p) {
    const Point<Texel> at{p.x * options.pitch_texels.x, p.y * options.pitch_texels.y};
    const double right = is_mitered(options.type) ? truth.mitered_distance(at) : truth.distance(at);
    // Far from the shape, what counts is the error in direction.
    const double allowance = std::max(1.0, std::abs(right));
    worst = std::max(worst, std::abs(distance_at(floats, range, p) - right) / allowance);
    if (options.type != FieldType::mtsdf) return;
    const double alpha = range.outer + (interpolate(floats, p)[3] * range.width());
    worst = std::max(worst, std::abs(alpha - truth.distance(at)));
  });
  return worst;
}

TEST(Field, FloatsMatchTheReferenceEverywhereOnEveryTarget) {
  for (const char* name : {kDejaVu, kGaramond}) {
    const Font font = open_font(name);
    for (const char32_t character : {U'g', U'K'}) {
      const SampledField frame =
          sample({outline_of(font, character)}, scale_for(font, 30), with_range(4), {0.3, 0.1});
      const Reference truth = frame.reference();
      for_each_vector_target([&] {
        EXPECT_LT(worst_texel_error(frame, truth, with_range(4, FieldType::sdf)), 0.01) << name;
        for (const FieldType type : {FieldType::psdf, FieldType::msdf, FieldType::mtsdf}) {
          EXPECT_LT(worst_texel_error(frame, truth, with_range(4, type)), 0.03)
              << name << name_of(type);
        }
      });
    }
  }
}

TEST(Field, BytesMatchTheReferenceOnEveryTarget) {
  const Font font = open_font(kRoboto);
  for (const double range : {1.0, 4.0, 24.0}) {
    for (const FieldType type : {FieldType::psdf, FieldType::msdf}) {
      for_each_vector_target([&] {
        const SampledField field =
            sample({outline_of(font, 'R')}, scale_for(font, 40), with_range(range, type));
        EXPECT_LT(worst_level_error(field, 1), 0.012 + (range / 255)) << range << name_of(type);
      });
    }
  }
}

TEST(Field, IsTheSameInEveryBandOfALargeImage) {
  const Font font = open_font(kDejaVu);
  const SampledField frame = sample({outline_of(font, 'Z')}, scale_for(font, 400), with_range(40));
  EXPECT_LT(worst_level_error(frame, 1), 0.1);
  EXPECT_LT(worst_texel_error(frame, frame.reference(), with_range(40, FieldType::mtsdf)), 0.01);
}

TEST(Field, MeasuresStretchedSamplesInUnstretchedUnits) {
  const SampledField frame = sample({path("M0 0 L20 3 Q9 9 7 20Z")}, 1, with_range(4));
  FieldOptions options = with_range(4, FieldType::mtsdf);
  options.pitch_texels = {0.4, 1};
  EXPECT_LT(worst_texel_error(frame, frame.reference(), options), 0.03);
}

TEST(Field, RoundsToTheNearestByteWithTiesDown) {
  for_each_vector_target([] {
    Image<std::uint8_t> image(4, 4, 1);
    FieldScratch scratch;
    generate_field({path("M0 0V2H3V0Z")}, {}, with_range(4, FieldType::sdf), image.view(), scratch);
    const std::array<std::uint8_t, 16> expected = {0x9F, 0x9F, 0x9F, 0x60, 0x9F, 0x9F, 0x9F, 0x60,
                                                   0x60, 0x60, 0x60, 0x52, 0x20, 0x20, 0x20, 0x1B};
    EXPECT_EQ(std::memcmp(image.view().first_row, expected.data(), expected.size()), 0);
    generate_field({path("M1.5 -9V9H9V-9Z")}, {}, with_range(4, FieldType::sdf), image.view(),
                   scratch);
    EXPECT_EQ(*image.view().pixel(1, 1), 127);
  });
}

TEST(Field, MasksAreTheFillAndARampOfOneTexel) {
  const Shape shape{path("M0 0 L20 3 Q9 9 7 20Z")};
  for_each_vector_target([&] {
    const SampledField hard = sample(shape, 1, with_range(9, FieldType::hardmask), {0.2, 0.1});
    const SampledField soft = sample(shape, 1, with_range(9, FieldType::softmask), {0.2, 0.1});
    const Reference truth = hard.reference();
    hard.for_each_point(1, [&](Point<Texel> p) {
      const double distance = truth.distance(p);
      EXPECT_NEAR(soft.at(p), std::clamp(distance, -0.5, 0.5), 0.012);
      if (std::abs(distance) < 0.01) return;
      EXPECT_EQ(hard.at(p), std::copysign(0.5, distance));
    });
  });
}

TEST(Field, KeepsCornersSharpBetweenTexels) {
  const Shape star{path("M0 0 L9 3 L17 -1 L13 8 L18 16 L9 12 L1 17 L4 8Z")};
  for_each_vector_target(
      [&] { EXPECT_LT(worst_fill_error(sample(star, 1, with_range(6), {0.3, 0.2}), 8), 0.03); });
  EXPECT_GT(worst_fill_error(sample(star, 1, with_range(6, FieldType::sdf), {0.3, 0.2}), 8), 0.15);
}

TEST(Field, KeepsAStrokeThinnerThanATexel) {
  const SampledField ring = sample(
      {path("M0 9A9 9 0 0 1 18 9A9 9 0 0 1 0 9M.6 9A8.4 8.4 0 0 0 17.4 9A8.4 8.4 0 0 0 .6 9")}, 1,
      with_range(4));
  EXPECT_LT(worst_fill_error(ring, 8), 0.1);
}

TEST(Field, CorrectionRemovesSpecksOnEveryTarget) {
  const Font font = open_font(kNotoCjk);
  const Shape shape{outline_of(font, U'藏')};
  FieldOptions uncorrected = with_range(4);
  uncorrected.correct_errors = false;
  EXPECT_GT(worst_fill_error(sample(shape, scale_for(font, 32), uncorrected)), 0.5);
  for_each_vector_target(
      [&] { EXPECT_LT(worst_fill_error(sample(shape, scale_for(font, 32), with_range(4))), 0.5); });
}

TEST(Field, CorrectsADrawingOfThousandsOfLinesAsItDoesOneGlyph) {
  const Font font = open_font(kNotoCjk);
  Shape shape;
  for (const double x : {0, 1000, 2000, 3000}) {
    for (const double y : {0, 1000, 2000}) {
      for (Point<Design>& p : shape.emplace_back(outline_of(font, U'藏')).points)
        p = p + Vec2{x, y};
    }
  }
  const SampledField one = sample({shape.front()}, scale_for(font, 32), with_range(4));
  for_each_vector_target([&] {
    const SampledField all = sample(shape, scale_for(font, 32), with_range(4));
    int wrong = 0;
    one.for_each_point(4, [&](Point<Texel> p) {
      const double right = one.at(p);
      const double value = all.at(Point<Texel>{p.x + 64, p.y + 32});
      const bool is_its_own = std::max(p.x, p.y) < 31 && std::min(p.x, p.y) > 3;
      wrong += is_its_own && std::abs(right) > 0.3 && (right > 0) != (value > 0) ? 1 : 0;
    });
    EXPECT_EQ(wrong, 0);
  });
}

TEST(Field, AnEmptyShapeIsOutsideEverywhere) {
  for (const FieldType type :
       {FieldType::hardmask, FieldType::sdf, FieldType::psdf, FieldType::mtsdf}) {
    Image<std::uint8_t> image(9, 1, channel_count(type));
    std::ranges::fill(image.view().row(0), 1);
    FieldScratch scratch;
    generate_field({}, {}, with_range(4, type), image.view(), scratch);
    EXPECT_EQ(std::ranges::max(image.view().row(0)), 0);
  }
}

TEST(Field, DoesNotDependOnWhatTheScratchHeld) {
  const Font font = open_font(kInter);
  const SampledField fresh =
      sample({outline_of(font, '&')}, scale_for(font, 32), with_range(4, FieldType::mtsdf));
  const ImageView<const std::uint8_t> expected = fresh.image.view();
  Image<std::uint8_t> again(expected.width, expected.height, 4);
  FieldScratch scratch{std::vector<float>(100'000, std::nanf(""))};
  generate_field(fresh.shape, fresh.projection, fresh.options, again.view(), scratch);
  for (int y = 0; y < expected.height; ++y) {
    EXPECT_TRUE(std::ranges::equal(again.view().row(y), expected.row(y)));
  }
}

}  // namespace
}  // namespace isoglyph::test
