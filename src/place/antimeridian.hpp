#pragma once

#include "place/features.hpp"

namespace isoglyph::placing {

/// Removes the jumps where a line is taken to cross the antimeridian: longitudes 179, -179 become
/// 179, 181. Other steps are straight, however long, as RFC 7946 says. A ring that goes around a
/// pole is closed through the pole. docs/map-data.md states when a crossing is guessed.
Polyline unwrapped(const Polyline& line, bool is_ring, bool map_spans_antimeridian = false);

/// As `unwrapped`, but with no guessing, for a line whose steps are all known to be short.
void unwrap_short_steps(Polyline& line, bool is_ring);

/// The two longitudes of the first step that `unwrapped` takes for a crossing. A step from 180 to
/// -180 has no length, so it does not count as a guess.
std::optional<std::pair<double, double>> guessed_crossing(const Polyline& line, bool is_ring,
                                                          bool map_spans_antimeridian);

/// Unwraps each ring, and moves the holes by whole turns to where the outer ring is.
Area unwrapped(Area area);

}  // namespace isoglyph::placing
