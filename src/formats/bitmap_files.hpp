#pragma once

#include <string>
#include <vector>

#include "isoglyph/scene.hpp"

namespace isoglyph {

bool is_opaque(const Bitmap& bitmap);

/// In pieces to be written one after another.
std::vector<std::string> encode_png(const Bitmap& bitmap);
/// In one piece.
std::string png_of(const Bitmap& bitmap);
/// Over white.
std::string encode_jpeg(const Bitmap& bitmap, int quality);
/// Records the resolution, to the nearest whole number, in a file that `encode_jpeg` made.
void set_jpeg_dpi(std::string& jpeg, double dpi);

}  // namespace isoglyph
