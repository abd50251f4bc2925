#include "atlas/single_field.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace isoglyph {

GlyphBox box_for_one_field(const Shape& shape, const FieldOptions& options,
                           double texels_per_unit) {
  const Range range = is_mask(options.type) ? kMaskRangeTexels : options.range_texels;
  const BoxOptions box{.range = {{range.outer - 1, range.inner + 1}},
                       .miter_limit = is_mitered(options.type) ? options.miter_limit : 0};
  const Bounds<Design> padded = padded_bounds(shape, tight_bounds(shape), box, texels_per_unit, 1);
  if (!(std::max(padded.width(), padded.height()) * texels_per_unit <= kMaxFieldSide - 2)) {
    fail(
        ErrorCode::over_limit,
        "the texture would be {:.0f} x {:.0f} texels, over the limit of {} a side; make it smaller",
        padded.width() * texels_per_unit, padded.height() * texels_per_unit, kMaxFieldSide);
  }
  return {tight_side(padded.left, padded.right, texels_per_unit, true),
          tight_side(padded.bottom, padded.top, texels_per_unit, true)};
}

}  // namespace isoglyph
