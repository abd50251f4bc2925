#pragma once

#include <span>

#include "place/features.hpp"

namespace isoglyph::placing {

/// Rasterizes areas onto a grid, and gives the exact share of each cell that they cover.
class Coverage {
 public:
  /// `origin` is the first cell's upper left corner, in pixels.
  Coverage(std::span<const Area> areas, Vec2 origin, double cell_pixels, int width, int height);

  /// The covered share of a cell, from 0 to 1.
  [[nodiscard]] float at(int x, int y) const { return cells_[index_of(x, y)]; }

 private:
  [[nodiscard]] std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>((std::ptrdiff_t{y} * (width_ + 2)) + x);
  }
  void add_edge(Vec2 from, Vec2 to, double sign);
  void add_in_row(int row, double left, double right, double height);

  int width_;
  int height_;
  std::vector<float> cells_;
};

}  // namespace isoglyph::placing
