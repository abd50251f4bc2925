#include "shape/framing.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace isoglyph {

Frame frame_shape(Bounds<Design> bounds, const FramingOptions& options) {
  Frame frame{options.scale.value_or(Vec2{1, 1}), options.translate};
  const double shift = options.distance_shift * options.range.width();
  const Range range{options.range.outer - shift, options.range.inner - shift};
  if (options.automatic) {
    if (!options.scale && !options.range_in_pixels) bounds = bounds.grown(-range.outer);
    if (!bounds.has_area()) bounds = {0, 0, 1, 1};
    if (!options.scale) {
      const double margin = options.range_in_pixels ? -2 * range.outer : 0;
      const double scale = std::min((options.width - margin) / bounds.width(),
                                    (options.height - margin) / bounds.height());
      if (scale <= 0) {
        fail(
            "the range takes {:g} of {} x {} pixels, which leaves none for the shape; use a "
            "larger size or a smaller range",
            margin, options.width, options.height);
      }
      frame.scale = {scale, scale};
    }
    frame.translate = {((options.width / frame.scale.x) - bounds.left - bounds.right) / 2,
                       ((options.height / frame.scale.y) - bounds.bottom - bounds.top) / 2};
  }
  frame.range_units = options.range_in_pixels ? range.scaled(1 / frame.texels_per_unit()) : range;
  return frame;
}

}  // namespace isoglyph
