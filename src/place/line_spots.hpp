#pragma once

#include <functional>

#include "place/sieve.hpp"

namespace isoglyph::placing {

/// The options for each repeat of a line's name, from the one that matters most. There is at least
/// one. `repeat_pixels` is about how far apart they are, and 0 asks for just one.
std::vector<Options> line_options(std::vector<Line> pieces, double repeat_pixels,
                                  const std::function<Sieve()>& new_sieve);

/// Evenly spaced along a track, and from left to right.
Line points_along(const Track& track, double from, double to, double step);

}  // namespace isoglyph::placing
