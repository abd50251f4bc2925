#include "place/interior.hpp"

#include <numbers>
#include <queue>

#include "place/coverage.hpp"

namespace isoglyph::placing {
namespace {

constexpr double kMaxCells = 30000;
constexpr double kMaxCellsAcross = 1000;

/// Takes each of a row's squared distances as the height of a parabola's tip, and gives the lowest
/// parabola at each place (Felzenszwalb and Huttenlocher, Distance Transforms of Sampled
/// Functions).
void spread_squares(float* first, std::size_t count, std::size_t stride) {
  struct Parabola {
    double tip, height, lowest_from;
  };
  std::vector<Parabola> hull;
  for (std::size_t i = 0; i < count; ++i) {
    Parabola next{static_cast<double>(i), first[i * stride], -1};
    for (; !hull.empty(); hull.pop_back()) {
      const Parabola& last = hull.back();
      next.lowest_from =
          ((next.height - last.height) / (next.tip - last.tip) + next.tip + last.tip) / 2;
      if (next.lowest_from > last.lowest_from) break;
    }
    hull.push_back(next);
  }
  for (std::size_t i = count; i-- > 0;) {
    const auto x = static_cast<double>(i);
    while (hull.size() > 1 && hull.back().lowest_from > x) hull.pop_back();
    first[i * stride] =
        static_cast<float>(((x - hull.back().tip) * (x - hull.back().tip)) + hull.back().height);
  }
}

}  // namespace

Interior::Interior(std::span<const Area> areas, const Box& map) {
  const Area& largest = *std::ranges::max_element(areas, {}, size_of);
  area_ = size_of(largest);
  bounds_ = bounds_of(largest.front());
  pole_ = centroid_ = bounds_.middle();
  // A shape may have been cut in two, as at the antimeridian.
  Box box = bounds_;
  for (const Area& area : areas) {
    if (overlap(bounds_of(area.front()), bounds_.grown(1))) box.include(bounds_of(area.front()));
  }
  cell_ = std::max({std::sqrt(box.width() * box.height() / kMaxCells),
                    box.width() / kMaxCellsAcross, box.height() / kMaxCellsAcross, 1.0});
  origin_ = Vec2{box.left, box.top} - Vec2{cell_, cell_};
  const int width = static_cast<int>(box.width() / cell_) + 3;
  const int height = static_cast<int>(box.height() / cell_) + 3;
  const Coverage coverage(areas, origin_, cell_, width, height);
  width_ = static_cast<std::size_t>(width);
  height_ = static_cast<std::size_t>(height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const bool is_inside = x > 0 && y > 0 && x + 1 < width && y + 1 < height &&
                             coverage.at(x, y) > 0.97F &&
                             map.contains(box_at(middle_of(depths_.size())));
      depths_.push_back(is_inside ? 1e9F : 0);
    }
  }
  for (std::size_t x = 0; x < width_; ++x) spread_squares(&depths_[x], height_, width_);
  for (std::size_t y = 0; y < height_; ++y) spread_squares(&depths_[y * width_], width_, 1);
  for (float& depth : depths_) depth = std::sqrt(depth);
  keep_largest_piece();
}

Vec2 Interior::middle_of(std::size_t cell) const {
  const std::size_t row = cell / width_;
  return origin_ +
         (Vec2{static_cast<double>(cell % width_) + 0.5, static_cast<double>(row) + 0.5} * cell_);
}

/// The first four share a side with it.
std::array<std::size_t, 8> Interior::neighbours_of(std::size_t cell) const {
  const std::size_t up = cell - width_;
  const std::size_t down = cell + width_;
  return {cell - 1, cell + 1, up, down, up - 1, up + 1, down - 1, down + 1};
}

void Interior::keep_largest_piece() {
  std::vector<bool> is_seen(depths_.size());
  std::vector<std::size_t> largest;
  for (std::size_t start = 0; start < depths_.size(); ++start) {
    if (depths_[start] == 0 || is_seen[start]) continue;
    std::vector<std::size_t> piece{start};
    is_seen[start] = true;
    for (std::size_t i = 0; i < piece.size(); ++i) {
      for (const std::size_t cell : neighbours_of(piece[i])) {
        if (depths_[cell] > 0 && !is_seen[cell]) piece.push_back(cell);
        is_seen[cell] = true;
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
  // Of those that are about as deep, the most central.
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

std::vector<std::size_t> Interior::longest_path(std::size_t start) const {
  struct Reached {
    double toil = std::numeric_limits<double>::infinity();
    double swept = 0;
    std::size_t from = 0;
  };
  std::vector<Reached> cells(depths_.size());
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
    for (const std::size_t next : neighbours_of(cell)) {
      const double step = count++ < 4 ? 1 : std::numbers::sqrt2;
      const double depth = depths_[next];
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

Polyline Interior::spine() const {
  const auto deepest = std::ranges::max_element(depths_);
  if (*deepest == 0) return {};
  const std::vector<std::size_t> path =
      longest_path(longest_path(static_cast<std::size_t>(deepest - depths_.begin())).front());
  Polyline line(path.size());
  std::ranges::transform(path, line.begin(), [&](std::size_t cell) { return middle_of(cell); });
  return line;
}

}  // namespace isoglyph::placing
