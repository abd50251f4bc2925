#pragma once

#include <cstdint>
#include <span>

#include "atlas/atlas.hpp"
#include "image/image.hpp"

namespace isoglyph {

/// Sample text at several sizes, dark on light, drawn from the texels as a plain shader would.
template <class T>
Image<std::uint8_t> draw_preview(const Atlas& atlas, std::span<const Image<T>> pages);

}  // namespace isoglyph
