#pragma once

#include <cstdint>

#include "geometry/outline.hpp"
#include "image/image.hpp"

namespace isoglyph {

/// Pixels that stand in a line of text, as a colour glyph or an icon does.
struct Picture {
  Image<std::uint8_t> pixels;  ///< Premultiplied RGBA, with the bottom row first.
  Point<Em> origin;            ///< The bottom left corner of the pixels.
  double pixels_per_em = 1;
};

/// Resamples `image`, which has straight alpha, to fill `box`, and adds a transparent border.
Picture picture_in_box(ImageView<const std::uint8_t> image, const Bounds<Em>& box,
                       double pixels_per_em);

/// The outline of the pixels that are at least half opaque, in em. Empty if there are none.
Shape trace_silhouette(const Picture& picture);

}  // namespace isoglyph
