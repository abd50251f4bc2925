#pragma once

#include "place/features.hpp"

namespace isoglyph::placing {

/// With longitudes that run on past 180 where they jumped across it. A ring that goes round a pole
/// is closed through that.
Line unwrapped(const Line& line, bool is_ring);

}  // namespace isoglyph::placing
