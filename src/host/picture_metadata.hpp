#pragma once

#include <string_view>

#include "codecs/codecs.hpp"

// These find the metadata with no library, so that a picture that has none loads no module, and a
// photograph is upright in a build that has no module. Whatever is damaged counts as absent.

namespace isoglyph {

/// `exif` starts as a TIFF does, perhaps after the word "Exif".
int orientation_in_exif(std::string_view exif);

/// Each reads from the file's start, and stops at the pixels.
PictureMetadata read_png_metadata(const ByteReader& file);
PictureMetadata read_jpeg_metadata(const ByteReader& file);

}  // namespace isoglyph
