#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "image/image.hpp"

namespace isoglyph {

/// From RGBA with its top row first; alpha is dropped. Colour keeps its full resolution, since
/// halving it smears small letters.
std::string encode_jpeg(ImageView<const std::uint8_t> image, int quality);

/// The width and the height. `name` is for messages.
std::pair<int, int> read_jpeg_size(const std::string& name, std::string_view bytes);
/// Into RGB of that size, or for a CMYK file into its four channels, with the top row first and no
/// padding.
void decode_jpeg(const std::string& name, std::string_view bytes, ImageView<std::uint8_t> image);

}  // namespace isoglyph
