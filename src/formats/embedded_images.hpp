#pragma once

#include <string>
#include <vector>

#include "scene/background.hpp"

// A layer's image inside an SVG or a PDF.

namespace isoglyph {

/// For a JPEG that has to be written again. Without loss it would be many times as large.
inline constexpr int kRewrittenJpegQuality = 95;

/// The reader must be at its first row.
Bitmap read_bitmap(PictureReader& reader);

/// Some rows of an image. Strips overlap, so that no seam shows at any scale.
struct ImageStrip {
  std::string file;  ///< A PNG or a JPEG.
  int top = 0;
  int bottom = 0;
};

/// From the top down, with the pixels that we draw and no metadata that would change them. Most
/// images are one strip, which is their own file.
std::vector<ImageStrip> strips_for_svg(const FlatLayer& layer, const Host& host);

}  // namespace isoglyph
