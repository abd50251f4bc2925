#pragma once

#include <span>

#include "place/features.hpp"

namespace isoglyph::placing {

/// A grid of square cells over a part of the map.
struct CellGrid {
  Vec2 origin;  ///< The first cell's upper left corner, in pixels.
  double cell_pixels = 1;
  int width = 0;
  int height = 0;
};

/// Cells side by side in one row, of which areas cover the same share.
struct CoveredRun {
  int row = 0;
  int from = 0;
  int end = 0;
  float share = 0;
};

/// Rasterizes areas, with the exact share of each cell. The runs are sorted by row and then by
/// column, and leave out empty cells. The work grows with the areas' perimeter, not with their
/// size.
std::vector<CoveredRun> coverage_of(std::span<const Area> areas, const CellGrid& grid);

/// Tells quickly whether a point is in some areas, to about half a pixel.
class AreaMask {
 public:
  explicit AreaMask(std::span<const Area> areas);

  [[nodiscard]] bool contains(Vec2 point) const;

 private:
  CellGrid grid_;
  std::vector<CoveredRun> runs_;
};

}  // namespace isoglyph::placing
