#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "image/image.hpp"

namespace isoglyph {

/// A picture that is read or drawn may be this wide or high, and have this many pixels.
inline constexpr int kMaxPictureSide = 32768;
inline constexpr std::int64_t kMaxPicturePixels = std::int64_t{1} << 29U;

/// Fails, naming `what`, if that is past the limits.
void require_drawable_size(const std::string& what, double width, double height);

/// A PNG or a JPEG as RGBA, with straight alpha and no colour management.
Image<std::uint8_t> read_picture(const std::filesystem::path& path);

}  // namespace isoglyph
