#pragma once

#include <functional>

#include "geometry/track.hpp"
#include "place/candidate_filter.hpp"
#include "place/map_objects.hpp"

namespace isoglyph::placing {

/// Finds a set of candidates for each repeat of a line's name, the most important repeat first.
/// There is at least one set.
std::vector<CandidateSet> line_candidates(const MapObject& line,
                                          const std::function<CandidateFilter()>& new_filter);

/// Returns evenly spaced points along a part of a track, ordered so that text reads from left to
/// right, or a column from the top down.
Polyline points_along(const Track& track, double from, double to, double step, bool is_vertical);

}  // namespace isoglyph::placing
