// Shapes that break other generators.

#include <cmath>

#include <gtest/gtest.h>

#include "field/decode.hpp"
#include "support/fonts.hpp"
#include "support/sampled_field.hpp"

namespace isoglyph::test {
namespace {

/// The largest difference between the alpha of an mtsdf and the true distance.
double worst_alpha_error(const SampledField& field) {
  const Reference truth = field.reference();
  const Range range = field.options.range_texels;
  double worst = 0;
  field.for_each_point(1, [&](Point<Texel> p) {
    const double alpha = range.outer + (interpolate(field.image.view(), p)[3] * range.width());
    worst =
        std::max(worst, std::abs(alpha - std::clamp(truth.distance(p), range.outer, range.inner)));
  });
  return worst;
}

TEST(FieldCases, OverlappingContoursGiveOneSolidShape) {
  const Font inter = open_font(kInter);
  for (const char32_t character : std::u32string_view(U"&QPR<>t4")) {
    SCOPED_TRACE(static_cast<char>(character));
    const SampledField field =
        sample({outline_of(inter, character)}, 32 / inter.metrics().units_per_em,
               with_range(4, FieldType::mtsdf));
    EXPECT_LT(worst_fill_error(field), 0.35);
    EXPECT_LT(worst_alpha_error(field), 0.025) << "a buried edge shows";
  }
}

TEST(FieldCases, TheFillIsNonzeroWhateverTheWinding) {
  for (const char* data :
       {"M0 0 L20 16 V0 L0 16Z", "M10 20 L4 0 L20 13 H0 L16 0Z", "M0 0H8V12H0Z M12 0V12H20V0Z",
        "M0 0H20V20H0Z M5 5V15H15V5Z", "M0 0V20H20V0Z M5 5H15V15H5Z", "M0 0 C40 20 -20 20 20 0Z"}) {
    const SampledField field = sample({path(data)}, 1, with_range(4, FieldType::mtsdf), {0.3, 0.2});
    EXPECT_LT(worst_fill_error(field), 0.3) << data;
    EXPECT_LT(worst_alpha_error(field), 0.025) << data;
  }
}

TEST(FieldCases, ACuspLeavesNoStreak) {
  for (const double shift : {0.0, 0.25, 0.5}) {
    const SampledField field =
        sample({path("M0 0 Q0 10 -8 14 L8 14 Q0 10 0 0 Z")}, 4, with_range(16), {shift, 0});
    for (int step = 0; step <= 8; ++step) {
      const double below_texels = 4 + (step / 2.0);
      EXPECT_LT(field.at(Point<Design>{0, -below_texels / 4}), -(below_texels - 1.5) / 2);
    }
    EXPECT_LT(worst_fill_error(field), 0.3);
  }
}

TEST(FieldCases, ATinyChamferLeavesNoNotchInAnOutline) {
  for (const Vec2 shift : {Vec2{0, 0}, Vec2{0.5, 0.5}, Vec2{0.3, 0.8}}) {
    const SampledField field =
        sample({path("M0 0 H20 V19.9 L19.9 20 H0 Z")}, 1, with_range(6), shift);
    const Reference truth = field.reference();
    field.for_each_point(8, [&](Point<Texel> p) {
      if (truth.distance(p) < -1.85) return;
      EXPECT_GT(field.at(p), -2) << p.x << ", " << p.y;
    });
    EXPECT_LT(worst_level_error(field), 0.4);
  }
}

TEST(FieldCases, ANarrowSlotLeavesNoSpeckAtAnyOffset) {
  for (int step = 0; step < 64; ++step) {
    const Vec2 shift{(step % 8) / 8.0, std::floor(step / 8.0) / 8};
    const SampledField field =
        sample({path("M0 0 H10 V6 H10.4 V0 H16 V20 H0 Z")}, 1, with_range(4), shift);
    EXPECT_LT(worst_fill_error(field, 6), 0.5) << shift.x << ", " << shift.y;
  }
}

TEST(FieldCases, ARoundTipBetweenTwoRowsOfTexelsIsKept) {
  // A serif of the digit is 1.1 texels thick, and no texel is inside its tip.
  const Font font = open_font(kGaramond);
  const Outline outline = outline_of(font, U'⒈');
  const double scale = scale_for(font, 48);
  const double to_baseline = std::fmod(tight_bounds(outline).bottom * scale, 1.0);
  for (int step = 0; step < 8; ++step) {
    const SampledField field = sample({outline}, scale, with_range(4), {step / 8.0, to_baseline});
    EXPECT_LT(worst_fill_error(field, 8), 0.4) << step;
  }
}

TEST(FieldCases, TwoChannelsThatSwapPlacesLeaveNoSpeck) {
  // Between the letter and its tilde, one channel falls by just over a texel while another rises.
  const Font font = open_font(kInter);
  const Outline outline = outline_of(font, U'ṵ');
  const double scale = scale_for(font, 32);
  const double to_baseline = std::fmod(tight_bounds(outline).bottom * scale, 1.0);
  for (int step = 0; step < 16; ++step) {
    const SampledField field = sample({outline}, scale, with_range(4), {step / 16.0, to_baseline});
    EXPECT_LT(worst_fill_error(field, 8), 0.4) << step;
  }
}

TEST(FieldCases, VerticesOnASampleRowOrColumnFlipNothing) {
  for (const char* data :
       {"M2 8.5 Q8 0.5 14 8.5 Q8 16.5 2 8.5 Z", "M8.5 2 Q0.5 8 8.5 14 Q16.5 8 8.5 2 Z"}) {
    for (const double shift : {0.0, 1e-9, -1e-9}) {
      const Projection projection{1, {shift, shift}};
      SampledField field{{path(data)}, projection, with_range(4), Image<std::uint8_t>(16, 16, 3)};
      FieldScratch scratch;
      generate_field(field.shape, projection, field.options, field.image.view(), scratch);
      EXPECT_LT(worst_level_error(field, 1), 0.03) << data << shift;
    }
  }
}

TEST(FieldCases, SegmentsOfNoLengthChangeNothing) {
  const SampledField odd = sample({path("M0 0 L10 0 L10 0 Q10 0 10 10 L0 10 Z")}, 1, with_range(4));
  const SampledField plain = sample({path("M0 0 H10 V10 H0 Z")}, 1, with_range(4));
  odd.for_each_point(4, [&](Point<Texel> p) { EXPECT_NEAR(odd.at(p), plain.at(p), 0.02); });
}

TEST(FieldCases, AContourOfOnePointLeavesNoDot) {
  const Outline u = outline_of(open_font(kDejaVu), 'u');
  ASSERT_EQ(std::ranges::count(u.verbs, Verb::move), 2);
  EXPECT_LT(worst_alpha_error(sample({u}, 32.0 / 2048, with_range(12, FieldType::mtsdf))), 0.04);
}

TEST(FieldCases, EveryLevelOfAWideRangeIsFreeOfSpecks) {
  const Outline x = outline_of(open_font(kRoboto), 'x');
  const SampledField field = sample({x}, 188 / tight_bounds(x).height(), with_range(64));
  // A single channel would be up to 0.5 off on ridges, and a byte is 0.25.
  EXPECT_LT(worst_level_error(field, 4), 0.75);
}

TEST(FieldCases, AnAsymmetricRangeIsAsCleanAsASymmetricOne) {
  const Font roboto = open_font(kRoboto);
  for (const char32_t character : std::u32string_view(U"aeWk&")) {
    const Shape shape{outline_of(roboto, character)};
    const SampledField lopsided = sample(shape, 32.0 / 2048, {.range_texels = {-6, 2}});
    const SampledField even = sample(shape, 32.0 / 2048, with_range(8));
    EXPECT_LT(worst_fill_error(lopsided), worst_fill_error(even) + 0.05);
    EXPECT_LT(worst_level_error(lopsided, 2), 0.75);
  }
}

TEST(FieldCases, FillRulesDecideNestedSquares) {
  const auto center = [](FillRule rule) {
    return sample({path("M0 0H20V20H0Z M5 5H15V15H5Z", rule)}, 1, with_range(4))
        .at(Point<Design>{10, 10});
  };
  EXPECT_EQ(center(FillRule::nonzero), 2);
  EXPECT_EQ(center(FillRule::evenodd), -2);
  EXPECT_EQ(center(FillRule::negative), 2);
  EXPECT_EQ(center(FillRule::positive), -2);
}

}  // namespace
}  // namespace isoglyph::test
