#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

// Finds the lines whose bounding boxes overlap, which are the only lines that can meet.

namespace isoglyph {

inline constexpr std::size_t kBoxesInGroup = 8;

/// Boxes on an integer grid, laid out so that one box is tested against all of them at once. A box
/// includes its edges. A box that has not been set overlaps nothing.
struct BoxGroup {
  using Row = std::array<std::int32_t, kBoxesInGroup>;
  static constexpr std::int32_t kMost = 1 << 30;  ///< Far past any coordinate.
  static constexpr Row kNowhere{kMost, kMost, kMost, kMost, kMost, kMost, kMost, kMost};

  Row left = kNowhere;
  Row bottom = kNowhere;
  Row right{};
  Row top{};
};

/// Two chains of lines. Bit 8 i + j of `lines` is set if line i of chain `a` is near line j of
/// chain `b`.
struct NearChains {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint64_t lines = 0;
};

/// `lines` has a group for each chain, and `chains` has a box for each chain. If `sorted` is true,
/// the chains ascend by their bottoms. Calls `visit` with a few pairs of chains at a time, in which
/// `a` <= `b`. Each chain is paired with itself too.
void find_near_lines(std::span<const BoxGroup> chains, std::span<const BoxGroup> lines, bool sorted,
                     const std::function<void(std::span<const NearChains>)>& visit);

}  // namespace isoglyph
