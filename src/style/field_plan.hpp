#pragma once

#include <array>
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
  bool has_mitres = false;  ///< The field's box has room for mitred corners.
  bool is_radial = false;   ///< All four channels hold the true distance.

  [[nodiscard]] Range range_texels() const { return {-1.0 * outer_texels, 1.0 * inner_texels}; }
  [[nodiscard]] Range range_em() const { return range_texels().divided(texels_per_em); }
};

/// The fields that draw a style, from the inside out. The first field keeps the letters' edge
/// exact. Beyond its range, a second field may serve hard edges, and a coarse field serves soft
/// effects.
struct FieldPlan {
  /// In the last quarter of a field's range, the next one takes over.
  static constexpr double kOwnShare = 0.75;

  std::array<FieldSpec, 3> fields;
  std::array<Range, 3> ranges_em;
  std::size_t count = 1;
  double margin_em = 0;  ///< Past each edge, for antialiasing.
  double slope_step_em = 0;
  double letter_em = 1;  ///< The size of the fields' em, relative to the label's em.

  /// How far a glyph's box must extend for an effect that reaches this far.
  [[nodiscard]] double padded(double reach_em) const {
    return reach_em + margin_em + slope_step_em;
  }
  /// The index of the first field whose range holds this reach.
  [[nodiscard]] std::size_t level_for(double reach_em) const {
    std::size_t level = 0;
    while (level + 1 < count && padded(reach_em) > 1e-9 - (kOwnShare * ranges_em.at(level).outer))
      ++level;
    return level;
  }
};

/// `letter_em` is 1 unless a warp has made the letters larger or smaller.
FieldPlan plan_fields(const Style& style, Reach reach, double pixels_per_em, double letter_em);

/// For an atlas that is already baked. `reach` must be within `usable_reach_em`.
FieldPlan plan_for_range(const Style& style, const Reach& reach, Range range_em);
double usable_reach_em(const Style& style, Range range_texels, double texels_per_em,
                       double pixels_per_em);

/// What one baked atlas needs in order to draw a style.
struct AtlasNeeds {
  FieldType type = FieldType::msdf;
  double texels_per_em = 0;
  double range_texels = 0;  ///< The full width. The range is symmetric, as stock shaders expect.
  double miter_limit = 1;
};
AtlasNeeds atlas_needs(const Style& style, std::optional<double> texels_per_em);

}  // namespace isoglyph
