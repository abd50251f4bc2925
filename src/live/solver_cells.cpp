#include "live/solver_cells.hpp"

#include "live/area_courses.hpp"

namespace isoglyph::live {
namespace {

/// A name's letters lie within this of its line or its area.
constexpr double kShapeReachEm = 4;

double reach_pixels(const Named& shape) {
  const placing::Overrides& own = shape.look->object.overrides;
  const bool is_level = own.is_level || shape.look->object.kind == placing::Kind::shield;
  return (shape.look->largest_size *
          (kShapeReachEm + (is_level ? character_count(shape.name) / 2 : 0))) +
         own.gap_pixels.value_or(0) + length(own.shift_pixels.value_or(Vec2()));
}

Extent common_part(const Extent& a, const Extent& b) {
  return {std::max(a.left, b.left), std::max(a.bottom, b.bottom), std::min(a.right, b.right),
          std::min(a.top, b.top)};
}

/// The pieces must be of one group. The highest-ranked piece in the cell gives the name its look.
std::optional<ShapeState> line_state(std::span<const ShiftedPiece> pieces, const GridCell& cell) {
  const Extent own = cell.extent(kShapeCellPixels);
  const LinePiece* line = nullptr;
  Extent extent;
  for (const auto& [piece, shift] : pieces) {
    extent.include(shifted(piece->extent, shift));
    if (line == nullptr && piece->zooms.meets_level(cell.level) &&
        touch(shifted(piece->extent, shift), own))
      line = piece;
  }
  const double scale = scale_of(cell.level);
  if (line == nullptr ||
      length({extent.width(), extent.height()}) * scale < least_length_pixels(*line, cell.level))
    return std::nullopt;
  return ShapeState{
      .rank = {line->rank.priority, line->rank.importance, mixed(line->group, cell.hash())},
      .cell = cell,
      .extent = common_part(extent.grown(reach_pixels(*line) / scale), surroundings_of(cell)),
      .line = line,
      .pieces = pieces};
}

}  // namespace

TownState& SolverCells::state_of(const Town& town) {
  const auto [place, is_new] = towns_.try_emplace(&town);
  if (is_new) {
    const int first = store_->first_level_of(town);
    place->second = {town.at, town.rank, reach_of(town), &town, first, first - 1};
  }
  return place->second;
}

const SolverCells::Towns& SolverCells::towns_in(const GridCell& cell) {
  const auto [place, is_new] = town_cells_.try_emplace(cell);
  Towns& towns = place->second;
  if (!is_new) return towns;
  std::vector<const Town*> found;
  store_->find_towns(cell, found);
  towns.list.reserve(found.size());
  for (const Town* town : found) {
    const Vec2 reach = towns.list.emplace_back(&state_of(*town))->reach;
    towns.longest_reach = {std::max(towns.longest_reach.x, reach.x),
                           std::max(towns.longest_reach.y, reach.y)};
  }
  return towns;
}

/// The Earth must be at least one cell wide.
int SolverCells::first_shape_level() const { return store_->world().first_level() + 1; }

// NOLINTNEXTLINE(misc-no-recursion): as deep as there are levels.
SolverCells::ShapeCell& SolverCells::contents_of(const GridCell& cell) {
  if (const auto known = shape_cells_.find(cell); known != shape_cells_.end()) return known->second;
  const Extent near = surroundings_of(cell);
  ShapeCell made;
  const auto take_piece = [&](const ShiftedPiece& one) {
    if (touch(shifted(one.piece->extent, one.shift), near)) made.pieces.push_back(one);
  };
  const auto take_area = [&](const std::pair<const NamedArea*, double>& one) {
    if (touch(shifted(one.first->extent, one.second), near)) made.areas.push_back(one);
  };
  if (cell.level > first_shape_level()) {
    const ShapeCell& parent = contents_of(cell.parent());
    std::ranges::for_each(parent.pieces, take_piece);
    std::ranges::for_each(parent.areas, take_area);
    return shape_cells_[cell] = std::move(made);
  }
  const int copies = store_->world().is_earth() ? 1 : 0;
  for (int copy = -copies; copy <= copies; ++copy) {
    for (const LinePiece* piece : store_->shapes().lines)
      take_piece({piece, copy * placing::kEarthPixels});
    for (const NamedArea* area : store_->shapes().areas)
      take_area({area, copy * placing::kEarthPixels});
  }
  std::ranges::sort(made.pieces, std::greater(), [](const ShiftedPiece& one) {
    const LinePiece& piece = *one.piece;
    return std::tuple(piece.group, piece.rank,
                      mixed(mixed(0, piece.points.front()), piece.points.back()), one.shift);
  });
  return shape_cells_[cell] = std::move(made);
}

ShapeState* SolverCells::area_at(const NamedArea& area, int level) {
  if (level < first_shape_level() || !may_be_named(area, level)) return nullptr;
  const auto [place, is_new] = areas_.try_emplace({&area, level});
  if (is_new)
    place->second = {
        area.rank, {level}, area.extent.grown(reach_pixels(area) / 2 / scale_of(level)), &area};
  return &place->second;
}

SolverCells::ShapeCell& SolverCells::shapes_in(const GridCell& cell) {
  ShapeCell& own = contents_of(cell);
  if (std::exchange(own.has_states, true)) return own;
  for (auto first = own.pieces.begin(); first != own.pieces.end();) {
    const auto end = std::find_if(first, own.pieces.end(), [&](const ShiftedPiece& one) {
      return one.piece->group != first->piece->group;
    });
    if (std::optional<ShapeState> state = line_state({first, end}, cell))
      own.lines.push_back(std::move(*state));
    first = end;
  }
  line_count_ += own.lines.size();
  for (const auto& [area, shift] : own.areas) {
    if (!touch(shifted(area->extent, shift), cell.extent(kShapeCellPixels))) continue;
    if (ShapeState* state = area_at(*area, cell.level)) own.area_states.push_back({state, shift});
  }
  for (const ShapeState& line : own.lines) own.reach.include(line.extent);
  // An area is found through the cells that it touches.
  for (const ShiftedShape& area : own.area_states)
    own.reach.include(cell.extent(kShapeCellPixels)
                          .grown(area.state->area->extent.left - area.state->extent.left));
  return own;
}

std::vector<ShiftedShape> SolverCells::shapes_near(const Extent& extent, int level) {
  std::vector<ShiftedShape> near;
  const FeatureStore::Shapes& all = store_->shapes();
  if (level < first_shape_level() || level > kLastLevel || (all.lines.empty() && all.areas.empty()))
    return near;
  const auto take = [&](ShapeState& state, double shift) {
    if (touch(shifted(state.extent, shift), extent)) near.push_back({&state, shift});
  };
  for_each_cell(store_->world(), extent.grown(kShapeCellPixels / scale_of(level)), level,
                kShapeCellPixels, [&](const GridCell& cell, double shift) {
                  ShapeCell& own = shapes_in(cell);
                  if (!touch(shifted(own.reach, shift), extent)) return;
                  for (ShapeState& line : own.lines) take(line, shift);
                  for (const ShiftedShape& area : own.area_states)
                    take(*area.state, shift + area.shift);
                });
  return near;
}

ShapeState* SolverCells::line_in(const GridCell& cell, std::uint64_t group) {
  if (cell.level < first_shape_level()) return nullptr;
  std::vector<ShapeState>& lines = shapes_in(cell).lines;
  const auto found = std::ranges::lower_bound(
      lines, group, std::greater(), [](const ShapeState& one) { return one.line->group; });
  return found != lines.end() && found->line->group == group ? &*found : nullptr;
}

ShapeState* SolverCells::parent_of(const ShapeState& shape) {
  return shape.area != nullptr ? area_at(*shape.area, shape.cell.level - 1)
                               : line_in(shape.cell.parent(), shape.line->group);
}

std::size_t SolverCells::size() const {
  constexpr std::size_t kTownsLikeShape = 10;
  return towns_.size() + town_cells_.size() +
         (kTownsLikeShape * (areas_.size() + shape_cells_.size() + line_count_));
}

}  // namespace isoglyph::live
