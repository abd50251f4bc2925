#include "atlas/glyph_box.hpp"

#include <algorithm>
#include <cmath>

namespace isoglyph {
namespace {

/// Absurd sizes saturate, and are refused by whoever tries to place the box.
int to_count(double texels) {
  constexpr double kAbsurd = 1 << 24;
  return static_cast<int>(texels < kAbsurd ? std::max(texels, 0.0) : kAbsurd);
}

BoxSide aligned_side(double from, double to, double texels_per_unit) {
  const double start = std::floor((texels_per_unit * from) - 0.5);
  return {start, to_count(std::ceil((texels_per_unit * to) + 0.5) - start)};
}

}  // namespace

Bounds<Design> padded_bounds(const Shape& shape, Bounds<Design> bounds, const BoxOptions& options,
                             double texels_per_em, double ems_per_unit) {
  const double border = -options.range.in_ems(texels_per_em).outer / ems_per_unit;
  bounds = bounds.grown(border);
  if (options.miter_limit > 1) {
    for (const Outline& outline : shape) {
      bounds.include(miter_tips(outline, border, options.miter_limit));
    }
  }
  const Padding inner = options.inner_padding.in_ems(texels_per_em);
  const Padding outer = options.outer_padding.in_ems(texels_per_em);
  return {bounds.left - ((inner.left + outer.left) / ems_per_unit),
          bounds.bottom - ((inner.bottom + outer.bottom) / ems_per_unit),
          bounds.right + ((inner.right + outer.right) / ems_per_unit),
          bounds.top + ((inner.top + outer.top) / ems_per_unit)};
}

BoxSide tight_side(double from, double to, double texels_per_unit, bool aligned) {
  if (aligned) return aligned_side(from, to, texels_per_unit);
  const int texels = to_count(std::ceil(texels_per_unit * (to - from)) + 1);
  return centered_side(from, to, texels_per_unit, false, texels);
}

BoxSide centered_side(double from, double to, double texels_per_unit, bool aligned, int texels) {
  if (!aligned) return {((texels_per_unit * (from + to)) - texels) / 2, texels};
  const BoxSide tight = aligned_side(from, to, texels_per_unit);
  const int margin = (texels - tight.texels) / 2;
  return {tight.start - margin, texels};
}

}  // namespace isoglyph
