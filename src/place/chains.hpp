#pragma once

#include "place/features.hpp"

namespace isoglyph::placing {

/// Joins pieces into longer lines where their ends are within `tolerance`, reversing pieces as
/// needed. At a fork, a line takes the straightest branch. The result has the longest line first,
/// and has no line of zero length.
std::vector<Polyline> chained(std::vector<Polyline> pieces, double tolerance);

}  // namespace isoglyph::placing
