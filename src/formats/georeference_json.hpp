#pragma once

#include <optional>

#include "formats/json_reader.hpp"
#include "isoglyph/scene.hpp"

namespace isoglyph {

/// Reads the `georeference` of a scene's JSON. Empty if the scene has none.
std::optional<Scene::Georeference> read_georeference(const JsonValue& scene);

}  // namespace isoglyph
