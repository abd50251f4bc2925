#pragma once

#include "place/candidate_filter.hpp"

namespace isoglyph::placing {

/// Adds candidates around a symbol. Each has the size of `base`, and adds to the cost of `base`.
void add_around_symbol(CandidateFilter& filter, const Candidate& base, Vec2 at, double radius);

/// Adds candidates that are centred on a point with no symbol, or shifted by up to `reach`.
void add_over_point(CandidateFilter& filter, const Candidate& base, Vec2 at, double reach);

}  // namespace isoglyph::placing
