#pragma once

#include <filesystem>
#include <optional>

#include "geometry/outline.hpp"
#include "image/image.hpp"
#include "isoglyph/host.hpp"

namespace isoglyph {

/// An icon's file. It is 1 em high, and stands on the baseline.
struct IconArt {
  double width = 1;
  Shape shape;                               ///< Of an SVG file.
  std::optional<Image<std::uint8_t>> image;  ///< Of a PNG or a JPEG.
};

IconArt read_icon(const std::filesystem::path& file, const Host& host, const OnWarning& on_warning);

}  // namespace isoglyph
