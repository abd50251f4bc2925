#pragma once

#include "place/map_objects.hpp"

namespace isoglyph::placing {

/// Some data has a feature for each island. This merges lands of the same layer and name, if an
/// island borders on no other land and is no further from the rest than they are wide.
void merge_islands(std::vector<MapObject>& objects);

/// A land's largest piece, and the pieces that lie near enough to be seen as one group with it.
struct IslandGroup {
  std::vector<Area> islands;
  double widest_strait = 0;
  /// No one island stands for the whole, so the name belongs across all of them.
  bool is_archipelago = false;

  /// How far the islands must grow to become one shape.
  [[nodiscard]] double closing_reach() const {
    const Box bounds = bounds_around(islands);
    return std::max(widest_strait, std::max(bounds.width(), bounds.height()) / 4);
  }
};

/// Pieces that are within `min_reach` of the group always belong to it.
IslandGroup main_group_of(std::span<const Area> areas, double min_reach);

/// The areas along which a mountain range or a plain is named. Small, scattered pieces are joined
/// by strips, unless they lie on opposite sides of a map that is `map_width` wide.
std::vector<Area> joined_if_scattered(std::span<const Area> areas, double map_width);

}  // namespace isoglyph::placing
