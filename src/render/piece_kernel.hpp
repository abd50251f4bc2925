#pragma once

#include <array>

#include "render/cpu_kernel.hpp"
#include "render/pieces.hpp"

// The CPU draws a label piece by piece, as a GPU does, when the label is in perspective, is tinted
// or clipped, or has cluster cells.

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
  Cell tint{1, 1, 1, 1};
  std::array<Cell, 2> to_clip{};   ///< From the label's em to a clip rectangle from -1 to 1.
  const Cell* uniforms = nullptr;  ///< With the label's opacity, and with lengths in pixels.
  int features = 0;

  /// These are for the pass of halos that read the map.
  const MapLevels* map = nullptr;
  Affine to_viewport{};  ///< From a column and a row of the target.
  Cell map_halo_color{};
};

/// A piece as a table has it.
struct ListedPiece {
  Box box;
  const Cell* list = nullptr;
  std::size_t count = 0;

  /// The first cell of one of its slots.
  [[nodiscard]] std::size_t slot(std::size_t number) const {
    return static_cast<std::size_t>(list[number / 4][number % 4]);
  }
};

/// Draws what the piece has of these pixels. Of `list`, only the table and the atlas are read.
void draw_piece(const DrawList& list, const ProjectedLabel& label, const ListedPiece& piece,
                const PixelBox& pixels, const CpuTarget& target);

}  // namespace isoglyph
