#pragma once

#include <cstddef>
#include <vector>

#include "place/boxes.hpp"

namespace isoglyph::placing {

/// A spatial index: a uniform grid in which each cell lists the entries whose boxes touch the cell.
/// An entry outside the grid's area goes into the nearest cells at the edge.
template <class Entry>
class GridIndex {
 public:
  /// The cells are about as large as `cell`, or larger if there would be more than `max_cells`.
  GridIndex(const Box& area, Vec2 cell, double max_cells = 1 << 18U) : area_(area) {
    const Vec2 wanted{std::max(area.width() / cell.x, 1.0), std::max(area.height() / cell.y, 1.0)};
    const double thinning = std::min(std::sqrt(max_cells / (wanted.x * wanted.y)), 1.0);
    columns_ = static_cast<int>(std::ceil(std::min(wanted.x * thinning, max_cells)));
    rows_ = static_cast<int>(std::ceil(std::min(wanted.y * thinning, max_cells)));
    per_x_ = static_cast<float>(columns_ / std::max(area.width(), 1.0));
    per_y_ = static_cast<float>(rows_ / std::max(area.height(), 1.0));
    cells_.resize(static_cast<std::size_t>(columns_) * static_cast<std::size_t>(rows_));
  }

  void add(const Box& box, const Entry& entry) {
    any_cell(box, [&](std::size_t cell) { return cells_[cell].push_back(entry), false; });
  }

  template <class Test>
  void remove(const Box& box, const Test& test) {
    any_cell(box, [&](std::size_t cell) { return std::erase_if(cells_[cell], test), false; });
  }

  /// Returns whether `test` is true for any entry near the box. It stops at the first such entry,
  /// and may test an entry more than once. A cell's entries are tested in the order in which they
  /// were added.
  template <class Test>
  bool any(const Box& box, const Test& test) const {  // NOLINT(*-nodiscard): some only visit.
    return any_cell(box, [&](std::size_t cell) {
      // NOLINTNEXTLINE(*-use-anyofallof): that unrolls, which is slower on a few entries.
      for (const Entry& entry : cells_[cell]) {
        if (test(entry)) return true;
      }
      return false;
    });
  }

 private:
  template <class Test>
  bool any_cell(const Box& box, const Test& test) const {  // NOLINT(*-nodiscard)
    const auto cell = [](float place, int count) {
      return static_cast<std::size_t>(
          static_cast<int>(std::min(std::max(place, 0.0F), static_cast<float>(count - 1))));
    };
    const std::size_t left = cell((box.left - area_.left) * per_x_, columns_);
    const std::size_t right = cell((box.right - area_.left) * per_x_, columns_);
    const std::size_t bottom = cell((box.bottom - area_.top) * per_y_, rows_);
    for (std::size_t y = cell((box.top - area_.top) * per_y_, rows_); y <= bottom; ++y) {
      for (std::size_t x = left; x <= right; ++x) {
        if (test((y * static_cast<std::size_t>(columns_)) + x)) return true;
      }
    }
    return false;
  }

  Box area_;
  int columns_ = 1;
  int rows_ = 1;
  float per_x_ = 1;
  float per_y_ = 1;
  std::vector<std::vector<Entry>> cells_;
};

}  // namespace isoglyph::placing
