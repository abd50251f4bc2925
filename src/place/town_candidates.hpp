#pragma once

#include "place/candidate_filter.hpp"
#include "place/land_grid.hpp"

namespace isoglyph::placing {

/// Finds the candidates for a point's name, which keeps to the point's own side of a border or a
/// coast. `symbol` has the size of the point's icon, if it has one.
CandidateSet town_candidates(const MapObject& town, const Symbol& symbol, const LandGrid& lands,
                             CandidateFilter filter);

}  // namespace isoglyph::placing
