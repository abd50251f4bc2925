#pragma once

#include <chrono>
#include <variant>

#include "live/held_labels.hpp"

// Decides where each name goes, and at which zooms it shows: its "active range" (Been, Daiches and
// Yap, Dynamic Map Labeling, 2006). features.hpp defines the terms. The result is defined for the
// whole world, with no camera:
//
// - Go through the levels from the first. At level L, take the towns that have no position yet, the
//   lines of level L + 1 and the areas of level L + 2, together and by rank.
// - A town takes the position that is free from the lowest zoom on, if that zoom is in the level.
//   It keeps that position at all higher zooms, and later names keep clear of it.
// - A line or an area takes its cheapest course that is free for its whole level. Because it
//   chooses early, only a few of the towns that will stand round it are in its way.
//
// The definition is evaluated lazily. A name is "settled" when it is asked for, by first settling
// the few earlier names that could be in its way. So the result does not depend on what was asked
// before.

namespace isoglyph::live {

/// Thrown when the time for solving is up. What has been settled is kept.
struct OutOfTime : std::exception {};

class Deadline {
 public:
  explicit Deadline(double seconds = kNoZoom);
  /// Throws OutOfTime if the time is up. Call it only after a step whose result is kept.
  void check();

 private:
  std::optional<std::chrono::steady_clock::time_point> end_;
  unsigned steps_ = 0;
};

class ActiveRanges {
 public:
  /// `frame` is as in MapView. If `north_up` is given, towns keep the positions that they have in
  /// that solution where they can.
  ActiveRanges(FeatureStore& store, const Affine& frame, HeldLabels& held, ActiveRanges* north_up,
               Deadline& deadline)
      : store_(&store),
        frame_(frame),
        to_world_(inverse(frame)),
        held_(&held),
        north_up_(north_up),
        deadline_(&deadline),
        cells_(store) {}

  [[nodiscard]] const Affine& frame() const { return frame_; }
  SolverCells& cells() { return cells_; }

  /// Tries the town at each level up to this one.
  void settle(TownState& town, int level) { finish({&town, level}); }
  void settle(ShapeState& shape) { finish({&shape}); }

 private:
  class TownAttempt;
  class ShapeAttempt;
  struct Task {
    std::variant<TownState*, ShapeState*> state;
    int level = 0;
  };
  /// Thrown when the recursion gets too deep. `finish` then settles this task first, on an empty
  /// stack.
  struct TooDeep : std::exception {
    Task task;
    explicit TooDeep(const Task& first) : task(first) {}
  };
  struct Neighbour {
    TownState* town = nullptr;
    Vec2 apart;     ///< In the screen's directions, at a scale of 1.
    int level = 0;  ///< The town is in the way only if it is placed at this level or before.
  };

  void finish(const Task& task);
  void run(const Task& task);
  void try_town(TownState& town, int level);
  void try_shape(ShapeState& shape);
  /// Calls `visit(town, apart)` for the towns of a level whose names may meet a box round a point.
  void for_each_town_near(Vec2 at, const Box& box, double scale, int level, const auto& visit) {
    if (level < store_->world().first_level()) return;
    const OrientedBox own = placing::to_oriented(box);
    const auto extent_for = [&](Vec2 reach) {
      return extent_around(at, placing::box_at(own.middle, own.half + reach), scale);
    };
    for_each_cell(store_->world(), extent_for(store_->longest_reach()), level, kTownCellPixels,
                  [&](const GridCell& cell, double shift) {
                    const SolverCells::Towns& towns = cells_.towns_in(cell);
                    if (towns.list.empty() || !touch(shifted(cell.extent(kTownCellPixels), shift),
                                                     extent_for(towns.longest_reach)))
                      return;
                    for (TownState* town : towns.list) {
                      const Vec2 apart = frame_.linear(town->at + Vec2{shift, 0} - at);
                      const Vec2 gap = (apart * scale) - own.middle;
                      if (std::abs(gap.y) < own.half.y + town->reach.y &&
                          std::abs(gap.x) < own.half.x + town->reach.x)
                        visit(*town, apart);
                    }
                  });
  }
  /// As `for_each_town_near`, for the held towns that first show at `level` and that `name` must
  /// keep clear of. Each town is passed as if it were placed.
  void for_each_held_near(const Named& name, Vec2 at, const Box& box, int level,
                          const std::function<void(const TownState&, Vec2)>& visit);
  /// The towns that choose before a name of this rank and level, and that may meet a box round a
  /// point.
  std::vector<Neighbour> towns_near(Vec2 at, const Box& box, double scale, const Rank& rank,
                                    int level);
  /// The part of the world that a box covers at this scale or any greater one. The box is in pixels
  /// from the point `at`.
  [[nodiscard]] Extent extent_around(Vec2 at, Box box, double scale) const;

  FeatureStore* store_;
  Affine frame_;
  Affine to_world_;
  HeldLabels* held_;
  ActiveRanges* north_up_;
  Deadline* deadline_;
  SolverCells cells_;
  std::vector<Task> postponed_;
  int depth_ = 0;
};

}  // namespace isoglyph::live
