#pragma once

#include "place/candidate_filter.hpp"
#include "place/land_grid.hpp"
#include "place/map_objects.hpp"

namespace isoglyph::placing {

struct AreaCandidates {
  CandidateSet candidates;
  bool is_small = false;     ///< The name does not fit inside the area.
  bool is_sizeable = false;  ///< A good part of the name would fit on the area.
};

/// Finds the candidates for an area's name. `number` is the object's index in `lands`. The name may
/// be smaller than the filter's base candidate, unless a rule has set its size.
AreaCandidates area_candidates(const MapObject& object, std::uint32_t number, const LandGrid& lands,
                               CandidateFilter filter);

}  // namespace isoglyph::placing
