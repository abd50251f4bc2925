#pragma once

#include <optional>

#include "formats/json_reader.hpp"
#include "geometry/point.hpp"
#include "isoglyph/scene.hpp"

namespace isoglyph {

/// The latitude where Web Mercator's square ends.
inline constexpr double kMercatorEdge = 85.0511287798;
inline constexpr double kWebMercatorRadiusMetres = 6378137;

/// Of a map with these edges in degrees, which is drawn in Web Mercator or else evenly.
Scene::Georeference georeference_of_degrees(const Bounds<Design>& degrees, bool is_mercator);

/// Reads the `georeference` of a scene's JSON. A scene with no such key has the georeference that
/// follows from its `place`, if any does.
std::optional<Scene::Georeference> read_georeference(const JsonValue& scene);

/// Sets the `georeference` of a scene's JSON, or removes it.
void write_georeference(const std::optional<Scene::Georeference>& georeference,
                        nlohmann::json& scene);

}  // namespace isoglyph
