#include "geometry/near_lines.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/near_lines.cpp"
#include <hwy/foreach_target.h>  // Must come before the other Highway headers.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// A bit for each box of `many` that overlaps box `index` of `one`.
HWY_INLINE std::uint64_t overlapping(const BoxGroup& many, const BoxGroup& one, std::size_t index) {
  const hn::CappedTag<std::int32_t, kBoxesInGroup> tag;
  std::uint64_t apart = 0;
  for (std::size_t i = 0; i < kBoxesInGroup; i += hn::Lanes(tag)) {
    const auto of_many = [&](const BoxGroup::Row& row) HWY_ATTR { return hn::LoadU(tag, &row[i]); };
    const auto of_one = [&](const BoxGroup::Row& row) HWY_ATTR { return hn::Set(tag, row[index]); };
    // The boxes are apart if any of these differences is negative.
    const auto signs = hn::Or(hn::Or(hn::Sub(of_one(one.right), of_many(many.left)),
                                     hn::Sub(of_many(many.right), of_one(one.left))),
                              hn::Or(hn::Sub(of_one(one.top), of_many(many.bottom)),
                                     hn::Sub(of_many(many.top), of_one(one.bottom))));
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, hn::Lt(signs, hn::Zero(tag)), bytes.data());
    apart |= std::uint64_t{bytes[0]} << i;
  }
  return apart ^ 0xFFU;
}

void find_near_lines(std::span<const BoxGroup> chains, std::span<const BoxGroup> lines, bool sorted,
                     const std::function<void(std::span<const NearChains>)>& visit) {
  // Listing the pairs first leaves the loop that tests their lines with no branch to guess.
  constexpr std::size_t kBatch = 64;
  std::array<NearChains, 2 * kBatch> pairs;
  std::size_t count = 0;
  const auto flush = [&]() HWY_ATTR {
    const std::span batch(pairs.data(), count);
    for (NearChains& pair : batch) {
      std::uint64_t bits = 0;
      for (std::size_t i = 0; i < kBoxesInGroup; ++i)
        bits |= overlapping(lines[pair.b], lines[pair.a], i) << (kBoxesInGroup * i);
      pair.lines = bits;
    }
    visit(batch);
    count = 0;
  };
  for (std::size_t a = 0; a < lines.size(); ++a) {
    const BoxGroup& own = chains[a / kBoxesInGroup];
    const std::size_t index = a % kBoxesInGroup;
    std::uint64_t wanted = ~std::uint64_t{0} << index;
    for (std::size_t first = a / kBoxesInGroup; first < chains.size(); first += kBoxesInGroup) {
      if (sorted && chains[first].bottom[0] > own.top[index]) break;
      std::uint64_t bits = 0;
      for (std::size_t i = first; i < std::min(first + kBoxesInGroup, chains.size()); ++i)
        bits |= overlapping(chains[i], own, index) << (kBoxesInGroup * (i - first));
      for (bits &= wanted; bits != 0; bits &= bits - 1, ++count) {
        pairs[count].a = static_cast<std::uint32_t>(a);
        pairs[count].b = static_cast<std::uint32_t>(first * kBoxesInGroup) +
                         static_cast<std::uint32_t>(std::countr_zero(bits));
      }
      wanted = ~std::uint64_t{0};
      if (count >= kBatch) flush();
    }
  }
  flush();
}

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(find_near_lines);

void find_near_lines(std::span<const BoxGroup> chains, std::span<const BoxGroup> lines, bool sorted,
                     const std::function<void(std::span<const NearChains>)>& visit) {
  HWY_DYNAMIC_DISPATCH(find_near_lines)(chains, lines, sorted, visit);
}

}  // namespace isoglyph
#endif
