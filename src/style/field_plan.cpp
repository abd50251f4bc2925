#include "style/field_plan.hpp"

#include <algorithm>
#include <cmath>

namespace isoglyph {
namespace {

/// With this reach, one step of the first field's bytes is about a sixteenth of a pixel.
constexpr double kNearReachPixels = 12;
constexpr double kNearReachEm = 0.3;
/// Enough for a whole pixel of antialiasing on text that a matrix shrinks to 8 pixels.
constexpr double kMarginEm = 0.0625;

int texels_per_em_for(double pixels_per_em) {
  if (pixels_per_em <= 28) return 32;
  if (pixels_per_em <= 72) return 48;
  return pixels_per_em <= 200 ? 96 : 192;
}

/// Rounds up to 2, 3, 4, 6, 8, 12 and so on, so that an animated width needs few fields.
int on_ladder(double texels) {
  int rung = 2;
  while (rung < texels - 1e-6) rung = rung % 3 == 0 ? rung / 3 * 4 : rung / 2 * 3;
  return rung;
}

double slope_step_em(const Style& style, double texels_per_em) {
  // Over a shorter step, the rounding of the texels shows as grain.
  return reads_slopes(style) ? std::max(0.75 / texels_per_em, 0.01) : 0;
}

}  // namespace

FieldPlan plan_fields(const Style& style, Reach reach, double pixels_per_em, double letter_em) {
  // A wide effect round small letters must not make a vast field.
  letter_em =
      letter_em == 1
          ? 1
          : std::max({letter_em, reach.outer() / 2, reach.inner, style.shadow.softness / 2, 1e-3});
  // From here until the plan is scaled back, lengths are in units of `letter_em`.
  reach = reach.divided(letter_em);
  pixels_per_em *= letter_em;
  const int size = texels_per_em_for(pixels_per_em);
  FieldPlan plan{.slope_step_em = slope_step_em(style, size)};
  plan.margin_em =
      std::clamp(0.6 * style.antialias / pixels_per_em, std::min(kMarginEm, 4.0 / size), 0.5);

  const double budget =
      std::max(std::min(kNearReachPixels / pixels_per_em, kNearReachEm), 2 * plan.padded(0));
  const double all = plan.padded(reach.outer());
  const double hard = plan.padded(reach.hard) / FieldPlan::kOwnShare;
  const bool has_mitres = reach.mitred > 0;
  const double nearest = all <= budget ? all : std::clamp(hard, 2 * plan.padded(0), budget);
  plan.fields[0] = {size, on_ladder(std::max(nearest * size, 4.0)), 0, has_mitres};
  const auto held = [&] { return -plan.fields.at(plan.count - 1).range_em().outer; };
  if (all > held() + 1e-9 && hard > held() + 1e-9) {
    const double outer = std::min(hard, all);
    const int texels = outer <= kNearReachEm ? size : std::clamp(size / 2, 24, 64);
    const bool is_mitred = has_mitres && plan.padded(reach.mitred) > FieldPlan::kOwnShare * held();
    const FieldSpec field{texels, on_ladder(outer * texels), 0, is_mitred, !is_mitred};
    plan.fields.at(plan.count++) = field;
  }
  if (all > held() + 1e-9) {
    const int texels = std::clamp(size / 4, 16, 32);
    plan.fields.at(plan.count++) = {texels, on_ladder(all * texels), 0, false, true};
  }
  std::ranges::transform(plan.fields, plan.ranges_em.begin(), &FieldSpec::range_em);
  for (std::size_t level = 0; level < plan.count; ++level) {
    const bool holds_shadow = has_shadow(style) && plan.level_for(reach.shadow) == level;
    FieldSpec& field = plan.fields.at(level);
    field.inner_texels = on_ladder(
        plan.padded(reach.inner + (holds_shadow ? style.shadow.softness / 2 / letter_em : 0)) *
        field.texels_per_em);
    plan.ranges_em.at(level) = field.range_em();
  }
  for (Range& range : plan.ranges_em) range = range.scaled(letter_em);
  plan.margin_em *= letter_em;
  plan.slope_step_em *= letter_em;
  plan.letter_em = letter_em;
  return plan;
}

double usable_reach_em(const Style& style, Range range_texels, double texels_per_em,
                       double pixels_per_em) {
  // Interpolation distorts the distance within this many texels of the range's end.
  constexpr double kBentTexels = 0.75;
  const double outer = -range_texels.outer / texels_per_em;
  return outer - std::min((0.5 * style.antialias / pixels_per_em) + (kBentTexels / texels_per_em),
                          outer / 2);
}

FieldPlan plan_for_range(const Style& style, const Reach& reach, Range range_em) {
  return {.ranges_em = {range_em, range_em, range_em},
          .margin_em = std::max(
              std::min(-range_em.outer - reach.outer(), range_em.inner + style.thickness), 1e-6),
          .slope_step_em = slope_step_em(style, 48)};
}

AtlasNeeds atlas_needs(const Style& style, std::optional<double> texels_per_em) {
  const Reach reach = reach_of(style);
  const bool is_radial =
      has_halo(style) || has_map_halo(style) || has_glow(style) || has_shadow(style) ||
      reads_slopes(style) || !style.ramp.empty() ||
      std::ranges::count(style.outlines, Style::Join::round, &Style::Outline::join) > 0;
  const double size = texels_per_em.value_or(std::min(texels_per_em_for(style.size), 96));
  const double margin = std::max(2 / size, (0.5 * style.antialias / style.size) + (1 / size)) +
                        slope_step_em(style, size);
  return {is_radial ? FieldType::mtsdf : FieldType::msdf, size,
          2 * std::ceil(((std::max(reach.outer(), reach.inner) + margin) * size) - 1e-6),
          reach.mitred > 0 ? 2.0 : 1.0};
}

}  // namespace isoglyph
