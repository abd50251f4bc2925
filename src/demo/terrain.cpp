#include "demo/terrain.hpp"

#include <array>
#include <functional>
#include <numbers>
#include <queue>

#include "demo/places.hpp"

namespace map {
namespace {

constexpr auto kShore = std::to_array<Point>(
    {{340, 260},  {450, 180},  {600, 200},  {720, 140},  {900, 160},  {1040, 130},
     {1180, 190}, {1290, 290}, {1400, 370}, {1430, 520}, {1350, 620}, {1370, 730},
     {1270, 840}, {1160, 870}, {1100, 780}, {1040, 680}, {930, 650},  {840, 710},
     {820, 820},  {750, 920},  {620, 960},  {500, 900},  {440, 790},  {330, 740},
     {260, 650},  {330, 570},  {400, 510},  {310, 450},  {270, 350},  {340, 260}});

struct Islet {
  Point middle;
  double radius = 0;
};
constexpr auto kIslets = std::to_array<Islet>({{{205, 850}, 42},
                                               {{285, 925}, 30},
                                               {{150, 770}, 24},
                                               {{350, 985}, 17},
                                               {{1000, 950}, 26},
                                               {{1400, 170}, 34},
                                               {{1462, 232}, 17}});

constexpr double kRiverArea = 1500;
constexpr std::size_t kNoCell = Grid::kCells;

Point shaken(Point p, double by, double size, int octaves, int seed) {
  return {p.x + (by * noise(p, size, octaves, seed, 0.56)),
          p.y + (by * noise(p, size, octaves, seed + 20, 0.56))};
}

double inland_at(Point place) {
  const Point p = shaken(place, 36, 110, 7, 100);
  bool is_inside = false;
  for (std::size_t i = 1; i < kShore.size(); ++i) {
    const Point a = kShore.at(i - 1);
    const Point b = kShore.at(i);
    if ((a.y > p.y) != (b.y > p.y) && p.x < between(a, b, (p.y - a.y) / (b.y - a.y)).x)
      is_inside = !is_inside;
  }
  double inland = distance(p, kShore) * (is_inside ? 1 : -1);
  for (const Islet& islet : kIslets)
    inland = std::max(inland, islet.radius - distance(p, islet.middle));
  return inland + (5 * noise(place, 18, 3, 140));
}

/// How steep the land would be with no water on it.
double uplift_at(Point place) {
  const Point p = shaken(place, 30, 90, 2, 200);
  const double range = ramp(distance(p, kRange), 135, 0);
  const double hills = ramp(distance(p, kHills), 110, 0);
  const double knolls = ramp(noise(place, 150, 3, 240), -0.2, 0.9);
  return 0.035 + (range * range * (0.8 + (0.4 * noise(place, 60, 2, 260)))) +
         (0.3 * hills * hills) + (0.1 * knolls);
}

/// A spanning tree of the cells. Each cell is listed after the cell that it leads to.
struct Tree {
  std::vector<std::size_t> order;
  std::vector<std::size_t> next = std::vector<std::size_t>(Grid::kCells, kNoCell);
};

/// Grows a tree from the roots over the land until it reaches `goal`. Each step extends the cell
/// whose `level` is lowest.
Tree spread(const Grid& inland, const std::vector<std::size_t>& roots, std::size_t goal,
            const std::function<double(std::size_t cell, double from_level, double step)>& level) {
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  Tree tree;
  for (const std::size_t root : roots) open.emplace(0, tree.next[root] = root);
  while (!open.empty() && (goal == kNoCell || tree.next[goal] == kNoCell)) {
    const auto [reached, cell] = open.top();
    open.pop();
    tree.order.push_back(cell);
    for (int i = 0; i < 9; ++i) {
      const std::size_t other =
          Grid::cell_at(Grid::column_of(cell) + (i % 3) - 1, Grid::row_of(cell) + (i / 3) - 1);
      if (tree.next[other] != kNoCell || inland[other] <= 0) continue;
      tree.next[other] = cell;
      open.emplace(level(other, reached, i % 2 == 0 ? std::numbers::sqrt2 : 1), other);
    }
  }
  return tree;
}

Grid drained_areas(const Tree& tree, const Grid& dryness) {
  Grid area;
  for (auto cell = tree.order.rbegin(); cell != tree.order.rend(); ++cell) {
    area[*cell] += 1 - (0.9 * dryness[*cell]);
    if (tree.next[*cell] != *cell) area[tree.next[*cell]] += area[*cell];
  }
  return area;
}

std::vector<Point> smoothed(std::vector<Point> line, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    const std::vector<Point> before = line;
    for (std::size_t i = 1; i + 1 < line.size(); ++i)
      line[i] = between(before[i], between(before[i - 1], before[i + 1], 0.5), 0.5);
  }
  return line;
}

/// Each river runs from a spring to the sea, or to a larger river.
std::vector<River> trace_rivers(const Tree& tree, const Grid& area) {
  std::vector<std::size_t> main_source(Grid::kCells, kNoCell);
  for (const std::size_t cell : tree.order) {
    std::size_t& source = main_source[tree.next[cell]];
    if (tree.next[cell] != cell && area[cell] > kRiverArea / 3 &&
        (source == kNoCell || area[cell] > area[source]))
      source = cell;
  }
  std::vector<River> rivers;
  for (std::size_t cell : tree.order) {
    if (area[cell] <= kRiverArea / 3 || main_source[cell] != kNoCell) continue;
    River river;
    for (; main_source[tree.next[cell]] == cell; cell = tree.next[cell]) {
      river.line.push_back(Grid::middle_of(cell));
      river.drained.push_back(area[cell]);
    }
    for (const std::size_t last : {cell, tree.next[cell]}) {
      river.line.push_back(Grid::middle_of(last));
      river.drained.push_back(area[cell]);
    }
    river.line = smoothed(river.line, 6);
    if (area[cell] > kRiverArea) rivers.push_back(std::move(river));
  }
  return rivers;
}

}  // namespace

