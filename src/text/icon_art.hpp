#pragma once

#include <filesystem>
#include <optional>

#include "geometry/outline.hpp"
#include "image/image.hpp"
#include "isoglyph/host.hpp"

namespace isoglyph {

/// The contents of an icon's file, scaled to be 1 em high, and standing on the baseline.
struct IconArt {
  double width = 1;
  Shape shape;                               ///< Of an SVG file.
  std::optional<Image<std::uint8_t>> image;  ///< Of a PNG or a JPEG.
};

IconArt read_icon(const std::filesystem::path& file, const Host& host, const OnWarning& on_warning);

}  // namespace isoglyph
