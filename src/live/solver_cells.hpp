#pragma once

#include "live/feature_store.hpp"
#include "live/footprint.hpp"
#include "live/line_courses.hpp"
#include "live/town_forms.hpp"

// What the solver knows of each name so far, and the cells through which names find their
// neighbours.

namespace isoglyph::live {

/// Lines and areas are placed this many levels before the towns round them, or they would find no
/// room.
inline constexpr int kLineLead = 1;
inline constexpr int kAreaLead = 2;

struct TownState {
  Vec2 at;
  Rank rank;
  Vec2 reach;
  const Town* town = nullptr;
  int first_level = 0;
  /// The last level at which the town has been tried. Once it is placed, the level that placed it.
  int settled_level = 0;
  bool is_placed = false;
  Placement placement = 0;
  ScaleRange scales{};  ///< Its active range.
  Box name{};
  std::optional<Box> symbol{};

  [[nodiscard]] Box name_at(int level) const {
    return town->look->shared.sizes.stops.size() == 1 ? name
                                                      : box_at_level(*town, placement, level).box;
  }
};

/// The name of an area at one level, or of a line in one cell.
struct ShapeState {
  Rank rank;
  GridCell cell;  ///< For an area, only the level counts.
  Extent extent;  ///< Its name stays inside this.
  const NamedArea* area = nullptr;
  const LinePiece* line = nullptr;
  std::span<const ShiftedPiece> pieces{};
  bool is_settled = false;
  std::optional<LiveLabel> label{};
  Footprint footprint{};

  /// The level of the towns that this name competes with.
  [[nodiscard]] int turn() const { return cell.level - (area != nullptr ? kAreaLead : kLineLead); }
  [[nodiscard]] bool goes_before(int other_turn, const Rank& other) const {
    return turn() != other_turn ? turn() < other_turn : rank > other;
  }
  [[nodiscard]] const Named& named() const {
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): one of the two is always set.
    return area != nullptr ? static_cast<const Named&>(*area) : *line;
  }
};

struct ShiftedShape {
  ShapeState* state = nullptr;
  double shift = 0;

  friend auto operator<=>(const ShiftedShape&, const ShiftedShape&) = default;
};

/// Builds each cell on first use. The object is valid until the store's revision changes.
class SolverCells {
 public:
  explicit SolverCells(FeatureStore& store) : store_(&store) {}

  struct Towns {
    std::vector<TownState*> list;
    Vec2 longest_reach;
  };
  const Towns& towns_in(const GridCell& cell);
  TownState& state_of(const Town& town);

  /// The shapes of a level whose names may lie in the extent. An area may come more than once.
  std::vector<ShiftedShape> shapes_near(const Extent& extent, int level);
  /// The same line or area at the previous level. Null if it cannot be named there.
  ShapeState* parent_of(const ShapeState& shape);
  /// A line's state in a cell. Null if it cannot be named there.
  ShapeState* line_in(const GridCell& cell, std::uint64_t group);

  /// A rough measure of the memory in use, counted in towns.
  [[nodiscard]] std::size_t size() const;

 private:
  struct ShapeCell {
    std::vector<ShiftedPiece> pieces;  ///< The pieces near the cell, sorted by group.
    std::vector<std::pair<const NamedArea*, double>> areas;
    bool has_states = false;
    std::vector<ShapeState> lines;  ///< By group.
    std::vector<ShiftedShape> area_states;
    Extent reach;  ///< The extent of the names in `lines` and `area_states`.
  };
  [[nodiscard]] int first_shape_level() const;
  ShapeCell& contents_of(const GridCell& cell);
  ShapeCell& shapes_in(const GridCell& cell);
  ShapeState* area_at(const NamedArea& area, int level);

  FeatureStore* store_;
  std::unordered_map<const Town*, TownState> towns_;
  std::unordered_map<GridCell, Towns, GridCell::Hash> town_cells_;
  std::map<std::pair<const NamedArea*, int>, ShapeState> areas_;
  std::unordered_map<GridCell, ShapeCell, GridCell::Hash> shape_cells_;
  std::size_t line_count_ = 0;
};

}  // namespace isoglyph::live
