#pragma once

#include <cmath>
#include <string_view>

#include "base/error.hpp"
#include "base/text.hpp"
#include "isoglyph/field_type.hpp"

// Checks of the values that callers put in requests.

namespace isoglyph {

inline void require_positive(std::string_view what, double value) {
  constexpr double kLeast = 1e-9;
  constexpr double kMost = 1e9;
  if (std::isnan(value) || value < kLeast || value > kMost)
    fail("{} must be from {:g} to {:g}, not {:g}", what, kLeast, kMost, value);
}

inline void require_character(char32_t c) {
  if (c > kLastCodePoint) fail("0x{:X} is past Unicode's last character", std::uint32_t{c});
}

inline void require_field_type(FieldType type) {
  if (type > FieldType::mtsdf) fail("there is no such type of field");
}

}  // namespace isoglyph
