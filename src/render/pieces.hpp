#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace isoglyph {

/// In a label's em, with y down.
struct Box {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;
};

struct Piece {
  Box box;
  std::uint32_t first = 0;  ///< In `PieceCutter::members`.
  std::uint32_t count = 0;
};

/// Covers boxes with disjoint pieces, each of which lists every box that reaches it. Where two
/// pieces meet they share a whole side, so no pixel falls between them under any matrix.
///
/// Boxes that overlap in y make a block. A block of one line is cut into upright strips, each as
/// wide as keeps its list short. A taller one is cut by a grid.
class PieceCutter {
 public:
  void cut(std::span<const Box> boxes);

  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  /// Places in `boxes`, ascending within a piece.
  [[nodiscard]] std::span<const std::uint32_t> members(const Piece& piece) const {
    return std::span(members_).subspan(piece.first, piece.count);
  }

 private:
  struct InCell {
    int row = 0;
    int column = 0;
    std::uint32_t box = 0;
  };
  void cut_strips(std::span<const Box> boxes, std::span<std::uint32_t> block, float top,
                  float bottom);
  void cut_grid(std::span<const Box> boxes, std::span<const std::uint32_t> block, float top,
                float bottom, float cell);

  std::vector<Piece> pieces_;
  std::vector<std::uint32_t> members_, order_, active_;
  std::vector<InCell> in_cells_;
};

}  // namespace isoglyph
