#pragma once

#include <cstdint>

#include "field/field.hpp"

namespace isoglyph {

/// The field stretched over a picture, white inside, with edges one pixel soft. `range_texels`
/// is in the field's own texels. With `each_channel` they are drawn apart, not by their median.
template <class T>
Image<std::uint8_t> render_field(ImageView<const T> field, Range range_texels, int width,
                                 int height, bool each_channel);

}  // namespace isoglyph
