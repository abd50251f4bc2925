#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "place/boxes.hpp"

// The solver chooses at most one place for each label, so that no two labels overlap. It sees only
// boxes, costs and priorities: an "item" is a label, and a "choice" is a candidate's geometry.

namespace isoglyph::placing {

/// A range of indices into one of a Problem's vectors.
struct Slice {
  std::uint32_t first = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::uint32_t size() const { return end - first; }
};

struct Problem {
  struct Choice {
    Box bounds;
    float cost = 0;  ///< A placed item's value is weight / (1 + cost).
    Slice boxes{};   ///< The collision boxes. If there are none, `bounds` is the box.
    Slice hidden{};  ///< Items that this choice excludes, because it hides their symbols.
    /// More boxes, round the whole label. They must not overlap another choice's zone, but other
    /// labels may lie in them.
    Slice zone{};
  };
  struct Item {
    Slice choices;  ///< The cheapest comes first.
    /// An item is never left out to make room for items of lower priority, however many there are.
    double priority = 0;
    float weight = 1;
    float bonus = 0;  ///< More value, which hardly depends on the cost.
  };

  Box area;
  std::vector<Item> items{};
  std::vector<Choice> choices{};
  std::vector<OrientedBox> boxes{};
  std::vector<std::uint32_t> hidden{};
};

struct Solution {
  std::vector<std::uint32_t> choices;  ///< Each item's choice, or kNone if the item is left out.
  /// For an item that is left out: the item of highest priority that blocks its first choice.
  std::vector<std::uint32_t> blockers;
  std::vector<bool> is_hidden;  ///< Whether the item's blocker hides the item's symbol.
};

/// Places the items greedily by priority, and then runs `rounds` of simulated annealing, or fewer
/// where nearly all choices overlap. Returns each item's choice, or kNone for an item that is left
/// out.
std::vector<std::uint32_t> solve(const Problem& problem, int rounds, std::uint32_t seed);

/// Updates an earlier solution with few changes. An item moves only to make room for a `disturbed`
/// item, or to take a cheaper choice that is free. In `earlier`, kNone marks an item left out.
std::vector<std::uint32_t> repair(const Problem& problem, std::span<const std::uint32_t> earlier,
                                  const std::vector<bool>& disturbed);

/// Finds the blocker of each item that is left out.
Solution explain(const Problem& problem, std::vector<std::uint32_t> choices);

}  // namespace isoglyph::placing
