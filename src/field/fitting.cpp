// True distances at the texels do not give the true outline between them: interpolation cuts across
// curves, and rounding to bytes shifts straight edges. So the texels beside the edge are moved by a
// few levels, to the least squared median at points along the outline.
//
// All of a texel's channels move together. The median then moves by just the interpolated shift, so
// the problem is linear. The cells that this cannot mend, as where strokes nearly touch, go to a
// search.

#include "field/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace isoglyph {
namespace {

constexpr float kStepTexels = 0.4F;
/// A point that is further off than this would only drag its neighbours away.
constexpr float kOutlierTexels = 0.15F;
/// A cell that is still this far off is searched.
constexpr float kGoodEnoughTexels = 0.03F;
/// Outlines move with the texels, so this bounds the harm to them.
constexpr float kMostShiftTexels = 0.15F;
/// What a shift costs, beside an error along one texel of the outline.
constexpr float kStiffness = 0.005F;
constexpr int kSweeps = 6;
constexpr int kWholeSweeps = 3;

struct OutlinePoint {
  Cell cell;
  std::array<float, 4>
      shares{};  ///< Of the cell's texels: bottom left, bottom right, and the top two.
  float length_texels = 0;
};

std::vector<OutlinePoint> points_along(const Lines& lines, const SampleGrid& grid) {
  std::vector<OutlinePoint> points;
  const auto width = static_cast<float>(grid.width);
  const auto height = static_cast<float>(grid.height);
  for (std::size_t i = 0; i < lines.count; ++i) {
    // Only the stretch that can be on the field, of a line that may be far longer.
    const float nearest = ((width * grid.pitch_x / 2 - lines.x[i]) * lines.dx[i]) +
                          ((height * grid.pitch_y / 2 - lines.y[i]) * lines.dy[i]);
    const float from = std::max(-lines.half_length[i], nearest - width - height);
    const float length = std::min(lines.half_length[i], nearest + width + height) - from;
    if (!(length > 0)) continue;
    const int count = static_cast<int>(std::min(length, 4 * (width + height)) / kStepTexels) + 1;
    const float step = length / static_cast<float>(count);
    for (int k = 0; k < count; ++k) {
      const float along = from + (step * (static_cast<float>(k) + 0.5F));
      const float x = ((lines.x[i] + (along * lines.dx[i])) / grid.pitch_x) - 0.5F;
      const float y = ((lines.y[i] + (along * lines.dy[i])) / grid.pitch_y) - 0.5F;
      const bool has_four_texels = x >= 0 && y >= 0 && x < width - 1 && y < height - 1;
      if (!has_four_texels) continue;
      const Cell cell{static_cast<int>(x), static_cast<int>(y)};
      const float u = x - static_cast<float>(cell.x);
      const float v = y - static_cast<float>(cell.y);
      points.push_back({cell, {(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v}, step});
    }
  }
  return points;
}

float level_at(const OutlinePoint& point, ImageView<std::uint8_t> field) {
  const std::uint8_t* low = field.pixel(point.cell.x, point.cell.y);
  const std::uint8_t* high = low + field.stride;
  const auto channel = [&](int i) {
    const std::array<float, 4> levels{
        static_cast<float>(low[i]), static_cast<float>(low[i + field.channels]),
        static_cast<float>(high[i]), static_cast<float>(high[i + field.channels])};
    return std::inner_product(levels.begin(), levels.end(), point.shares.begin(), 0.0F);
  };
  if (field.channels == 1) return channel(0);
  const float red = channel(0);
  const float green = channel(1);
  return std::max(std::min(red, green), std::min(std::max(red, green), channel(2)));
}

/// The normal equations of the shifts, which are in levels.
class Shifts {
 public:
  explicit Shifts(ImageView<std::uint8_t> field)
      : field_(field),
        rows_(static_cast<std::size_t>(field.width) * static_cast<std::size_t>(field.height)) {}

  void add(const OutlinePoint& point, float error_levels) {
    std::array<Row*, 4> four{};
    for (std::size_t i = 0; i < four.size(); ++i) {
      const Cell texel{point.cell.x + static_cast<int>(i % 2),
                       point.cell.y + static_cast<int>(i / 2)};
      Row& row = *(four[i] = row_of(texel));
      if (row.own == 0) {
        row.own = kStiffness;
        if (texel.x > 0 && texel.y > 0 && texel.x + 1 < field_.width && texel.y + 1 < field_.height)
          moving_.push_back(texel);
      }
      row.own += point.length_texels * point.shares[i] * point.shares[i];
      row.pull -= point.length_texels * point.shares[i] * error_levels;
    }
    const auto product = [&](std::size_t a, std::size_t b) {
      return point.length_texels * point.shares[a] * point.shares[b];
    };
    four[0]->right += product(0, 1);
    four[2]->right += product(2, 3);
    four[0]->up += product(0, 2);
    four[1]->up += product(1, 3);
    four[0]->across += product(0, 3);
  }

  /// By Gauss-Seidel.
  void solve(float most_levels) {
    const auto best = [&](const Row* row) {
      const Row* up = row + field_.width;
      const Row* down = row - field_.width;
      const float others = (row->right * row[1].shift) + (row[-1].right * row[-1].shift) +
                           (row->up * up->shift) + (down->up * down->shift) +
                           (row->across * up[1].shift) + (row[-1].across * up[-1].shift) +
                           (down->across * down[1].shift) + (down[-1].across * down[-1].shift);
      return std::clamp((row->pull - others) / row->own, -most_levels, most_levels);
    };
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (const Cell texel : moving_) row_of(texel)->shift = best(row_of(texel));
    }
    // Those that weigh most are rounded first, and the others make up for it.
    constexpr float kHeavy = 0.2F;
    std::ranges::stable_partition(moving_, [&](Cell texel) { return row_of(texel)->own > kHeavy; });
    for (int sweep = 0; sweep < kWholeSweeps; ++sweep) {
      for (const Cell texel : moving_) row_of(texel)->shift = std::round(best(row_of(texel)));
    }
  }

  void apply() {
    for (const Cell texel : moving_) {
      for (std::uint8_t& level :
           std::span(field_.pixel(texel.x, texel.y), field_.channels == 1 ? 1 : 3))
        level = static_cast<std::uint8_t>(
            std::clamp(level + static_cast<int>(row_of(texel)->shift), 0, 255));
    }
  }

 private:
  /// How one texel's shift weighs with itself, and with the later texels that it shares a cell
  /// with.
  struct Row {
    float own = 0;
    float right = 0;
    float up = 0;
    float across = 0;  ///< Both diagonals of its cell have the same product.
    float pull = 0;
    float shift = 0;
  };

  Row* row_of(Cell texel) {
    return rows_.data() + (std::ptrdiff_t{texel.y} * field_.width) + texel.x;
  }

  ImageView<std::uint8_t> field_;
  std::vector<Row> rows_;
  std::vector<Cell> moving_;
};

}  // namespace

