#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace isoglyph::placing {

/// A "stamp" is a checksum of the JSON of a generated label or style. If the stored stamp no longer
/// matches, the user has edited that JSON. Scenes store stamps, so the algorithm must not change.
std::string stamp_of(nlohmann::json keys);
/// Whether placement must keep this label unchanged, because the user wrote, edited or pinned it.
bool stays(const nlohmann::json& label);
/// Pins or unpins a label. The next placement may move an unpinned label, even if it was edited.
void set_pinned(nlohmann::json& label, bool is_pinned);

}  // namespace isoglyph::placing
