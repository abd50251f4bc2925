#pragma once

#include <array>

#include "batch/batch_table.hpp"
#include "render/cpu_kernel.hpp"

// The CPU draws a batch's label piece by piece, as a GPU does, when the label is in perspective, is
// tinted or clipped, or has clusters that differ in opacity or scale.

namespace isoglyph {

/// Three rows, each a linear function of (x, y, 1).
using Homography = std::array<std::array<double, 3>, 3>;

/// One pass of a label, as the target's pixels see it.
struct ProjectedLabel {
  PixelBox pixels;
  /// From a column and a row, counted from the corner of `pixels`, to the label's em.
  Homography to_label{};
  std::array<double, 3> to_depth{};  ///< From the same to the depth, which shows from -1 to 1.
  bool keeps_shapes = false;         ///< A pixel is a square in the label, of one size all over.
  const Cell* record = nullptr;
  const Cell* uniforms = nullptr;  ///< With the label's opacity, and with lengths in pixels.
  int features = 0;

  /// These are for the pass of halos that read the map.
  const MapLevels* map = nullptr;
  Affine to_viewport;  ///< From a column and a row of the target.
  Cell map_halo_color{};
};

/// Draws what the piece has of these pixels.
void draw_piece(const BatchList& list, const ProjectedLabel& label, const Cell* piece,
                const PixelBox& pixels, const CpuTarget& target);

/// The cell of a piece's slot.
inline std::size_t slot_of(const BatchList& list, const Cell* piece, std::size_t number) {
  const Cell* slots = piece[kAboutCell][2] > kShortList
                          ? &list.table[static_cast<std::size_t>(piece[kListCell][0])]
                          : &piece[kListCell];
  return static_cast<std::size_t>(slots[number / 4][number % 4]);
}

}  // namespace isoglyph
