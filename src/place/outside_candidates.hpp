#pragma once

#include "place/candidate_filter.hpp"
#include "place/coverage.hpp"

// Horizontal names that stand outside their feature: right beside it, or at the end of a leader.

namespace isoglyph::placing {

/// The small area or the symbol that an outside name belongs to.
struct Target {
  Vec2 middle;
  Polyline outline{};  ///< Points on its edge, in any order.
  double max_leader_em = 0;
  /// A leader ends just inside the mask if there is one, and otherwise this far from the middle.
  const AreaMask* mask = nullptr;
  double radius = 0;
};

/// `mask` must be that of the areas, and outlive the result.
Target target_of(std::span<const Area> areas, Vec2 middle, const AreaMask& mask);
Target target_of(const Symbol& symbol, double max_leader_em);

/// Each of these adds candidates on all sides, which have the text, size and cost of `base`.
void add_beside(CandidateFilter& filter, const Candidate& base, const Target& target);
void add_with_leaders(CandidateFilter& filter, const Candidate& base, const Target& target);

}  // namespace isoglyph::placing