Terrain make_terrain() {
  Terrain land{.inland = Grid::of(inland_at),
               .dryness = Grid::of([](Point p) {
                 return ramp(distance(shaken(p, 40, 70, 4, 300), {1290, 520}), 200, 90);
               })};
  const Grid uplift = Grid::of(uplift_at);
  const Grid grain = Grid::of([](Point p) { return noise(p, 26, 5, 400, 0.7); });
  std::vector<std::size_t> sea;
  for (std::size_t cell = 0; cell < Grid::kCells; ++cell) {
    if (land.inland[cell] <= 0 && land.inland[cell] > -12) sea.push_back(cell);
  }
  const Grid broad_uplift = uplift.blurred(40);
  land.height = Grid::of([&](Point p) {
    const double inland = std::max(land.inland.at(p), 0.0);
    return (0.03 * inland) + (2 * broad_uplift.at(p) * std::min(inland, 40.0)) +
           (1.5 * noise(p, 130, 3, 500) * ramp(inland, 0, 60));
  });

  // Erosion: find where the water drains, and then set each slope from the amount of water on it.
  Tree drainage;
  Grid area;
  for (int round = 0; round < 4; ++round) {
    drainage = spread(land.inland, sea, kNoCell, [&](std::size_t cell, double, double) {
      return land.height[cell] + (grain[cell] * (0.4 + (3 * uplift[cell])));
    });
    area = drained_areas(drainage, land.dryness);
    Grid cut;
    for (const std::size_t cell : drainage.order) {
      const std::size_t next = drainage.next[cell];
      const double step = distance(Grid::middle_of(cell), Grid::middle_of(next));
      cut[cell] = cut[next] + (step * uplift[cell] * std::min(7 / std::sqrt(area[cell]), 1.5));
    }
    land.height = cut.blurred(round < 3 ? 3 : 1);
  }
  land.rivers = trace_rivers(drainage, area);
  double highest = 0;
  for (std::size_t cell = 0; cell < Grid::kCells; ++cell)
    highest = std::max(highest, land.height[cell]);
  for (std::size_t cell = 0; cell < Grid::kCells; ++cell) land.height[cell] /= highest;
  return land;
}

std::vector<Point> find_road(const Terrain& terrain, Point from, Point to) {
  const auto cell_of = [](Point p) {
    return Grid::cell_at(static_cast<int>(p.x), static_cast<int>(p.y));
  };
  const Tree tree = spread(terrain.inland, {cell_of(to)}, cell_of(from),
                           [&](std::size_t cell, double cost, double step) {
                             const Point p = Grid::middle_of(cell);
                             const double steepness = 150 * length(terrain.height.slope_at(p));
                             return cost + (step * (1.2 + noise(p, 30, 1, 600) + steepness +
                                                    (2 * ramp(terrain.inland[cell], 14, 0))));
                           });
  std::vector<Point> road{from};
  for (std::size_t cell = cell_of(from); cell != cell_of(to) && tree.next[cell] != kNoCell;)
    road.push_back(Grid::middle_of(cell = tree.next[cell]));
  return smoothed(road, 150);
}

}  // namespace map
