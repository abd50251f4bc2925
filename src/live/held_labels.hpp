#pragma once

#include <set>

#include "live/solver_cells.hpp"

// After an edit, a map is solved again. A change at a low zoom could then ripple through all the
// higher zooms, and move names that are far away. To prevent that, earlier results are "held":
//
// - A town keeps the side that its name is on, and its room from its first zoom on. Only a feature
//   of higher rank that has been put since then may take that room.
// - A line or an area tries its earlier course first.

namespace isoglyph::live {

struct HeldTown {
  std::string layer;
  std::string id;
  Vec2 at;
  Placement placement = 0;
  double first_scale = 0;
  std::uint64_t serial = 0;    ///< The serial of the newest feature when the town was placed.
  const Town* town = nullptr;  ///< Null if the town has moved since, and so keeps only its side.

  /// Whether `other` must keep clear of this town's name.
  [[nodiscard]] bool excludes(const Named& other) const {
    return &other != town && (other.feature->serial <= serial || other.rank < town->rank);
  }
};

/// The held results of one solver. They do not change between two edits.
class HeldLabels {
 public:
  /// `note` records a settled name. The name is held from the next edit on.
  void note(const TownState& town, std::uint64_t serial);
  void note(const ShapeState& shape);
  /// Call this after an edit. `zoom` is the zoom of the current view.
  void hold_what_was_noted(const FeatureStore& store, double zoom);
  void forget_what_was_noted();

  [[nodiscard]] const HeldTown* find(const Town& town) const;
  [[nodiscard]] const LiveLabel* find(const ShapeState& shape) const;
  /// A town whose held position is free at this scale, which the user is looking at, keeps that
  /// position.
  [[nodiscard]] double seen_scale() const { return seen_scale_; }

  /// The levels at which held towns first show.
  [[nodiscard]] const std::set<int>& levels() const { return levels_; }
  /// The held towns that first show at the cell's level, and that keep their room.
  [[nodiscard]] std::span<const HeldTown* const> towns_in(const GridCell& cell) const;

 private:
  using Towns = std::unordered_map<std::uint64_t, HeldTown>;
  using Shapes = std::unordered_map<std::uint64_t, LiveLabel>;

  Towns towns_, noted_towns_;
  Shapes shapes_, noted_shapes_;
  std::unordered_map<GridCell, std::vector<const HeldTown*>, GridCell::Hash> cells_;
  std::set<int> levels_;
  double seen_scale_ = 0;
};

}  // namespace isoglyph::live
