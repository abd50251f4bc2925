#include "place/islands.hpp"

#include <map>

#include "place/land_grid.hpp"

namespace isoglyph::placing {
namespace {

/// The smaller pieces change little of a group's shape.
constexpr std::size_t kMaxIslands = 64;
/// In an archipelago, the largest island has less than this share of the land.
constexpr double kMaxMainIslandShare = 0.6;

/// Pieces are scattered if the largest spans less than this share of their extent.
constexpr double kMaxScatteredShare = 0.3;
/// The width of the strips that join them, as a share of that extent.
constexpr double kStripShare = 0.12;

struct Island {
  const Area* area = nullptr;
  double size = 0;
  Box bounds;
  double to_group = std::numeric_limits<double>::infinity();
  Vec2 nearest{};  ///< The point of the group that `to_group` is measured to.
};

double gap_between(const Box& a, const Box& b) {
  return length({std::max({a.left - b.right, b.left - a.right, 0.0F}),
                 std::max({a.top - b.bottom, b.top - a.bottom, 0.0F})});
}

std::vector<Island> largest_first(std::span<const Area> areas) {
  std::vector<Island> all;
  for (const Area& area : areas) all.push_back({&area, size_of(area), bounds_of(area.front())});
  std::ranges::stable_sort(all, std::greater(), &Island::size);
  all.resize(std::min(all.size(), kMaxIslands));
  return all;
}

double diagonal_of(const Box& box) { return length({box.width(), box.height()}); }

bool borders_other_land(const MapObject& land, std::span<const MapObject> objects,
                        const LandGrid& lands) {
  const double step = 1.5 * lands.cell_pixels();
  for (const Area& area : land.areas) {
    for (const Vec2 corner : area.front()) {
      for (const Vec2 way : {Vec2{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        const std::uint32_t owner = lands.owner_at(corner + (way * step));
        if (owner != kNone && objects[owner].name != land.name) return true;
      }
    }
  }
  return false;
}

/// `group` has the indices of lands of one name. A land that is merged into another loses its
/// areas.
void merge_group(std::vector<std::size_t> group, std::span<MapObject> objects,
                 const LandGrid& lands) {
  constexpr std::size_t kMaxWholes = 64;
  const auto reach_of = [&](std::size_t i) {
    const Box box = bounds_around(objects[i].areas);
    return box.grown(std::max(box.width(), box.height()) / 2);
  };
  std::ranges::stable_sort(group, std::greater(),
                           [&](std::size_t i) { return diagonal_of(reach_of(i)); });
  std::vector<std::pair<MapObject*, Box>> wholes;
  for (const std::size_t i : group) {
    MapObject& piece = objects[i];
    const Box reach = reach_of(i);
    const auto whole =
        std::ranges::find_if(wholes, [&](const auto& one) { return overlap(one.second, reach); });
    if (whole == wholes.end() || borders_other_land(piece, objects, lands)) {
      if (wholes.size() < kMaxWholes) wholes.emplace_back(&piece, reach);
      continue;
    }
    whole->second.include(reach);
    whole->first->merged_ids.push_back(piece.id);
    std::ranges::move(piece.areas, std::back_inserter(whole->first->areas));
    piece.areas.clear();
  }
}

}  // namespace

void merge_islands(std::vector<MapObject>& objects) {
  std::map<std::pair<std::string_view, std::string_view>, std::vector<std::size_t>> groups;
  Box all;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (objects[i].kind != Kind::land) continue;
    all.include(bounds_around(objects[i].areas));
    if (!objects[i].name.empty()) groups[{objects[i].layer, objects[i].name}].push_back(i);
  }
  // Two lands of one name are more likely to be namesakes than an archipelago.
  std::erase_if(groups, [](const auto& group) { return group.second.size() < 3; });
  if (groups.empty()) return;
  const LandGrid lands(objects, all.grown(4), 1e6);
  for (auto& [key, group] : groups) merge_group(std::move(group), objects, lands);
  std::erase_if(objects,
                [](const MapObject& one) { return one.kind == Kind::land && one.areas.empty(); });
}

std::vector<Area> joined_if_scattered(std::span<const Area> areas, double map_width) {
  std::vector<Area> joined(areas.begin(), areas.end());
  std::vector<Island> rest = largest_first(areas);
  const double extent = diagonal_of(bounds_around(areas));
  if (diagonal_of(rest.front().bounds) >= kMaxScatteredShare * extent) return joined;
  // The strips form the shortest tree that reaches every piece (Prim's algorithm).
  rest.front().to_group = 0;
  rest.front().nearest = rest.front().bounds.middle();
  while (!rest.empty()) {
    const auto nearest = std::ranges::min_element(rest, {}, &Island::to_group);
    const Vec2 middle = nearest->bounds.middle();
    if (std::abs(middle.x - nearest->nearest.x) > map_width / 2) break;
    OrientedBox strip = box_along(nearest->nearest, middle, kStripShare * extent / 2);
    strip.half.x += strip.half.y / 2;
    joined.push_back({{strip.at(-1, -1), strip.at(1, -1), strip.at(1, 1), strip.at(-1, 1)}});
    rest.erase(nearest);
    for (Island& other : rest) {
      if (const double away = length(other.bounds.middle() - middle); away < other.to_group)
        std::tie(other.to_group, other.nearest) = std::pair(away, middle);
    }
  }
  return joined;
}

IslandGroup main_group_of(std::span<const Area> areas, double min_reach) {
  std::vector<Island> rest = largest_first(areas);
  const Box main_bounds = rest.front().bounds;
  double main_size = 0;
  rest.front().to_group = 0;
  IslandGroup group;
  double size = 0;
  while (!rest.empty()) {
    const auto nearest = std::ranges::min_element(rest, {}, &Island::to_group);
    const Island island = *nearest;
    // Large islands belong together across wide straits, but a far rock is on its own.
    if (island.to_group > std::max(min_reach, 2 * std::sqrt(std::min(island.size, size)))) break;
    rest.erase(nearest);
    size += island.size;
    // A piece whose box only touches the main island's was cut from it, as at the antimeridian.
    if (group.islands.empty() || (overlap(island.bounds.grown(0.05), main_bounds) &&
                                  !overlap(island.bounds.grown(-0.05), main_bounds)))
      main_size += island.size;
    group.islands.push_back(*island.area);
    group.widest_strait = std::max(group.widest_strait, island.to_group);
    for (Island& other : rest)
      other.to_group = std::min(other.to_group, gap_between(other.bounds, island.bounds));
  }
  group.is_archipelago = main_size < kMaxMainIslandShare * size;
  return group;
}

}  // namespace isoglyph::placing
