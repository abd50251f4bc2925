#pragma once

#include "formats/json_reader.hpp"
#include "isoglyph/label.hpp"

namespace isoglyph {

/// For either, null is none.
std::optional<TextPath> read_path(const JsonValue& value);
std::vector<Curve::Point> read_leader(const JsonValue& value);
std::optional<TextWarp> read_warp(const JsonValue& value);

/// Sets those of a label's keys that differ between the two: all that its handles can change.
void write_placement(const Label& before, const Label& after, nlohmann::json& keys);

}  // namespace isoglyph
