#pragma once

#include "place/features.hpp"

namespace isoglyph::placing {

/// Joins the pieces whose ends are within `tolerance`, whichever way each runs. At a fork it goes
/// straightest on. The longest come first, and all have some length.
std::vector<Line> chained(std::vector<Line> pieces, double tolerance);

}  // namespace isoglyph::placing
