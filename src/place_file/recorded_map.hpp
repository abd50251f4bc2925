#pragma once

#include "place/map_data.hpp"

// A placed scene's data, for judging its labels without placing them again.

namespace isoglyph::placing {

/// Loads the data that a scene's `place` key names, projected to the scene's pixels. Throws if the
/// data cannot be read.
MapData load_recorded_map(const JsonValue& keys, const Scene& scene);

std::vector<PlacedMap::Fault> faults_of(const Scene& scene, const MapData& map, const Host& host);
/// As `faults_of`, with the data that the scene file at `path` names.
std::vector<PlacedMap::Fault> faults_in_file(const std::filesystem::path& path, const Scene& scene,
                                             const Host& host);

}  // namespace isoglyph::placing
