#include "image/resample.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/parallel.hpp"

namespace isoglyph {
namespace {

using Sum = std::array<float, 4>;

struct Filter {
  int first = 0;
  std::vector<float> weights;
};

Filter filter_for(int index, int from_size, int to_size) {
  const double step = static_cast<double>(from_size) / to_size;
  const double middle = ((index + 0.5) * step) - 0.5;
  const double radius = std::max(step, 1.0);
  Filter filter{std::max(static_cast<int>(std::ceil(middle - radius)), 0), {}};
  float total = 0;
  for (int i = filter.first; i < from_size && i < middle + radius; ++i) {
    total += filter.weights.emplace_back(static_cast<float>(1 - (std::abs(i - middle) / radius)));
  }
  for (float& weight : filter.weights) weight /= total;
  return filter;
}

void blend_rows(ImageView<const std::uint8_t> from, int first_row, const Filter& filter,
                std::vector<Sum>& row) {
  row.assign(static_cast<std::size_t>(from.width), {});
  int y = filter.first - first_row;
  for (const float weight : filter.weights) {
    const std::uint8_t* pixel = from.pixel(0, y++);
    for (Sum& sum : row) {
      const float alpha = weight * static_cast<float>(pixel[3]);
      for (std::size_t c = 0; c < 3; ++c) sum[c] += alpha * static_cast<float>(pixel[c]);
      sum[3] += alpha;
      pixel += 4;
    }
  }
}

}  // namespace

std::pair<int, int> source_rows(int row, int from_height, int to_height) {
  const Filter filter = filter_for(row, from_height, to_height);
  return {filter.first, filter.first + static_cast<int>(filter.weights.size())};
}

void resample(ImageView<const std::uint8_t> from, ImageView<std::uint8_t> to) {
  resample(from, {0, from.height}, to, {0, to.height});
}

void resample(ImageView<const std::uint8_t> from, RowsOf from_rows, ImageView<std::uint8_t> to,
              RowsOf to_rows) {
  if (from.width == to.width && from_rows.picture_height == to_rows.picture_height) {
    for (int y = 0; y < to.height; ++y)
      std::ranges::copy(from.row(to_rows.first + y - from_rows.first), to.row(y).begin());
    return;
  }
  std::vector<Filter> columns;
  columns.reserve(static_cast<std::size_t>(to.width));
  for (int x = 0; x < to.width; ++x) columns.push_back(filter_for(x, from.width, to.width));
  run_workers(static_cast<std::size_t>(to.height), [&](WorkQueue& rows) {
    std::vector<Sum> row;
    while (const std::optional<std::size_t> next = rows.next()) {
      const auto y = static_cast<int>(*next);
      blend_rows(from, from_rows.first,
                 filter_for(to_rows.first + y, from_rows.picture_height, to_rows.picture_height),
                 row);
      std::uint8_t* pixel = to.pixel(0, y);
      for (const Filter& filter : columns) {
        Sum sum{};
        auto source = row.begin() + filter.first;
        for (const float weight : filter.weights) {
          for (std::size_t c = 0; c < 4; ++c) sum[c] += weight * (*source)[c];
          ++source;
        }
        for (std::size_t c = 0; c < 4; ++c) {
          *pixel++ = static_cast<std::uint8_t>(
              std::lrint(c < 3 ? sum[c] / std::max(sum[3], 1e-9F) : sum[c]));
        }
      }
    }
  });
}

}  // namespace isoglyph
