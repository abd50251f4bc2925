#include "place/interior.hpp"

#include <numbers>
#include <queue>

#include "place/coverage.hpp"

namespace isoglyph::placing {
namespace {

constexpr double kMaxCells = 14000;
constexpr double kMaxCellsAcross = 1000;
/// The spine is found on a coarser grid, in which at most this many cells are inside.
constexpr double kSpineCells = 1000;
constexpr std::size_t kMaxTouchingPieces = 256;
constexpr float kFar = 1e9F;

struct Parabola {
  double tip, height, lowest_from;
};

/// One pass of a squared distance transform along a row, by the lower envelope of parabolas
/// (Felzenszwalb and Huttenlocher, Distance Transforms of Sampled Functions).
void spread_squares(std::span<float> row, std::vector<Parabola>& hull) {
  hull.clear();
  for (std::size_t i = 0; i < row.size(); ++i) {
    Parabola next{static_cast<double>(i), row[i], -1};
    for (; !hull.empty(); hull.pop_back()) {
      const Parabola& last = hull.back();
      next.lowest_from =
          ((next.height - last.height) / (next.tip - last.tip) + next.tip + last.tip) / 2;
      if (next.lowest_from > last.lowest_from) break;
    }
    hull.push_back(next);
  }
  for (std::size_t i = row.size(); i-- > 0;) {
    const auto x = static_cast<double>(i);
    while (hull.size() > 1 && hull.back().lowest_from > x) hull.pop_back();
    row[i] =
        static_cast<float>(((x - hull.back().tip) * (x - hull.back().tip)) + hull.back().height);
  }
}

/// The first four share a side with the cell.
std::array<std::size_t, 8> neighbours_of(std::size_t cell, std::size_t width) {
  const std::size_t up = cell - width;
  const std::size_t down = cell + width;
  return {cell - 1, cell + 1, up, down, up - 1, up + 1, down - 1, down + 1};
}

/// The path from `start` that passes through the most area, as cells from its far end to `start`.
/// The cells on the grid's border must have a depth of 0.
std::vector<std::size_t> longest_path(std::span<const float> depths, std::size_t width,
                                      std::size_t start) {
  struct Reached {
    double toil = std::numeric_limits<double>::infinity();
    double swept = 0;
    std::size_t from = 0;
  };
  std::vector<Reached> cells(depths.size());
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  cells[start] = {0, 0, start};
  std::size_t furthest = start;
  for (open.emplace(0, start); !open.empty();) {
    const auto [toil, cell] = open.top();
    open.pop();
    if (toil > cells[cell].toil) continue;
    if (cells[cell].swept > cells[furthest].swept) furthest = cell;
    int count = 0;
    for (const std::size_t next : neighbours_of(cell, width)) {
      const double step = count++ < 4 ? 1 : std::numbers::sqrt2;
      const double depth = depths[next];
      // Cells near the edge cost more to cross, so each path keeps to the middle while it can.
      if (depth == 0 || toil + (step / (depth * depth)) >= cells[next].toil) continue;
      cells[next] = {toil + (step / (depth * depth)), cells[cell].swept + (step * depth), cell};
      open.emplace(cells[next].toil, next);
    }
  }
  std::vector<std::size_t> path{furthest};
  while (path.back() != start) path.push_back(cells[path.back()].from);
  return path;
}

}  // namespace

Interior::Interior(std::span<const Area> areas, const Box& map, bool is_loose) {
  const Area& largest = *std::ranges::max_element(areas, {}, size_of);
  area_ = size_of(largest);
  bounds_ = bounds_of(largest.front());
  // A shape may have been cut into pieces that touch, as at the antimeridian.
  std::vector<Box> others(areas.size());
  std::ranges::transform(areas, others.begin(),
                         [](const Area& one) { return bounds_of(one.front()); });
  Box box = bounds_;
  std::vector<Box> reached{bounds_};
  for (std::size_t i = 0; i < std::min(reached.size(), kMaxTouchingPieces); ++i) {
    const auto touching = std::ranges::partition(
        others, [&](const Box& other) { return !overlap(other, reached[i].grown(1)); });
    reached.insert(reached.end(), touching.begin(), touching.end());
    others.erase(touching.begin(), touching.end());
  }
  for (const Box& piece : reached) box.include(piece);
  rasterize(areas, box, is_loose ? 0 : 0.97F);
  finish(map);
  is_thin_ = clearance_at(pole_) < 2 * cell_ ||
             bounds_.width() + bounds_.height() < 0.6 * (box.width() + box.height());
}

Interior::Interior(std::span<const Area> islands, const Box& map, double reach,
                   const std::function<bool(Vec2)>& is_foreign)
    : bounds_(bounds_around(islands)) {
  rasterize(islands, bounds_.grown(reach), 0);
  // A morphological closing: the islands grow by the reach, and the result shrinks by as much.
  const auto keep_where = [&](const auto& test) {
    for (float& depth : depths_) depth = test(depth * cell_) ? kFar : 0;
  };
  keep_where([](double mark) { return mark == 0; });
  measure_depths();
  keep_where([&](double to_island) { return to_island <= reach; });
  measure_depths();
  keep_where([&](double to_open_sea) { return to_open_sea > reach - cell_; });
  for (std::size_t cell = 0; cell < depths_.size(); ++cell) {
    if (depths_[cell] > 0 && is_foreign(middle_of(cell))) depths_[cell] = 0;
  }
  finish(map);
}

void Interior::rasterize(std::span<const Area> areas, const Box& box, float min_share) {
  cell_ = std::max({std::sqrt(box.width() * box.height() / kMaxCells),
                    box.width() / kMaxCellsAcross, box.height() / kMaxCellsAcross, 1.0});
  origin_ = Vec2{box.left, box.top} - Vec2{cell_, cell_};
  const CellGrid grid{origin_, cell_, static_cast<int>(box.width() / cell_) + 3,
                      static_cast<int>(box.height() / cell_) + 3};
  width_ = static_cast<std::size_t>(grid.width);
  height_ = static_cast<std::size_t>(grid.height);
  depths_.resize(width_ * height_);
  for (const CoveredRun& run : coverage_of(areas, grid)) {
    const auto row = depths_.begin() + (std::ptrdiff_t{run.row} * grid.width);
    if (run.share > min_share) std::fill(row + run.from, row + run.end, kFar);
  }
}

/// Turns the marks into each cell's distance from the nearest cell that has no mark.
void Interior::measure_depths() {
  for (std::size_t i = width_; i < depths_.size(); ++i)
    depths_[i] = std::min(depths_[i], depths_[i - width_] + 1);
  for (std::size_t i = depths_.size() - width_; i-- > 0;)
    depths_[i] = std::min(depths_[i], depths_[i + width_] + 1);
  for (float& depth : depths_) depth = std::min(depth * depth, kFar);
  std::vector<Parabola> hull;
  for (std::size_t y = 0; y < height_; ++y)
    spread_squares(std::span(depths_).subspan(y * width_, width_), hull);
  for (float& depth : depths_) depth = std::sqrt(depth);
}

void Interior::finish(const Box& map) {
  for (std::size_t y = 0; y < height_; ++y) {
    for (std::size_t x = 0; x < width_; ++x) {
      const Vec2 cells{static_cast<double>(x) + 0.5, static_cast<double>(y) + 0.5};
      if (x == 0 || y == 0 || x + 1 == width_ || y + 1 == height_ ||
          !map.contains(box_at(origin_ + (cells * cell_))))
        depths_[(y * width_) + x] = 0;
    }
  }
  measure_depths();
  pole_ = centroid_ = bounds_.middle();
  keep_largest_piece();
}

Vec2 Interior::middle_of(std::size_t cell) const {
  const std::size_t row = cell / width_;
  return origin_ +
         (Vec2{static_cast<double>(cell % width_) + 0.5, static_cast<double>(row) + 0.5} * cell_);
}

void Interior::keep_largest_piece() {
  std::vector<std::uint8_t> is_seen(depths_.size());
  std::vector<std::size_t> largest;
  for (std::size_t start = 0; start < depths_.size(); ++start) {
    if (depths_[start] == 0 || is_seen[start] != 0) continue;
    std::vector<std::size_t> piece{start};
    is_seen[start] = 1;
    for (std::size_t i = 0; i < piece.size(); ++i) {
      for (const std::size_t cell : neighbours_of(piece[i], width_)) {
        if (depths_[cell] > 0 && is_seen[cell] == 0) piece.push_back(cell);
        is_seen[cell] = 1;
      }
    }
    if (piece.size() > largest.size()) std::swap(piece, largest);
    for (const std::size_t cell : piece) depths_[cell] = 0;
  }
  if (largest.empty()) return;
  const auto count = static_cast<double>(largest.size());
  area_ = std::max(area_, count * cell_ * cell_);
  centroid_ = {};
  bounds_ = {};
  for (const std::size_t cell : largest) {
    centroid_ = centroid_ + (middle_of(cell) * (1 / count));
    bounds_.include(box_at(middle_of(cell), {cell_, cell_}));
  }
  // Among the cells that are about equally deep, prefer the most central.
  pole_ = middle_of(std::ranges::max(largest, {}, [&](std::size_t cell) {
    return (depths_[cell] * cell_) - (0.02 * length(middle_of(cell) - centroid_));
  }));
}

double Interior::clearance_at(Vec2 point) const {
  const Vec2 p = ((point - origin_) * (1 / cell_)) - Vec2{0.5, 0.5};
  const bool is_on_grid = p.x >= 0 && p.y >= 0 && p.x < static_cast<double>(width_ - 1) &&
                          p.y < static_cast<double>(height_ - 1);
  if (!is_on_grid) return 0;
  const std::size_t cell = (static_cast<std::size_t>(p.y) * width_) + static_cast<std::size_t>(p.x);
  const auto along_row = [&](std::size_t left) {
    return depths_[left] + ((depths_[left + 1] - depths_[left]) * (p.x - std::floor(p.x)));
  };
  const double above = along_row(cell);
  const double depth = above + ((along_row(cell + width_) - above) * (p.y - std::floor(p.y)));
  // The edge may be anywhere in the nearest cell that it crosses.
  return std::max(depth - (std::numbers::sqrt2 / 2), 0.0) * cell_;
}

Polyline Interior::spine() const {
  const auto inside = static_cast<double>(std::ssize(depths_) - std::ranges::count(depths_, 0.0F));
  if (inside == 0) return {};
  // Each coarse cell stands for the deepest of its fine cells, which keeps narrow necks open.
  const auto stride = static_cast<std::size_t>(
                          std::max(std::sqrt(inside / kSpineCells), std::min(inside / 300, 2.0))) +
                      1;
  const std::size_t width = (width_ / stride) + 3;
  std::vector<float> depths(width * ((height_ / stride) + 3));
  std::vector<std::size_t> deepest(depths.size());
  for (std::size_t y = 0; y < height_; ++y) {
    for (std::size_t x = 0; x < width_; ++x) {
      const std::size_t fine = (y * width_) + x;
      const std::size_t coarse = (((y / stride) + 1) * width) + (x / stride) + 1;
      if (depths_[fine] > depths[coarse])
        std::tie(depths[coarse], deepest[coarse]) = std::pair(depths_[fine], fine);
    }
  }
  const auto start = static_cast<std::size_t>(std::ranges::max_element(depths) - depths.begin());
  Polyline line;
  for (const std::size_t cell :
       longest_path(depths, width, longest_path(depths, width, start).front()))
    line.push_back(middle_of(deepest[cell]));
  return line;
}

}  // namespace isoglyph::placing
