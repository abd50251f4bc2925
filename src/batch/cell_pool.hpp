#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "isoglyph/error.hpp"
#include "render/table.hpp"

namespace isoglyph {

class TableIsFull : public Error {
 public:
  using Error::Error;
};

/// A table whose cells are handed out in blocks, and which knows the cells that have changed.
///
/// Taking and freeing a block take constant time. Free blocks are kept in bins by size and join
/// their free neighbours, as in TLSF (Masmano and others, 2004), so churn does not grow the table.
class CellPool {
 public:
  struct Block {
    std::uint32_t first = 0;
    std::uint32_t size = 0;  ///< 0 if there is no block.
    std::uint32_t node = 0;
  };

  CellPool();

  /// Makes `block` hold at least `size` cells, moving it if need be. Its contents are then
  /// undefined. A size of 0 frees it.
  void resize(Block& block, std::size_t size);

  /// The whole table. It is valid until the next `resize`.
  [[nodiscard]] std::span<Cell> cells() { return cells_; }
  void mark_dirty(std::size_t first, std::size_t count) {
    for (std::size_t strip = first / kStripCells; strip * kStripCells < first + count; ++strip)
      dirty_rows_[strip / 32] |= 1U << (strip % 32);
  }
  /// The rectangles that hold all the cells that were marked since the last call.
  std::span<const DrawList::Rect> take_dirty();

 private:
  static constexpr std::size_t kStripCells = DrawList::kTableWidth / 32;
  static constexpr std::size_t kBins = 192;
  static constexpr std::uint32_t kNoNode = 0;

  /// A range of cells, which is either taken or free.
  struct Node {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    std::uint32_t before = kNoNode;  ///< Its neighbours in the table.
    std::uint32_t after = kNoNode;
    std::uint32_t previous = kNoNode;  ///< Its neighbours in a bin.
    std::uint32_t next = kNoNode;
    bool is_free = false;
  };

  Block take(std::uint32_t size);
  void release(std::uint32_t node);
  void grow(std::uint32_t size);
  [[nodiscard]] std::uint32_t find_free(std::uint32_t size) const;
  std::uint32_t add_node_after(std::uint32_t node, std::uint32_t first, std::uint32_t size);
  void absorb_next(std::uint32_t node);
  void put_in_bin(std::uint32_t node);
  void take_from_bin(std::uint32_t node);

  std::vector<Cell> cells_;
  /// Node 0 is kNoNode. Writes to it are harmless, which saves checks.
  std::vector<Node> nodes_{1};
  std::uint32_t spare_nodes_ = kNoNode;  ///< The head of a list that is linked through `next`.
  std::uint32_t last_node_ = kNoNode;
  std::array<std::uint32_t, kBins> bins_{};
  std::array<std::uint64_t, kBins / 64> filled_bins_{};
  std::vector<std::uint32_t> dirty_rows_;  ///< Each bit stands for one strip of its row.
  std::vector<DrawList::Rect> dirty_;
};

}  // namespace isoglyph
