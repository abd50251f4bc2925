// Each line adds, to the pixels that it crosses, the change of coverage that it makes from the
// pixel on the left. A running sum along each row then gives the coverage.

#include <algorithm>
#include <cmath>

#include "font/color_paint.hpp"

namespace isoglyph::colr {
namespace {

/// Adds a piece of a line that lies within one pixel, and has its middle at `x`.
void add_in_pixel(std::span<float> row, double x, double rise) {
  const auto pixel = static_cast<std::size_t>(x);
  const double left_share = x - static_cast<double>(pixel);
  if (pixel < row.size()) row[pixel] += static_cast<float>(rise * (1 - left_share));
  if (pixel + 1 < row.size()) row[pixel + 1] += static_cast<float>(rise * left_share);
}

/// Adds a piece of a line that lies within one row. What is left of the row counts as its edge.
void add_in_row(std::span<float> row, double left, double right, double rise) {
  const auto width = static_cast<double>(row.size());
  if (left >= width) return;
  if (right <= 0 || right - left < 1e-6) {
    add_in_pixel(row, std::max(left, 0.0), rise);
    return;
  }
  const double slope = rise / (right - left);
  if (left < 0) add_in_pixel(row, 0, -left * slope);
  right = std::min(right, width);
  for (double x = std::max(left, 0.0); x < right;) {
    const double next = std::min(static_cast<int>(x) + 1.0, right);
    add_in_pixel(row, (x + next) / 2, (next - x) * slope);
    x = next;
  }
}

void add_to_mask(Vec2 from, Vec2 to, ImageView<float> mask) {
  const double top = std::min<double>(std::max(from.y, to.y), mask.height);
  double y = std::max(std::min(from.y, to.y), 0.0);
  if (top - y < 1e-9) return;
  const double sign = to.y > from.y ? 1 : -1;
  const double run = (to.x - from.x) / (to.y - from.y);
  double x = from.x + ((y - from.y) * run);
  for (auto row = static_cast<int>(y); y < top; ++row) {
    const double next_y = std::min(row + 1.0, top);
    const double next_x = x + ((next_y - y) * run);
    add_in_row(mask.row(row), std::min(x, next_x), std::max(x, next_x), (next_y - y) * sign);
    x = next_x;
    y = next_y;
  }
}

}  // namespace

void cover_polygon(const Polygon& polygon, Point<Texel> corner, ImageView<float> mask) {
  for_each_line(polygon, [&](const Vertex& from, const Vertex& to) {
    add_to_mask(from.at - corner, to.at - corner, mask);
  });
  for (int y = 0; y < mask.height; ++y) {
    float winding = 0;
    for (float& pixel : mask.row(y)) {
      winding += pixel;
      pixel = std::min(std::abs(winding), 1.0F);
    }
  }
}

}  // namespace isoglyph::colr
