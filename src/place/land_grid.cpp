#include "place/land_grid.hpp"

#include <numbers>

#include "base/parallel.hpp"

namespace isoglyph::placing {

LandGrid::LandGrid(std::span<const MapObject> objects, const Box& map, double max_cells)
    : sizes_(objects.size()), are_lakes_(objects.size()) {
  const Vec2 size{std::max(map.right, 0.0F), std::max(map.bottom, 0.0F)};
  const double cell = std::max(std::sqrt(size.x * size.y / max_cells), 1.0);
  grid_ = {{}, cell, static_cast<int>(size.x / cell) + 1, static_cast<int>(size.y / cell) + 1};
  cells_per_pixel_ = 1 / cell;
  std::vector<std::uint32_t> order;
  for (std::uint32_t i = 0; i < objects.size(); ++i) {
    if (objects[i].kind != Kind::land) continue;
    for (const Area& area : objects[i].areas) sizes_[i] += size_of(area);
    order.push_back(i);
  }
  if (order.empty()) return;
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t i) { return sizes_[i]; });
  for (std::uint32_t i = 0; i < objects.size(); ++i) {
    if (objects[i].kind == Kind::water) order.push_back(i);
  }
  std::vector<std::vector<CoveredRun>> runs(order.size());
  parallel_for(order.size(),
               [&](std::size_t i) { runs[i] = coverage_of(objects[order[i]].areas, grid_); });
  owners_.resize(static_cast<std::size_t>(grid_.width) * static_cast<std::size_t>(grid_.height),
                 kNone);
  for (std::size_t i = 0; i < order.size(); ++i) {
    // Only lakes are cut out of the land. A sea's outline is often rough, and would cover the
    // coast.
    are_lakes_[order[i]] = objects[order[i]].kind == Kind::water && is_mostly_land(runs[i]);
    if (objects[order[i]].kind == Kind::land) paint(runs[i], order[i]);
    if (are_lakes_[order[i]]) paint(runs[i], kNone);
  }
}

std::span<std::uint32_t> LandGrid::cells_of(const CoveredRun& run) {
  std::uint32_t* row = owners_.data() + (std::ptrdiff_t{run.row} * grid_.width);
  return {row + run.from, row + run.end};
}

void LandGrid::paint(std::span<const CoveredRun> runs, std::uint32_t owner) {
  for (const CoveredRun& run : runs) {
    if (run.share > 0.45F) std::ranges::fill(cells_of(run), owner);
  }
}

bool LandGrid::is_mostly_land(std::span<const CoveredRun> runs) {
  double all = 0;
  double at_sea = 0;
  for (const CoveredRun& run : runs) {
    all += run.share * static_cast<double>(run.end - run.from);
    at_sea += run.share * static_cast<double>(std::ranges::count(cells_of(run), kNone));
  }
  return at_sea < 0.4 * all;
}

std::uint32_t LandGrid::owner_at(Vec2 point) const {
  if (is_empty()) return kNone;
  const auto cell_at = [&](double place, int size) {
    return static_cast<std::size_t>(
        static_cast<int>(std::clamp(place * cells_per_pixel_, 0.0, size - 1.0)));
  };
  return owners_[(cell_at(point.y, grid_.height) * static_cast<std::size_t>(grid_.width)) +
                 cell_at(point.x, grid_.width)];
}

std::uint32_t LandGrid::home_of(Vec2 town) const {
  constexpr int kReachCells = 5;
  std::uint32_t home = owner_at(town);
  for (int cells = 1; cells <= kReachCells && home == kNone && !is_empty(); ++cells) {
    for (int i = 0; i < 8 * cells && home == kNone; ++i) {
      const double angle = std::numbers::pi * i / (4 * cells);
      home =
          owner_at(town + (Vec2{std::cos(angle), std::sin(angle)} * (cells * grid_.cell_pixels)));
    }
  }
  return home;
}

bool LandGrid::has_other_land_near(Vec2 point, double reach, std::uint32_t home) const {
  // A lone cell may be a rock that the map hardly shows.
  constexpr int kMinSamples = 2;
  const int steps = static_cast<int>(std::clamp(reach / 2, 2.0, 12.0));
  int found = 0;
  for (int y = -steps; y <= steps; ++y) {
    for (int x = -steps; x <= steps; ++x) {
      if ((x * x) + (y * y) > steps * steps) continue;
      const std::uint32_t owner = owner_at(point + (Vec2{1.0 * x, 1.0 * y} * (reach / steps)));
      if (owner != kNone && owner != home && ++found == kMinSamples) return true;
    }
  }
  return false;
}

bool LandGrid::has_room_around(const Box& box, double reach, std::uint32_t home,
                               double min_size) const {
  constexpr int kSteps = 6;
  const OrientedBox around = to_oriented(box.grown(reach));
  for (int y = -kSteps; y <= kSteps; ++y) {
    for (int x = -kSteps; x <= kSteps; ++x) {
      const std::uint32_t owner = owner_at(around.at(1.0 * x / kSteps, 1.0 * y / kSteps));
      if (owner == kNone || (owner != home && sizes_[owner] >= min_size)) return true;
    }
  }
  return false;
}

GroundShares LandGrid::shares_of(std::span<const OrientedBox> boxes, std::uint32_t home,
                                 const AreaMask* mask) const {
  constexpr double kSampleStepPixels = 3;
  constexpr std::array kRows{-0.67, 0.0, 0.67};
  double total = 1e-12;
  for (const OrientedBox& box : boxes) total += box.half.x * box.half.y;
  GroundShares shares;
  for (const OrientedBox& box : boxes) {
    const int columns = static_cast<int>(std::clamp(2 * box.half.x / kSampleStepPixels, 2.0, 20.0));
    const double share = box.half.x * box.half.y / (total * columns * kRows.size());
    for (int column = 0; column < columns; ++column) {
      for (const double y : kRows) {
        const Vec2 point = box.at((((2.0 * column) + 1) / columns) - 1, y);
        const std::uint32_t owner = owner_at(point);
        if ((owner == home && home != kNone) || (mask != nullptr && mask->contains(point))) {
          shares.own += share;
          if (y == 0) shares.own_along_middle += share * kRows.size();
        } else if (owner == kNone) {
          shares.at_sea += share;
        } else {
          shares.in_other_land += share;
          shares.smallest_other = std::min(shares.smallest_other, sizes_[owner]);
        }
      }
    }
  }
  return shares;
}

}  // namespace isoglyph::placing
