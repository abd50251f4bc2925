#pragma once

#include "live/features.hpp"

namespace isoglyph::live {

/// A quick test that leaves out the areas that are too small for their names at a level, and those
/// that are too large to be seen as a whole.
bool may_be_named(const NamedArea& area, int level);

/// The candidate courses for an area's name. Each has the range of zooms at which it fits.
const std::vector<Course>& courses_of(const NamedArea& area, Looks& looks);

}  // namespace isoglyph::live
