#pragma once

#include <cstdint>
#include <string>

#include "image/image.hpp"

namespace isoglyph {

/// From RGBA with its top row first; alpha is dropped. Colour keeps its full resolution, since
/// halving it smears small letters.
std::string encode_jpeg(ImageView<const std::uint8_t> image, int quality);

}  // namespace isoglyph
