#pragma once

#include <string_view>

#include "geometry/track.hpp"
#include "isoglyph/bend.hpp"

namespace isoglyph {

enum class BetweenPoints : std::uint8_t { lines, spline };

/// The curve as a polyline, in em with y down. Fails if it has no length, with an error that names
/// `key`.
std::vector<Vec2> polyline_of(const Curve& curve, std::string_view key, double pixels_per_em,
                              BetweenPoints between);

}  // namespace isoglyph
