#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "image/image.hpp"

namespace isoglyph {

/// A grey, RGB or RGBA PNG with no colour information, in pieces to be written one after another.
/// Strips are compressed in parallel; the bytes do not depend on the number of threads.
std::vector<std::string> encode_png(ImageView<const std::uint8_t> image);

/// Records the resolution in the pieces that `encode_png` gave.
void set_png_dpi(std::vector<std::string>& pieces, double dpi);

/// What a PNG's IDAT chunks would hold: a zlib stream of filtered rows, which PDF can hold too.
std::string png_image_data(ImageView<const std::uint8_t> image);

std::vector<std::uint8_t> joined_bytes(const std::vector<std::string>& pieces);

}  // namespace isoglyph
