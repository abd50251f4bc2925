#pragma once

#include <array>
#include <cstdint>

#include "isoglyph/draw_list.hpp"

// A draw list's table is an array of cells, each of four floats. It holds:
//
//   Styles  A style's uniforms, in the cells that shaders/core.glsl names.
//   Slots   A glyph's box in the atlas, in three cells. The first two map the label's em to the
//           box, which runs from -1 to 1, and end with half its size in texels. The third has its
//           middle, its role, and the cell of its tint or 0.
//   Lists   The slots that reach one piece, four to a cell. The GPU draws pieces.
//   Labels  One pass of a label, in the cells below. The CPU draws these.

namespace isoglyph {

using Cell = std::array<float, 4>;

namespace core {
// NOLINTBEGIN(*-macro-usage)
#define CONSTANT inline constexpr
#define ISOGLYPH_CONSTANTS_ONLY
#include "core.glsl"
#include "layers.glsl"
#undef ISOGLYPH_CONSTANTS_ONLY
#undef CONSTANT
// NOLINTEND(*-macro-usage)
}  // namespace core

/// Where a set of uniforms has each field's scale and bias.
inline constexpr std::array kFieldCells = {core::kEdge, core::kFar, core::kFarthest};

inline constexpr std::size_t kSlotCells = 3;
/// A list of up to this many slots goes to the fragment shader in varyings.
inline constexpr std::size_t kShortList = 4;
/// A feature of the labels that shaders/layers.glsl describes. It is too large for a cell, so the
/// table has a flag for it instead, at the end of the label's kTapShape. The cell after each slot's
/// tint has the slot's opacity, its scale, and how many cells before the tint its group's uniforms
/// start. That last number is 0 for the label's own uniforms. A list has each group's slots
/// together.
inline constexpr int kClusterCells = 1 << 24;
/// Cells are counted in floats.
inline constexpr std::size_t kMaxCells = std::size_t{1} << 24U;

enum LabelCell : std::uint8_t {
  kFrameCell,     ///< One em along the baseline, in pixels; and the position.
  kContentsCell,  ///< The uniforms, the features, the first slot and the number of slots.
  kBoundsCell,    ///< Left, top, right and bottom, in pixels.
  kSourceCell,    ///< The label's place among those given, its number of vertices, and its first
                  ///< quad.
  kLabelCells,
};

template <class A, class B, class C, class D>
constexpr Cell to_cell(A a, B b, C c, D d) {
  return {static_cast<float>(a), static_cast<float>(b), static_cast<float>(c),
          static_cast<float>(d)};
}

inline bool has_cluster_cells(const Cell* uniforms) { return uniforms[core::kTapShape][3] > 0; }

inline int table_rows_of(std::span<const Cell> cells) {
  return static_cast<int>(cells.size() / DrawList::kTableWidth);
}

inline const Cell* label_cells(const DrawList& list, const DrawList::Pass& pass,
                               std::uint32_t label) {
  return &list.table[pass.first_label + (std::size_t{label} * kLabelCells)];
}

inline const Cell* uniforms_of(const DrawList& list, const Cell* label) {
  return &list.table[static_cast<std::size_t>(label[kContentsCell][0])];
}

}  // namespace isoglyph
