#pragma once

#include "place/land_grid.hpp"

namespace isoglyph::placing {

/// Judges labels by their `feature` and by where their letters are, whoever placed them.
std::vector<PlacedMap::Fault> find_faults(std::span<const MapObject> objects, const LandGrid& lands,
                                          std::span<const Label* const> labels, const Host& host);

}  // namespace isoglyph::placing
