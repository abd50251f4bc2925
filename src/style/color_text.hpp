#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>

#include "isoglyph/style.hpp"

namespace isoglyph {

/// As `parse_color`, but gives nothing for a text that is no colour.
std::optional<Color> find_color(std::string_view css);

/// "#rrggbb", with no alpha.
inline std::string to_hex(const Color& color) {
  const auto level = [](double part) { return std::lround(255 * std::clamp(part, 0.0, 1.0)); };
  return fmt::format("#{:02x}{:02x}{:02x}", level(color.red), level(color.green),
                     level(color.blue));
}

}  // namespace isoglyph
