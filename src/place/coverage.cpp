#include "place/coverage.hpp"

#include <numeric>

namespace isoglyph::placing {
namespace {

/// What an edge adds to the coverage of a cell, and of all the cells after it in its row.
struct CoverageStep {
  int row = 0;
  int column = 0;
  float change = 0;
};

/// Collects steps. Once they outnumber the grid's cells, as for a ring that scribbles all over the
/// map, those of each cell are added up, so that memory is bounded by the grid.
class StepList {
 public:
  explicit StepList(const CellGrid& grid)
      : stride_(static_cast<std::size_t>(grid.width) + 2),
        cells_(stride_ * static_cast<std::size_t>(grid.height)) {}

  void add(const CoverageStep& step) {
    steps_.push_back(step);
    if (steps_.size() > (cells_ / 4) + 1024) add_up();
  }
  std::vector<CoverageStep> take() && {
    if (!sums_.empty()) add_up();
    for (std::size_t i = 0; i < sums_.size(); ++i) {
      if (sums_[i] != 0)
        steps_.push_back({static_cast<int>(i / stride_), static_cast<int>(i % stride_), sums_[i]});
    }
    return std::move(steps_);
  }

 private:
  void add_up() {
    sums_.resize(cells_);
    for (const auto& [row, column, change] : steps_)
      sums_[(static_cast<std::size_t>(row) * stride_) + static_cast<std::size_t>(column)] += change;
    steps_.clear();
  }

  std::size_t stride_;
  std::size_t cells_;
  std::vector<CoverageStep> steps_;
  std::vector<float> sums_;
};

void add_edge_in_row(int row, double left, double right, double height, int width,
                     StepList& steps) {
  const auto add = [&](double middle, double share) {
    const double x = std::clamp(middle, 0.0, 1.0 * width);
    const int column = static_cast<int>(x);
    steps.add({row, column, static_cast<float>(share * height * (column + 1 - x))});
    steps.add({row, column + 1, static_cast<float>(share * height * (x - column))});
  };
  if (right - left < 1e-9) add(left, 1);
  for (double x = left; right - left >= 1e-9 && x < std::min(right, 1.0 * width);) {
    const double next = std::min(std::max(std::floor(x) + 1, 0.0), right);
    add((x + next) / 2, (next - x) / (right - left));
    x = next;
  }
}

void add_edge(Vec2 from, Vec2 to, double sign, const CellGrid& grid, StepList& steps) {
  if (from.y == to.y) return;
  if (from.y > to.y) {
    std::swap(from, to);
    sign = -sign;
  }
  const auto x_at = [&](double y) {
    return from.x + ((to.x - from.x) * ((y - from.y) / (to.y - from.y)));
  };
  const double end = std::min(to.y, 1.0 * grid.height);
  for (int row = static_cast<int>(std::clamp(from.y, 0.0, 1.0 * grid.height)); row < end; ++row) {
    const double top = std::max(from.y, 1.0 * row);
    const double bottom = std::min(row + 1.0, end);
    const auto [left, right] = std::minmax({x_at(top), x_at(bottom)});
    add_edge_in_row(row, left, right, sign * (bottom - top), grid.width, steps);
  }
}

/// A counting sort, which keeps the order of equal keys. So sums are the same on every system.
void sort_steps(std::vector<CoverageStep>& steps, int CoverageStep::* key) {
  const auto [least, most] = std::ranges::minmax(steps, {}, key);
  const auto bucket_of = [&, first = least.*key](const CoverageStep& step) {
    return static_cast<std::size_t>(step.*key - first);
  };
  std::vector<std::size_t> starts(bucket_of(most) + 2);
  for (const CoverageStep& step : steps) ++starts[bucket_of(step) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<CoverageStep> sorted(steps.size());
  for (const CoverageStep& step : steps) sorted[starts[bucket_of(step)]++] = step;
  steps = std::move(sorted);
}

}  // namespace

std::vector<CoveredRun> coverage_of(std::span<const Area> areas, const CellGrid& grid) {
  const auto to_cells = [&](Vec2 p) { return (p - grid.origin) * (1 / grid.cell_pixels); };
  StepList list(grid);
  for (const Area& area : areas) {
    for (const Polyline& ring : area) {
      const double sign = (signed_area(ring) < 0) == (&ring == area.data()) ? 1 : -1;
      Vec2 from = ring.back();
      for (const Vec2 to : ring)
        add_edge(to_cells(std::exchange(from, to)), to_cells(to), sign, grid, list);
    }
  }
  std::vector<CoverageStep> steps = std::move(list).take();
  if (steps.empty()) return {};
  sort_steps(steps, &CoverageStep::column);
  sort_steps(steps, &CoverageStep::row);
  std::vector<CoveredRun> runs;
  double sum = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const CoverageStep& step = steps[i];
    const bool ends_row = i + 1 == steps.size() || steps[i + 1].row != step.row;
    const int end = ends_row ? grid.width : std::min(steps[i + 1].column, grid.width);
    sum += step.change;
    if (const double share = std::abs(sum); step.column < end && share > 0.002)
      runs.push_back({step.row, step.column, end, share > 0.998 ? 1 : static_cast<float>(share)});
    if (ends_row) sum = 0;
  }
  return runs;
}

AreaMask::AreaMask(std::span<const Area> areas) {
  constexpr double kMaxRows = 2000;
  const Box box = bounds_around(areas);
  const double cell = std::max(std::max(box.width(), box.height()) / kMaxRows, 0.5);
  grid_ = {{box.left, box.top},
           cell,
           static_cast<int>(box.width() / cell) + 1,
           static_cast<int>(box.height() / cell) + 1};
  runs_ = coverage_of(areas, grid_);
  std::erase_if(runs_, [](const CoveredRun& run) { return run.share < 0.5F; });
}

bool AreaMask::contains(Vec2 point) const {
  const Vec2 p = (point - grid_.origin) * (1 / grid_.cell_pixels);
  if (p.x < 0 || p.y < 0 || p.x >= grid_.width || p.y >= grid_.height) return false;
  const std::pair cell{static_cast<int>(p.y), static_cast<int>(p.x)};
  const auto run = std::ranges::upper_bound(
      runs_, cell, {}, [](const CoveredRun& one) { return std::pair(one.row, one.end); });
  return run != runs_.end() && run->row == cell.first && run->from <= cell.second;
}

}  // namespace isoglyph::placing
