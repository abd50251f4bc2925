#include "render/pieces.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "render/table.hpp"

namespace isoglyph {
namespace {

/// Once a list is long anyway, narrower pieces only cost vertices.
constexpr float kLeastWidthEm = 0.5F;

}  // namespace

void PieceCutter::cut(std::span<const Box> boxes) {
  pieces_.clear();
  members_.clear();
  order_.resize(boxes.size());
  std::iota(order_.begin(), order_.end(), 0U);
  const bool is_one_block = std::ranges::all_of(boxes, [&](const Box& box) {
    return box.top <= boxes.front().bottom && box.bottom >= boxes.front().top;
  });
  if (!is_one_block) std::ranges::sort(order_, {}, [&](std::uint32_t i) { return boxes[i].top; });
  for (auto first = order_.begin(); first != order_.end();) {
    float top = boxes[*first].top;
    float bottom = top;
    float tallest = 0;
    auto end = first;
    for (; end != order_.end() && (is_one_block || boxes[*end].top <= bottom); ++end) {
      top = std::min(top, boxes[*end].top);
      bottom = std::max(bottom, boxes[*end].bottom);
      tallest = std::max(tallest, boxes[*end].bottom - boxes[*end].top);
    }
    if (bottom - top <= std::max(1.75F * tallest, 2.0F)) {
      cut_strips(boxes, {first, end}, top, bottom);
    } else {
      cut_grid(boxes, {first, end}, top, bottom, std::max(tallest / 2, kLeastWidthEm));
    }
    first = end;
  }
}

void PieceCutter::cut_strips(std::span<const Box> boxes, std::span<std::uint32_t> block, float top,
                             float bottom) {
  std::ranges::sort(block, {}, [&](std::uint32_t i) { return boxes[i].left; });
  active_.clear();
  float left = boxes[block.front()].left;
  float right = left;
  const auto finish_at = [&](float x) {
    std::ranges::sort(active_);
    if (std::min(x, right) > left) {
      pieces_.push_back({{left, top, std::min(x, right), bottom},
                         static_cast<std::uint32_t>(members_.size()),
                         static_cast<std::uint32_t>(active_.size())});
      members_.insert(members_.end(), active_.begin(), active_.end());
    }
    std::erase_if(active_, [&](std::uint32_t i) { return boxes[i].right <= x; });
    left = x;
  };
  for (const std::uint32_t i : block) {
    const float x = boxes[i].left;
    const bool is_full =
        active_.size() == kShortList || (active_.size() > kShortList && x - left >= kLeastWidthEm);
    if (is_full || x - right > kLeastWidthEm / 4) finish_at(x);
    active_.push_back(i);
    right = std::max(right, boxes[i].right);
  }
  finish_at(right);
}

void PieceCutter::cut_grid(std::span<const Box> boxes, std::span<const std::uint32_t> block,
                           float top, float bottom, float cell) {
  in_cells_.clear();
  const auto step_of = [&](float length) { return static_cast<int>(std::floor(length / cell)); };
  for (const std::uint32_t i : block) {
    for (int row = step_of(boxes[i].top - top); row <= step_of(boxes[i].bottom - top); ++row) {
      for (int column = step_of(boxes[i].left); column <= step_of(boxes[i].right); ++column) {
        in_cells_.push_back({row, column, i});
      }
    }
  }
  std::ranges::sort(in_cells_, {},
                    [](const InCell& one) { return std::tuple(one.row, one.column, one.box); });
  const auto x_of = [&](int column) { return static_cast<float>(column) * cell; };
  const auto y_of = [&](int row) {
    return std::min(top + (static_cast<float>(row) * cell), bottom);
  };
  const InCell* last = nullptr;
  for (const InCell& one : in_cells_) {
    if (last == nullptr || last->row != one.row || last->column != one.column) {
      pieces_.push_back({{x_of(one.column), y_of(one.row), x_of(one.column + 1), y_of(one.row + 1)},
                         static_cast<std::uint32_t>(members_.size()),
                         0});
    }
    members_.push_back(one.box);
    ++pieces_.back().count;
    last = &one;
  }
}

}  // namespace isoglyph
