#pragma once

#include "place/placer.hpp"

namespace isoglyph::placing {

/// A placed label as a scene in `folder` stores it: the keys in which it differs from its style,
/// and its stamp.
nlohmann::json keys_of(const PlacementResult::Named& named, const Style& style,
                       const std::filesystem::path& folder);

}  // namespace isoglyph::placing
