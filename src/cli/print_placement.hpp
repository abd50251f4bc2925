#pragma once

#include <span>

#include "isoglyph/place.hpp"

namespace isoglyph::cli {

/// Lists the names that were left out. A terminal gets only the first few for each kind of reason.
void print_dropped(std::span<const PlacedMap::Dropped> dropped);

/// Lists the faults, and then counts each kind.
void print_faults(std::span<const PlacedMap::Fault> faults);

}  // namespace isoglyph::cli
