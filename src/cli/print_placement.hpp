#pragma once

#include <array>
#include <span>

#include "isoglyph/place.hpp"

namespace isoglyph::cli {

/// For each PlacedMap::Fault::Kind.
inline constexpr std::array kFaultNames{"land named in a neighbour", "town named abroad",
                                        "town named across a coast", "terrain named off itself",
                                        "city of over a million left out"};

/// Lists the names that were left out. A terminal gets only the first few for each kind of reason.
void print_dropped(std::span<const PlacedMap::Dropped> dropped);

/// Lists the faults, and then counts each kind.
void print_faults(std::span<const PlacedMap::Fault> faults);

}  // namespace isoglyph::cli
