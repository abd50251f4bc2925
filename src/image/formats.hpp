#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "image/image.hpp"

// The image files of msdfgen and msdf-atlas-gen. docs/image-formats.md gives their layouts.

namespace isoglyph {

enum class ImageFormat : std::uint8_t {
  png,
  bmp,
  rgba,
  text,
  bin,
  tiff,  ///< This and the rest hold floats.
  fl32,
  textfloat,
  binfloat,
  binfloatbe,
};

/// Each with its aliases.
inline constexpr std::array<std::string_view, 10> kImageFormatNames = {"png",
                                                                       "bmp",
                                                                       "rgba",
                                                                       "text|txt",
                                                                       "bin|binary",
                                                                       "tiff|tif",
                                                                       "fl32",
                                                                       "textfloat|txtfloat",
                                                                       "binfloat|binfloatle",
                                                                       "binfloatbe"};

constexpr bool holds_floats(ImageFormat format) { return format >= ImageFormat::tiff; }
constexpr std::string_view name_of(ImageFormat format) {
  const std::string_view names = kImageFormatNames.at(static_cast<std::size_t>(format));
  return names.substr(0, names.find('|'));
}

/// With its dot.
std::string extension_of(ImageFormat format);
std::optional<ImageFormat> format_of_file(const std::filesystem::path& path);

/// For the formats that have no header.
struct RawOptions {
  bool top_row_first = false;
  int float_digits = 9;
};

/// A file's bytes, in pieces to be written one after another.
std::vector<std::string> encode_image(ImageView<const std::uint8_t> image, ImageFormat format,
                                      RawOptions raw = {});
std::vector<std::string> encode_image(ImageView<const float> image, ImageFormat format,
                                      RawOptions raw = {});

/// One channel is repeated as grey, and a missing alpha is 255.
Image<std::uint8_t> to_rgba(ImageView<const std::uint8_t> image);

}  // namespace isoglyph
