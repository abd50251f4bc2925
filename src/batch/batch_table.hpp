#pragma once

#include <hwy/base.h>

#include "base/error.hpp"
#include "isoglyph/batch_list.hpp"
#include "render/table.hpp"

// A BatchList's table has the styles, slots and lists of render/table.hpp, and also:
//
//   Records  All that changes when a label moves or fades, in the cells of RecordCell.
//   Pieces   One quad of a label, in the cells of PieceCell.
//   Order    The pieces to draw, four to a cell. Each pass draws one stretch of this list.
//
// shaders/batch.vert reads them.

namespace isoglyph {

enum RecordCell : std::uint8_t {
  /// One em along the label's x and along its y: in the world, or on the screen if the label faces
  /// the camera. For such a label, the two cells end with the offset of its origin on the screen.
  kAcrossCell,
  kDownCell,
  kOriginCell,  ///< The position in the world. The fourth number is the LabelFacing.
  kTintCell,    ///< The fourth number is the opacity.
  /// From the label's em to the clip rectangle, which runs from -1 to 1. All 0 if there is none.
  kClipAcrossCell,
  kClipDownCell,
  kRecordCells,
};

enum PieceCell : std::uint8_t {
  kBoxCell,    ///< Left, top, right and bottom, in the label's em.
  kAboutCell,  ///< The uniforms, the record, the length of the list, and the features.
  kListCell,   ///< A short list itself, or else the first cell of the list.
  kPieceCells,
};

/// Where things are among a pass's uniforms, in floats. shaders/batch.glsl describes them.
enum FrameUniform : std::uint8_t {
  kMatrixUniform = 0,
  kCameraScaleUniform = 16,
  kScreenScaleUniform = 18,
  kTexelUniform = 20,
  kFirstQuadUniform = 22,  ///< Two numbers: the order's first cell, and how many quads to skip.
  kMapFrameUniform = 24,
  kErasesUniform = 28,
  kFirstPieceUniform = 29,  ///< Not 0 in a pass for one label, whose pieces are contiguous.
};

using FrameUniforms = decltype(BatchList::Pass::uniforms);

/// The library's own renderers cannot draw a one-pass list: they draw effects and letters apart.
inline void refuse_one_pass(const BatchList& list) {
  if (list.is_one_pass)
    fail(ErrorCode::unsupported, "a batch with the option one_pass needs a renderer of your own");
}

/// The first cell of the piece that a pass draws as this quad.
inline const Cell* piece_of(const BatchList& list, const BatchList::Pass& pass, std::size_t quad) {
  if (const auto first = static_cast<std::size_t>(pass.uniforms[kFirstPieceUniform]); first != 0)
    return &list.table[first + (kPieceCells * quad)];
  const std::size_t place = (4 * static_cast<std::size_t>(pass.uniforms[kFirstQuadUniform])) +
                            static_cast<std::size_t>(pass.uniforms[kFirstQuadUniform + 1]) + quad;
  return &list.table[static_cast<std::size_t>(list.table[place / 4][place % 4])];
}

/// The end of the run of quads, from `first` on, that have the same label and the same layer.
inline std::uint32_t end_of_label(const BatchList& list, const BatchList::Pass& pass,
                                  std::uint32_t first) {
  const Cell& about = piece_of(list, pass, first)[kAboutCell];
  std::uint32_t end = first + 1;
  for (; end < pass.quad_count; ++end) {
    const Cell& other = piece_of(list, pass, end)[kAboutCell];
    if (other[1] != about[1] || other[3] != about[3]) break;
  }
  return end;
}

/// A label's plane in clip space: the point (x, y) of its em is `origin` + x `across` + y `down`.
struct ClipPlane {
  Cell across;
  Cell down;
  Cell origin;
};

/// `x` times the first vector, plus `y` times the second.
inline Cell combined(const Cell& first, float x, const Cell& second, float y) {
  return {(first[0] * x) + (second[0] * y), (first[1] * x) + (second[1] * y),
          (first[2] * x) + (second[2] * y), (first[3] * x) + (second[3] * y)};
}

/// The same calculation as in shaders/batch.vert. It is inlined, because passing the result through
/// memory would stall the processor.
HWY_INLINE ClipPlane clip_plane_of(const Cell* record, const FrameUniforms& frame) {
  const auto column = [&](std::size_t i) {
    return Cell{frame[4 * i], frame[(4 * i) + 1], frame[(4 * i) + 2], frame[(4 * i) + 3]};
  };
  const auto turned = [&](const Cell& v) {
    return combined(combined(column(0), v[0], column(1), v[1]), 1, column(2), v[2]);
  };
  const Cell& across = record[kAcrossCell];
  const Cell& down = record[kDownCell];
  Cell origin = combined(turned(record[kOriginCell]), 1, column(3), 1);
  const float facing = record[kOriginCell][3];
  if (facing == 0) return {turned(across), turned(down), origin};

  const float x = facing > 1 ? frame[kScreenScaleUniform] * origin[3] : frame[kCameraScaleUniform];
  const float y =
      facing > 1 ? frame[kScreenScaleUniform + 1] * origin[3] : frame[kCameraScaleUniform + 1];
  origin[0] += across[3] * x;
  origin[1] += down[3] * y;
  return {{across[0] * x, across[1] * y, 0, 0}, {down[0] * x, down[1] * y, 0, 0}, origin};
}

}  // namespace isoglyph