void fit_edge(const Edges& edges, const SampleGrid& grid, Range range,
              ImageView<std::uint8_t> field) {
  if (range.outer * range.inner >= 0) return;  // The bytes do not hold the edge.
  const auto edge_level = static_cast<float>(-255 * range.outer / range.width());
  const auto levels_per_texel = static_cast<float>(255 / std::abs(range.width()));
  const std::vector<OutlinePoint> points = points_along(edges.lines, grid);

  Shifts shifts(field);
  std::vector<Cell> hard;
  for (const OutlinePoint& point : points) {
    const float error = level_at(point, field) - edge_level;
    if (std::abs(error) < std::max(kOutlierTexels * levels_per_texel, 1.0F)) {
      shifts.add(point, error);
    } else {
      hard.push_back(point.cell);
    }
  }
  shifts.solve(std::max(std::floor(std::min(kMostShiftTexels * levels_per_texel, 255.0F)), 1.0F));
  shifts.apply();

  for (const OutlinePoint& point : points) {
    if (std::abs(level_at(point, field) - edge_level) >
        std::max(kGoodEnoughTexels * levels_per_texel, 1.0F))
      hard.push_back(point.cell);
  }
  if (!hard.empty()) search_cells(edges, grid, range, hard, field);
}

}  // namespace isoglyph
