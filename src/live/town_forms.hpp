#pragma once

#include "live/features.hpp"

// The positions that a town's name may take. Boxes are in pixels from the town, and include their
// margins.

namespace isoglyph::live {

/// An index into all the positions of all the town's forms.
using Placement = std::uint8_t;

struct PlacedBox {
  Box box;
  double cost = 0;
};

/// Measures the name, unless that has been done.
const std::vector<TownForm>& forms_of(const Town& town, Looks& looks);

/// The next three functions need a town that `forms_of` has measured. A placement that is out of
/// range counts as 0.
std::size_t placement_count(const Town& town);
PlacedBox box_at_size(const Town& town, Placement placement, double size);
/// If the name's size follows the zoom, the box holds the name at this level and the next. At
/// higher zooms, the name stays within the ground that this box has covered.
PlacedBox box_at_level(const Town& town, Placement placement, int level);
/// Empty if the town has no symbol.
std::optional<Box> symbol_box_of(const Look& look);

/// How far any of the town's boxes reaches, horizontally and vertically. Until the name has been
/// measured, this is a generous estimate.
Vec2 reach_of(const Town& town);

LiveLabel town_label(const Town& town, Placement placement, Looks& looks);

}  // namespace isoglyph::live
