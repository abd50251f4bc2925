#pragma once

#include <unordered_map>

#include "live/features.hpp"

namespace isoglyph::live {

inline constexpr double kTownCellPixels = 64;

/// A quadtree that knows the highest-ranked towns of each cell, at every level. Only those towns
/// may be named there, so the work for a view does not grow with the number of towns. The tree's
/// contents do not depend on the order in which towns were added and removed.
class TownTree {
 public:
  explicit TownTree(int first_level) : first_level_(first_level) {}

  /// The town must stay where it is in memory, until it is removed.
  void add(const Town& town);
  void remove(const Town& town);

  /// Appends the cell's highest-ranked towns.
  void find(const GridCell& cell, std::vector<const Town*>& towns) const;
  /// The first level at which `find` gives the town, or a level past the last.
  [[nodiscard]] int first_level_of(const Town& town) const;

 private:
  struct Node {
    /// The highest rank comes first. A leaf has all of its towns.
    std::vector<const Town*> towns;
    std::unique_ptr<std::array<Node, 4>> children;
  };
  static void split(Node& leaf, int level);

  int first_level_;
  std::unordered_map<GridCell, Node, GridCell::Hash> roots_;
};

}  // namespace isoglyph::live
