#pragma once

#include "place/candidate_filter.hpp"

namespace isoglyph::placing {

/// Lines are aligned towards the feature, so the name also grows away from it when it is retyped.
/// The feature is at -1 if it is to the left of the name, and at 1 if it is to the right.
Label::Align align_for(double touching_x);

/// The base candidate on one line and on two lines. Breaking costs less, the longer the name is.
std::vector<Candidate> variants_of(CandidateFilter& filter, const Candidate& base);

/// Adds candidates around a symbol. Each has the size of `base`, and adds to the cost of `base`.
void add_around_symbol(CandidateFilter& filter, const Candidate& base, Vec2 at, double radius);

/// Adds candidates that are centred on a point with no symbol, or shifted by up to `reach`.
void add_over_point(CandidateFilter& filter, const Candidate& base, Vec2 at, double reach);

}  // namespace isoglyph::placing
