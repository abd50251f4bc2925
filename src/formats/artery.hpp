#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "atlas/atlas.hpp"
#include "image/formats.hpp"

namespace isoglyph {

constexpr bool artery_can_hold(ImageFormat format) {
  return format == ImageFormat::png || format == ImageFormat::bin ||
         format == ImageFormat::binfloat;
}

/// An Artery Font file, which holds the images too. `pages` are those, encoded in `format`.
std::string to_artery_font(const Atlas& atlas, std::span<const std::vector<std::string>> pages,
                           ImageFormat format, YOrigin origin, std::size_t max_kerning_pairs);

}  // namespace isoglyph
