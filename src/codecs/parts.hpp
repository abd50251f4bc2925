#pragma once

#include "codecs/codecs.hpp"

// The members of `Codecs`, inside the module.

namespace isoglyph::codecs {

PictureRows open_webp(const std::string& name, std::string_view bytes);
std::string webp_chunk(std::string_view bytes, const char* type);
PictureRows open_tiff(const std::string& name, std::string bytes);
PictureMetadata tiff_metadata(std::string_view bytes);
ToSrgb conversion_to_srgb(const PictureMetadata& metadata);

}  // namespace isoglyph::codecs
