// One pass over a multi-channel field finds the few cells that correction has to look at.

#include <algorithm>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/survey.cpp"
#include <hwy/foreach_target.h>  // Must come before the other Highway headers.

// No loop here follows a row, so the widest vectors are of use.
#define ISOGLYPH_FIELD_WIDE_VECTORS
#include "field/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {
namespace {

constexpr auto kLanes = static_cast<std::ptrdiff_t>(kWideLanes);

struct Texels {
  Floats red, green, blue;
};

// What a texel's channels are like, as bits. A cell has the bits of all its four texels. Each of
// the first five has its opposite `kOpposite` bits higher.
constexpr int kOpposite = 8;
constexpr std::int32_t kChannelOrders = 7;  ///< Red is over green, green over blue, blue over red.
constexpr std::int32_t kOddAbove = 8;       ///< The odd channel out is above the median.
constexpr std::int32_t kNotFarInside = 16;
constexpr std::int32_t kNotFarOutside = kNotFarInside << kOpposite;
constexpr std::int32_t kJumpsRight = 32;
constexpr std::int32_t kJumpsUp = 64;
constexpr std::int32_t kOnTheEdge = 128;

HWY_INLINE Ints texel_traits(const Channels& channels, std::ptrdiff_t at, std::ptrdiff_t stride) {
  const auto read = [&](std::ptrdiff_t from) HWY_ATTR {
    return Texels{load(channels[0] + from), load(channels[1] + from), load(channels[2] + from)};
  };
  const Texels own = read(at);
  Ints traits = splat_int(0);
  const auto mark = [&](Mask mask, std::int32_t bit) HWY_ATTR {
    traits = hn::Or(traits, hn::IfThenElseZero(hn::RebindMask(IntTag(), mask), splat_int(bit)));
  };
  const auto mark_order = [&](Floats a, Floats b, std::int32_t bit) HWY_ATTR {
    mark(hn::Gt(a, b), bit);
    mark(hn::Lt(a, b), bit << kOpposite);
  };
  mark_order(own.red, own.green, 1);
  mark_order(own.green, own.blue, 2);
  mark_order(own.blue, own.red, 4);
  const Floats middle = median(own.red, own.green, own.blue);
  mark_order(hn::Sub(hn::Max(hn::Max(own.red, own.green), own.blue), middle),
             hn::Sub(middle, hn::Min(hn::Min(own.red, own.green), own.blue)), kOddAbove);
  constexpr float kCloseTexels = 0.5F;
  mark(hn::Lt(middle, splat(kCloseTexels)), kNotFarInside);
  mark(hn::Gt(middle, splat(-kCloseTexels)), kNotFarOutside);
  mark(hn::Lt(hn::Abs(middle), splat(kOnTheEdgeTexels)), kOnTheEdge);
  // A distance changes by at most 1 for each texel. A channel that changes faster has jumped from
  // one edge to another, which is what makes specks.
  constexpr float kSteepestSlope = 1.01F;
  const auto jumps_to = [&](const Texels& next) HWY_ATTR {
    return hn::Gt(
        hn::Max(hn::Max(hn::AbsDiff(own.red, next.red), hn::AbsDiff(own.green, next.green)),
                hn::AbsDiff(own.blue, next.blue)),
        splat(kSteepestSlope));
  };
  mark(jumps_to(read(at + 1)), kJumpsRight);
  mark(jumps_to(read(at + stride)), kJumpsUp);
  return traits;
}

/// `traits` starts at the bottom left texel of the first of a vector of cells.
HWY_INLINE Mask are_suspects(const std::int32_t* traits, std::ptrdiff_t stride) {
  const auto only = [](Ints bits, std::int32_t wanted)
                        HWY_ATTR { return hn::And(bits, splat_int(wanted)); };
  // A jump counts only if it is to another texel of the cell.
  const Ints any = hn::Or(hn::Or(load(traits), only(load(traits + 1), ~kJumpsRight)),
                          hn::Or(only(load(traits + stride), ~kJumpsUp),
                                 only(load(traits + stride + 1), ~(kJumpsRight | kJumpsUp))));
  const auto has_all = [&](Ints bits, std::int32_t wanted)
                           HWY_ATTR { return hn::Eq(only(bits, wanted), splat_int(wanted)); };
  const auto has_some = [&](Ints bits, std::int32_t wanted)
                            HWY_ATTR { return hn::Gt(only(bits, wanted), splat_int(0)); };
  const Ints both = hn::And(any, hn::ShiftRight<kOpposite>(any));
  const Ints either = hn::Or(any, hn::ShiftRight<kOpposite>(any));
  // Two channels that are equal throughout are the median, whatever the third does.
  const auto has_crease = hn::And(has_some(both, kChannelOrders), has_all(either, kChannelOrders));
  // Without a jump, the one danger is a ridge that meets a valley close to the edge: the odd
  // channel out is then above the median in one texel and below it in another.
  const auto is_risky =
      hn::Or(has_some(any, kJumpsRight | kJumpsUp), has_all(both, kOddAbove | kNotFarInside));
  return hn::RebindMask(Tag(), hn::And(has_crease, is_risky));
}

/// Whether each of a vector of texels, and the texel `step` after it, are on the two edges of one
/// stroke or gap. That is so if the texels before and after the pair are both far on one side.
HWY_INLINE Mask span_a_stroke(const std::int32_t* traits, std::ptrdiff_t step) {
  constexpr std::int32_t kNotFar = kNotFarInside | kNotFarOutside;
  const Ints pair = hn::And(load(traits), load(traits + step));
  const Ints beyond =
      hn::And(hn::Or(load(traits - step), load(traits + (2 * step))), splat_int(kNotFar));
  return hn::RebindMask(
      Tag(), hn::And(hn::TestBit(pair, splat_int(kOnTheEdge)), hn::Lt(beyond, splat_int(kNotFar))));
}

// An entry in the list of cells has the cell's offset, and below that the reasons for listing it.
constexpr int kReasonBits = 3;
constexpr std::int32_t kIsSuspect = 1;
constexpr std::int32_t kIsNarrowAcross = 2;
constexpr std::int32_t kIsNarrowUp = 4;

Survey survey_cells(const SampleGrid grid, const Channels channels,
                    std::vector<std::int32_t>& work) {
  // The rows are taken as one long row, padding and all.
  constexpr std::ptrdiff_t kCellsAtOnce = 4096;
  const std::ptrdiff_t stride = grid.stride;
  const std::ptrdiff_t texels = stride * grid.height;
  std::int32_t* const found = room_for(kCellsAtOnce + texels + (4 * stride) + (2 * kLanes), work);
  std::int32_t* const traits = found + kCellsAtOnce + kLanes + stride;
  std::fill_n(traits - stride, stride, ~0);
  for (std::ptrdiff_t at = 0; at < texels; at += lane_count())
    store(texel_traits(channels, at, stride), traits + at);
  std::fill_n(traits + texels, stride + kLanes, ~0);

  Survey survey;
  const std::ptrdiff_t cells = texels - stride;
  for (std::ptrdiff_t first = 0; first < cells; first += kCellsAtOnce) {
    std::int32_t* end = found;
    for (std::ptrdiff_t at = first; at < std::min(first + kCellsAtOnce, cells);
         at += lane_count()) {
      const auto bit = [](Mask mask, std::int32_t value) HWY_ATTR {
        return hn::IfThenElseZero(hn::RebindMask(IntTag(), mask), splat_int(value));
      };
      const Ints why = hn::Or(bit(are_suspects(traits + at, stride), kIsSuspect),
                              hn::Or(bit(span_a_stroke(traits + at, 1), kIsNarrowAcross),
                                     bit(span_a_stroke(traits + at, stride), kIsNarrowUp)));
      end = append_picked(hn::Or(hn::ShiftLeft<kReasonBits>(counting_from(at)), why),
                          hn::RebindMask(Tag(), hn::Gt(why, splat_int(0))), end);
    }
    if (first == 0) survey.suspects.reserve(2 * static_cast<std::size_t>(end - found));
    for (const std::int32_t entry : std::span(found, end)) {
      const std::int32_t offset = entry >> kReasonBits;
      const Cell cell{offset % static_cast<int>(stride), offset / static_cast<int>(stride)};
      if (cell.x + 1 >= grid.width || cell.y + 1 >= grid.height) continue;
      if ((entry & kIsSuspect) != 0) survey.suspects.push_back(cell);
      if (cell.x == 0 || cell.y == 0 || cell.x + 2 >= grid.width) continue;
      if ((entry & kIsNarrowAcross) != 0) survey.narrow_across.push_back(cell);
      if ((entry & kIsNarrowUp) != 0) survey.narrow_up.push_back(cell);
    }
  }
  return survey;
}

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(survey_cells);

Survey survey_cells(const SampleGrid& grid, const Channels& channels,
                    std::vector<std::int32_t>& work) {
  return HWY_DYNAMIC_DISPATCH(survey_cells)(grid, channels, work);
}

}  // namespace isoglyph
#endif
