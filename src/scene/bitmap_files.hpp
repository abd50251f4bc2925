#pragma once

#include <string>
#include <vector>

#include "isoglyph/scene.hpp"

namespace isoglyph {

/// In pieces to be written one after another.
std::vector<std::string> encode_png(const Bitmap& bitmap);
/// Over white.
std::string encode_jpeg(const Bitmap& bitmap, int quality);

}  // namespace isoglyph
