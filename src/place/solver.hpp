#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "place/tile.hpp"

// Chooses at most one place for each label, so that no two overlap. It knows nothing of maps.

namespace isoglyph::placing {

/// A part of one of a Puzzle's lists.
struct Slice {
  std::uint32_t first = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::uint32_t size() const { return end - first; }
};

struct Puzzle {
  struct Choice {
    Box bounds;
    float cost = 0;  ///< At 1, the item is worth half as much.
    Slice tiles{};   ///< With none, it fills its bounds.
    Slice hidden{};  ///< Items that cannot be placed with it, wherever they go.
  };
  struct Item {
    Slice choices;  ///< From the cheapest.
    /// An item is never left out for the sake of lesser ones, however many.
    double priority = 0;
    float worth = 1;
  };

  Box area;
  std::vector<Item> items{};
  std::vector<Choice> choices{};
  std::vector<Tile> tiles{};
  std::vector<std::uint32_t> hidden{};
};

struct Solution {
  std::vector<std::uint32_t> choices;  ///< For each item, or kNone.
  /// For an item that is left out: the greatest that is in the way of its first choice.
  std::vector<std::uint32_t> rivals;
  std::vector<bool> is_hidden;  ///< By its rival.
};

/// Greedy by priority; then so many rounds of annealing.
std::vector<std::uint32_t> solve(const Puzzle& puzzle, int rounds, std::uint32_t seed);

/// Starts from an earlier solution, in which kNone is an item that was left out. It moves only what
/// the `disturbed` items need, and what can simply do better.
std::vector<std::uint32_t> mend(const Puzzle& puzzle, std::span<const std::uint32_t> earlier,
                                const std::vector<bool>& disturbed);

/// Says why the items that are left out are.
Solution explained(const Puzzle& puzzle, std::vector<std::uint32_t> choices);

}  // namespace isoglyph::placing
