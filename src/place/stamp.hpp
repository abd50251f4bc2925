#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace isoglyph::placing {

/// A checksum of a label's or a style's keys, which tells whether anyone has changed them since.
/// Scenes store it, so it must never change.
std::string stamp_of(nlohmann::json keys);
/// Whether placement leaves this label as it is.
bool stays(const nlohmann::json& label);
/// A label that is not pinned goes where the next placement puts it, even if it has been changed.
void set_pinned(nlohmann::json& label, bool is_pinned);

}  // namespace isoglyph::placing
