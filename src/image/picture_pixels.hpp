#pragma once

#include "image/picture.hpp"

// The two steps of `picture_in_box`, which colour glyphs take apart.

namespace isoglyph {

/// Enough for a glyph of 8 square em at 2048 pixels per em.
inline constexpr double kMaxInlinePicturePixels = 1U << 25U;

/// Transparent pixels that cover `box`, with one more all round. The bottom left corner of `box` is
/// the corner of a pixel.
Picture blank_picture(const Bounds<Em>& box, double pixels_per_em);

/// Replaces the pixels under `box` by `image`, which is RGBA with straight alpha. Shrinking
/// averages over each pixel's area, and enlarging interpolates linearly.
void stretch_image(ImageView<const std::uint8_t> image, const Bounds<Em>& box, Picture& picture);

}  // namespace isoglyph
