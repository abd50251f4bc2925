#pragma once

#include <functional>

#include "place/candidate_filter.hpp"

namespace isoglyph::placing {

/// Finds a set of candidates for each repeat of a line's name, the most important repeat first.
/// There is at least one set. Repeats are about `repeat_pixels` apart, and 0 asks for no repeats.
std::vector<CandidateSet> line_candidates(std::vector<Polyline> pieces, double repeat_pixels,
                                          const std::function<CandidateFilter()>& new_filter);

/// Returns evenly spaced points along a part of a track, ordered so that text reads left to right.
Polyline points_along(const Track& track, double from, double to, double step);

}  // namespace isoglyph::placing
