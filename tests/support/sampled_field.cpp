#include "support/sampled_field.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "field/decode.hpp"

namespace isoglyph::test {

double SampledField::at(Point<Texel> p) const {
  return distance_at(image.view(), is_mask(options.type) ? kMaskRangeTexels : options.range_texels,
                     p);
}

void SampledField::for_each_point(int per_texel,
                                  const std::function<void(Point<Texel>)>& visit) const {
  for (int y = 0; y <= (image.view().height - 1) * per_texel; ++y) {
    for (int x = 0; x <= (image.view().width - 1) * per_texel; ++x) {
      visit(
          {0.5 + (static_cast<double>(x) / per_texel), 0.5 + (static_cast<double>(y) / per_texel)});
    }
  }
}

SampledField sample(Shape shape, double texels_per_unit, FieldOptions options, Vec2 shift_texels) {
  const Bounds<Design> bounds = tight_bounds(shape);
  const double margin = std::ceil(std::abs(options.range_texels.outer)) + 1;
  const Projection projection{texels_per_unit,
                              Point<Texel>{margin - (bounds.left * texels_per_unit),
                                           margin - (bounds.bottom * texels_per_unit)} +
                                  shift_texels};
  const auto side = [&](double units) {
    return static_cast<int>((units * texels_per_unit) + (2 * margin)) + 2;
  };
  Image<std::uint8_t> image(side(bounds.width()), side(bounds.height()),
                            channel_count(options.type));
  FieldScratch scratch;
  generate_field(shape, projection, options, image.view(), scratch);
  return {std::move(shape), projection, options, std::move(image)};
}

double worst_fill_error(const SampledField& field, int per_texel) {
  const Reference truth = field.reference();
  double worst = 0;
  field.for_each_point(per_texel, [&](Point<Texel> p) {
    if ((field.at(p) > 0) != truth.inside(p)) worst = std::max(worst, std::abs(truth.distance(p)));
  });
  return worst;
}

double worst_level_error(const SampledField& field, int per_texel) {
  const Reference truth = field.reference();
  const Range range = field.options.range_texels;
  double worst = 0;
  field.for_each_point(per_texel, [&](Point<Texel> p) {
    const double right = std::clamp(truth.mitered_distance(p), range.outer, range.inner);
    worst = std::max(worst, std::abs(field.at(p) - right));
  });
  return worst;
}

void for_each_vector_target(const std::function<void()>& test) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(hwy::TargetName(target));
    EXPECT_EQ(vector_target_name(), hwy::TargetName(target));
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace isoglyph::test
