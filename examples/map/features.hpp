#pragma once

#include <filesystem>

#include "demo/terrain.hpp"

namespace map {

/// Writes towns.geojson, rivers.geojson and areas.geojson, in the map's pixels, with names that are
/// made up.
void write_features(const Terrain& land, const std::filesystem::path& folder);

}  // namespace map
