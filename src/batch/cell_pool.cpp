#include "batch/cell_pool.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace isoglyph {
namespace {

constexpr std::size_t kRowCells = DrawList::kTableWidth;
/// 128 MB. All but the oldest GPUs have textures that are this tall.
constexpr std::size_t kMostRows = 4096;

/// Each power of two is split into eight bins. A bin holds the sizes from its own up to the next.
std::size_t bin_of(std::uint32_t size) {
  const auto shift =
      static_cast<std::uint32_t>(std::max(static_cast<int>(std::bit_width(size)) - 4, 0));
  return (8 * shift) + (size >> shift);
}

}  // namespace

CellPool::CellPool() {
  // As in a DrawList, cell 0 is reserved. It means "no cell", but can safely be read as a slot.
  take(kSlotCells);
}

void CellPool::resize(Block& block, std::size_t size) {
  if (size <= block.size && 2 * size >= block.size) return;
  if (block.size > 0) release(block.node);
  block = {};
  if (size > 0) block = take(static_cast<std::uint32_t>(std::min(size, kMaxCells)));
}

CellPool::Block CellPool::take(std::uint32_t size) {
  std::uint32_t node = find_free(size);
  if (node == kNoNode) {
    grow(size);
    node = last_node_;
  }
  take_from_bin(node);
  const Node found = nodes_[node];
  constexpr std::uint32_t kLeastRest = 8;
  if (found.size - size >= kLeastRest) {
    put_in_bin(add_node_after(node, found.first + size, found.size - size));
    nodes_[node].size = size;
  }
  return {found.first, nodes_[node].size, node};
}

void CellPool::release(std::uint32_t node) {
  if (const std::uint32_t after = nodes_[node].after; nodes_[after].is_free) {
    take_from_bin(after);
    absorb_next(node);
  }
  if (const std::uint32_t before = nodes_[node].before; nodes_[before].is_free) {
    take_from_bin(before);
    absorb_next(before);
    node = before;
  }
  put_in_bin(node);
}

/// Afterwards the last node is free, and has at least `size` cells.
void CellPool::grow(std::uint32_t size) {
  const std::size_t old_size = cells_.size();
  const std::size_t least_rows = (old_size + size + kRowCells - 1) / kRowCells;
  if (least_rows > kMostRows) {
    throw TableIsFull(ErrorCode::does_not_fit,
                      "these labels are too many glyphs for one batch; spread them over several");
  }
  const std::size_t rows = std::clamp<std::size_t>(2 * dirty_rows_.size(), least_rows, kMostRows);
  cells_.resize(rows * kRowCells);
  dirty_rows_.resize(rows);
  // A renderer must make its texture again at the new size, and so needs all the cells.
  mark_dirty(0, cells_.size());
  release(add_node_after(last_node_, static_cast<std::uint32_t>(old_size),
                         static_cast<std::uint32_t>(cells_.size() - old_size)));
}

std::uint32_t CellPool::find_free(std::uint32_t size) const {
  // Every block of this bin and of the later ones is large enough.
  const std::size_t least = bin_of(size - 1) + 1;
  for (std::size_t word = least / 64; word < filled_bins_.size(); ++word) {
    std::uint64_t bits = filled_bins_.at(word);
    if (word == least / 64) bits &= ~std::uint64_t{0} << (least % 64);
    if (bits != 0) return bins_.at((64 * word) + static_cast<std::size_t>(std::countr_zero(bits)));
  }
  return kNoNode;
}

std::uint32_t CellPool::add_node_after(std::uint32_t node, std::uint32_t first,
                                       std::uint32_t size) {
  std::uint32_t added = spare_nodes_;
  if (added == kNoNode) {
    added = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
  } else {
    spare_nodes_ = nodes_[added].next;
  }
  const std::uint32_t after = node == kNoNode ? kNoNode : nodes_[node].after;
  nodes_[added] = {first, size, node, after};
  nodes_[node].after = added;
  nodes_[after].before = added;
  if (after == kNoNode) last_node_ = added;
  return added;
}

void CellPool::absorb_next(std::uint32_t node) {
  const std::uint32_t gone = nodes_[node].after;
  nodes_[node].size += nodes_[gone].size;
  nodes_[node].after = nodes_[gone].after;
  nodes_[nodes_[gone].after].before = node;
  if (last_node_ == gone) last_node_ = node;
  nodes_[gone].next = std::exchange(spare_nodes_, gone);
}

void CellPool::put_in_bin(std::uint32_t node) {
  const std::size_t bin = bin_of(nodes_[node].size);
  nodes_[node].is_free = true;
  nodes_[node].previous = kNoNode;
  nodes_[node].next = std::exchange(bins_.at(bin), node);
  nodes_[nodes_[node].next].previous = node;
  filled_bins_.at(bin / 64) |= std::uint64_t{1} << (bin % 64);
}

void CellPool::take_from_bin(std::uint32_t node) {
  Node& own = nodes_[node];
  const std::size_t bin = bin_of(own.size);
  own.is_free = false;
  nodes_[own.next].previous = own.previous;
  (own.previous == kNoNode ? bins_.at(bin) : nodes_[own.previous].next) = own.next;
  if (bins_.at(bin) == kNoNode) filled_bins_.at(bin / 64) &= ~(std::uint64_t{1} << (bin % 64));
}

std::span<const DrawList::Rect> CellPool::take_dirty() {
  dirty_.clear();
  for (int y = 0; std::uint32_t& row : dirty_rows_) {
    // A gap of one strip costs less to send than a second rectangle does.
    std::uint32_t bits = row | ((row << 1U) & (row >> 1U));
    row = 0;
    while (bits != 0) {
      const int start = std::countr_zero(bits);
      const int length = std::countr_one(bits >> static_cast<unsigned>(start));
      const DrawList::Rect rect{start * int{kStripCells}, y, length * int{kStripCells}, 1};
      DrawList::Rect* last = dirty_.empty() ? nullptr : &dirty_.back();
      if (last != nullptr && last->x == rect.x && last->width == rect.width &&
          last->y + last->height == y) {
        ++last->height;
      } else {
        dirty_.push_back(rect);
      }
      // Adding the lowest bit carries through the lowest run of ones.
      bits &= bits + (bits & (0 - bits));
    }
    ++y;
  }
  return dirty_;
}

}  // namespace isoglyph
