#pragma once

#include "base/json_reader.hpp"
#include "isoglyph/placement.hpp"

namespace isoglyph {

/// For either, null is none.
std::optional<TextPath> read_path(const JsonValue& value);
std::optional<TextWarp> read_warp(const JsonValue& value);

}  // namespace isoglyph
