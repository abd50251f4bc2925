#pragma once

#include "place/placer.hpp"

namespace isoglyph::placing {

/// The JSON of a placed label, for a scene in `folder`: the keys in which the label differs from
/// its style, and its stamp.
nlohmann::json keys_of(const PlacementResult::Named& named, const Style& style,
                       const std::filesystem::path& folder);

}  // namespace isoglyph::placing
