#include "place/coverage.hpp"

namespace isoglyph::placing {

// Each edge leaves in a cell what it adds to the coverage from there on; a running sum does the
// rest.
Coverage::Coverage(std::span<const Area> areas, Vec2 origin, double cell_pixels, int width,
                   int height)
    : width_(width), height_(height), cells_(index_of(0, height)) {
  for (const Area& area : areas) {
    for (const Polyline& ring : area) {
      const double sign = (signed_area(ring) < 0) == (&ring == area.data()) ? 1 : -1;
      Vec2 from = ring.back();
      for (const Vec2 to : ring)
        add_edge((std::exchange(from, to) - origin) * (1 / cell_pixels),
                 (to - origin) * (1 / cell_pixels), sign);
    }
  }
  for (int y = 0; y < height; ++y) {
    double sum = 0;
    for (float& cell : std::span(cells_).subspan(index_of(0, y), static_cast<std::size_t>(width)))
      cell = static_cast<float>(std::min(std::abs(sum += cell), 1.0));
  }
}

void Coverage::add_edge(Vec2 from, Vec2 to, double sign) {
  if (from.y > to.y) {
    std::swap(from, to);
    sign = -sign;
  }
  const auto x_at = [&](double y) {
    return std::lerp(from.x, to.x, (y - from.y) / (to.y - from.y));
  };
  const double end = std::min(to.y, 1.0 * height_);
  for (int row = static_cast<int>(std::clamp(from.y, 0.0, 1.0 * height_));
       row < end && from.y < to.y; ++row) {
    const double top = std::max(from.y, 1.0 * row);
    const double bottom = std::min(row + 1.0, end);
    const auto [left, right] = std::minmax({x_at(top), x_at(bottom)});
    add_in_row(row, left, right, sign * (bottom - top));
  }
}

void Coverage::add_in_row(int row, double left, double right, double height) {
  const auto add = [&](double middle, double share) {
    const double x = std::clamp(middle, 0.0, 1.0 * width_);
    const std::size_t cell = index_of(static_cast<int>(x), row);
    cells_[cell] += static_cast<float>(share * height * (std::floor(x) + 1 - x));
    cells_[cell + 1] += static_cast<float>(share * height * (x - std::floor(x)));
  };
  if (right - left < 1e-9) add(left, 1);
  for (double x = left; right - left >= 1e-9 && x < std::min(right, 1.0 * width_);) {
    const double next = std::min(std::max(std::floor(x) + 1, 0.0), right);
    add((x + next) / 2, (next - x) / (right - left));
    x = next;
  }
}

}  // namespace isoglyph::placing
