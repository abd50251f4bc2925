#pragma once

#include "formats/bundle.hpp"
#include "studio/snapshot.hpp"

// The studio's requests that are answered with whole pictures.

namespace isoglyph {

/// The background as `isoglyph render` composes it: whole, or without the layers of each knockout.
nlohmann::json add_maps(const Snapshot& snapshot, const JsonValue& request, Bundle& bundle);

/// The files that `isoglyph render` would write.
nlohmann::json add_export(const Snapshot& snapshot, const JsonValue& request, Bundle& bundle);

/// A small picture of a scene that need not be open, with its unsaved work.
nlohmann::json add_thumbnail(const std::filesystem::path& scene, Bundle& bundle);

}  // namespace isoglyph
