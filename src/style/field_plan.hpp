#pragma once

#include <cstdint>
#include <optional>

#include "field/field.hpp"
#include "style/reach.hpp"

namespace isoglyph {

/// One of the few kinds of field that the run-time atlas holds, so that styles can share them.
struct FieldSpec {
  int texels_per_em = 32;
  int outer_texels = 4;
  int inner_texels = 4;
  bool has_mitres = false;  ///< Its box has room for them.
  bool is_radial = false;   ///< All four channels hold the true distance.

  [[nodiscard]] Range range_texels() const { return {-1.0 * outer_texels, 1.0 * inner_texels}; }
  [[nodiscard]] Range range_em() const { return range_texels().divided(texels_per_em); }
};

/// The fields that draw a style. The near one keeps the edge exact. If the style reaches further
/// than eight bits can hold exactly, a coarse far one holds the rest.
struct FieldPlan {
  FieldSpec near_field;
  std::optional<FieldSpec> far_field;
  Range near_em;
  double margin_em = 0;  ///< Past each edge, for antialiasing.
  double slope_step_em = 0;

  /// The far field takes over between this distance and the near one's end.
  [[nodiscard]] double near_limit_em() const { return -near_em.outer * (far_field ? 0.75 : 1); }
  /// How far a glyph's box must go for something that reaches this far.
  [[nodiscard]] double padded(double reach_em) const {
    return reach_em + margin_em + slope_step_em;
  }
  [[nodiscard]] bool needs_far_field(double reach_em) const {
    return far_field && padded(reach_em) > near_limit_em() + 1e-9;
  }
};

FieldPlan plan_fields(const Style& style, const Reach& reach, double pixels_per_em);

/// For an atlas that is already baked. `reach` must be within `usable_reach_em`.
FieldPlan plan_for_range(const Style& style, const Reach& reach, Range range_em);
double usable_reach_em(const Style& style, Range range_texels, double texels_per_em,
                       double pixels_per_em);

/// What one baked atlas needs in order to draw a style.
struct AtlasNeeds {
  FieldType type = FieldType::msdf;
  double texels_per_em = 0;
  double range_texels = 0;  ///< Its full width: symmetric, as every stock shader expects.
  double miter_limit = 1;
};
AtlasNeeds atlas_needs(const Style& style, std::optional<double> texels_per_em);

}  // namespace isoglyph
