#pragma once

#include "place/features.hpp"

namespace isoglyph::placing {

/// Removes the jumps where a line crosses the antimeridian: longitudes 179, -179 become 179, 181.
/// A ring that goes around a pole is closed through the pole.
Polyline unwrapped(const Polyline& line, bool is_ring);

}  // namespace isoglyph::placing
