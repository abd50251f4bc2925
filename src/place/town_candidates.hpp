#pragma once

#include "place/candidate_filter.hpp"
#include "place/land_grid.hpp"

namespace isoglyph::placing {

/// The streets of a map, on which a point's name would read as the street's.
class StreetIndex {
 public:
  StreetIndex(std::span<const MapObject> objects, const Box& map);

  /// The share of the boxes that lies on a street.
  [[nodiscard]] double share_on_streets(std::span<const OrientedBox> boxes) const;

 private:
  GridIndex<OrientedBox> pieces_;
  bool is_empty_ = true;
};

/// Finds the candidates for a point's name, which keeps to the point's own side of a border or a
/// coast. `symbol` has the size of the point's icon, if it has one.
CandidateSet town_candidates(const MapObject& town, const Symbol& symbol, const LandGrid& lands,
                             const StreetIndex& streets, CandidateFilter filter);

}  // namespace isoglyph::placing
