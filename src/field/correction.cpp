// A shader interpolates the channels and then takes their median. In a cell (the square between
// four texels) where no two channels cross, that equals interpolating the texels' medians, which
// is always safe. Where they do cross, the median has a crease: a real corner or ridge, or a speck.
// This file tells them apart by measuring the true distance at the creases.

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/correction.cpp"
#include <hwy/foreach_target.h>  // Must come before the other Highway headers.

#include "field/local_truth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {
namespace {

// A cell is repaired if that lowers its worst weighted error by more than this.
constexpr float kToleranceTexels = 0.04F;
// An error counts fully at the edge, and less at the levels that only outlines use.
constexpr float kEdgeZoneTexels = 0.25F;
constexpr float kOutlineWeight = 0.3F;

// Creases are sought on eight probes across the cell: four rows, then four columns. Along each of
// them the channels are linear, so the points where they cross are found exactly.
constexpr std::size_t kProbes = 8;
constexpr float kThird = 1.0F / 3;
constexpr std::array<float, kProbes> kProbeOffset = {0, kThird, 2 * kThird, 1,
                                                     0, kThird, 2 * kThird, 1};
constexpr std::array<float, kProbes> kProbeIsRow = {1, 1, 1, 1, 0, 0, 0, 0};
constexpr std::size_t kPoints = 3 * kProbes;  // One for each pair of channels on each probe.

/// One texel's channels, each in every lane. On plain floats, the compiler would turn the median's
/// comparisons into branches that the processor cannot guess.
struct TexelValues {
  Floats red, green, blue;

  [[nodiscard]] HWY_INLINE Floats middle() const { return median(red, green, blue); }
};
/// Bottom left, bottom right, top left, top right.
using CellValues = std::array<TexelValues, 4>;

/// The points where channels cross, in a cell's own coordinates, and two readings at each.
struct Creases {
  std::array<float, kPoints> x, y;
  std::array<float, kPoints> shaded;  ///< What a shader gets.
  std::array<float, kPoints> plain;   ///< What it would get from a single channel.
  bool has_gap = false;  ///< Somewhere the two differ by more than the tolerance, as an error.
};

HWY_INLINE Floats weighted_error(Floats value, Floats truth) {
  const Mask at_edge =
      hn::Or(hn::Lt(hn::Mul(value, truth), splat(0)),
             hn::Lt(hn::Min(hn::Abs(value), hn::Abs(truth)), splat(kEdgeZoneTexels)));
  return hn::Mul(hn::Abs(hn::Sub(value, truth)),
                 hn::IfThenElse(at_edge, splat(1), splat(kOutlineWeight)));
}

HWY_INLINE void find_creases(const CellValues& cell, Creases& out) {
  struct Ends {
    Floats from, to;
  };
  Floats gap = splat(0);
  for (std::size_t probe = 0; probe < kProbes; probe += hn::Lanes(Tag())) {
    const Floats offset = load(&kProbeOffset[probe]);
    const Mask is_row = hn::Gt(load(&kProbeIsRow[probe]), splat(0));
    const auto ends = [&](const auto& read) HWY_ATTR {
      const Floats right = read(cell[1]);
      const Floats above = read(cell[2]);
      return Ends{mix(read(cell[0]), hn::IfThenElse(is_row, above, right), offset),
                  mix(hn::IfThenElse(is_row, right, above), read(cell[3]), offset)};
    };
    const Ends red = ends([](const TexelValues& v) HWY_ATTR { return v.red; });
    const Ends green = ends([](const TexelValues& v) HWY_ATTR { return v.green; });
    const Ends blue = ends([](const TexelValues& v) HWY_ATTR { return v.blue; });
    const Ends plain = ends([](const TexelValues& v) HWY_ATTR { return v.middle(); });
    const auto add = [&](const Ends& a, const Ends& b, std::size_t pair) HWY_ATTR {
      const Floats from = hn::Sub(a.from, b.from);
      const Floats to = hn::Sub(a.to, b.to);
      const Mask crosses = hn::Lt(hn::Mul(from, to), splat(0));
      const Floats t = hn::IfThenElse(crosses, hn::Div(from, hn::Sub(from, to)),
                                      splat(static_cast<float>(pair + 1) / 4));
      const Floats shaded = median(mix(red.from, red.to, t), mix(green.from, green.to, t),
                                   mix(blue.from, blue.to, t));
      const Floats single = mix(plain.from, plain.to, t);
      const std::size_t at = (pair * kProbes) + probe;
      store(hn::IfThenElse(is_row, t, offset), &out.x[at]);
      store(hn::IfThenElse(is_row, offset, t), &out.y[at]);
      store(shaded, &out.shaded[at]);
      store(single, &out.plain[at]);
      gap = hn::Max(gap, weighted_error(shaded, single));
    };
    add(red, green, 0);
    add(green, blue, 1);
    add(blue, red, 2);
  }
  out.has_gap = !hn::AllFalse(Tag(), hn::Gt(gap, splat(kToleranceTexels)));
}

/// The worst point of a cell.
struct Fault {
  float x = 0;
  float y = 0;
  bool too_high = false;
};

/// Nothing, unless the cell's worst error is clearly worse than a single channel's would be.
HWY_INLINE std::optional<Fault> find_fault(const Creases& creases, const LocalTruth& truth) {
  std::array<float, kPoints> right;
  for (std::size_t i = 0; i < kPoints; i += 3 * hn::Lanes(Tag()))
    truth.measure<3>(&creases.x[i], &creases.y[i], &right[i]);
  std::array<float, kPoints> errors;
  Floats shaded = splat(0);
  Floats plain = splat(0);
  for (std::size_t i = 0; i < kPoints; i += hn::Lanes(Tag())) {
    const Floats error = weighted_error(load(&creases.shaded[i]), load(&right[i]));
    store(error, &errors[i]);
    shaded = hn::Max(shaded, error);
    plain = hn::Max(plain, weighted_error(load(&creases.plain[i]), load(&right[i])));
  }
  const float worst_error = most_of(shaded);
  if (!(worst_error - most_of(plain) > kToleranceTexels)) return std::nullopt;
  Floats first = splat(kPoints - 1);
  for (std::size_t i = 0; i < kPoints; i += hn::Lanes(Tag())) {
    const Floats index = hn::Iota(Tag(), static_cast<float>(i));
    first =
        hn::Min(first, hn::IfThenElse(hn::Eq(load(&errors[i]), splat(worst_error)), index, first));
  }
  const auto worst = static_cast<std::size_t>(least_of(first));
  return Fault{creases.x[worst], creases.y[worst], creases.shaded[worst] > creases.plain[worst]};
}

/// The texel to pull in: the one whose stray channel weighs most at the fault. Texels far from the
/// edge go first, since those near it may be drawing a corner in the next cell.
HWY_INLINE std::optional<std::size_t> culprit(const CellValues& values, Fault fault) {
  constexpr float kPreferencePerTexel = 5;
  const Floats upward = splat(fault.too_high ? 1 : -1);
  Floats best = splat(-1);
  Floats most = splat(0);
  for (std::size_t texel = 0; texel < values.size(); ++texel) {
    const TexelValues& v = values[texel];
    const Floats middle = v.middle();
    const auto past = [&](Floats channel)
                          HWY_ATTR { return hn::Mul(hn::Sub(channel, middle), upward); };
    const Floats stray = hn::Max(hn::Max(past(v.red), past(v.green)), past(v.blue));
    const float weight =
        (texel % 2 == 1 ? fault.x : 1 - fault.x) * (texel / 2 == 1 ? fault.y : 1 - fault.y);
    const Floats blame =
        hn::Mul(hn::Mul(stray, splat(weight)),
                hn::Add(splat(1), hn::Mul(splat(kPreferencePerTexel), hn::Abs(middle))));
    best = hn::IfThenElse(hn::Gt(blame, most), splat(static_cast<float>(texel)), best);
    most = hn::Max(most, blame);
  }
  if (hn::GetLane(best) < 0) return std::nullopt;
  return static_cast<std::size_t>(hn::GetLane(best));
}

// What a texel's channels are like, as bits. A cell has the bits of all its four texels. Each of
// the first five has its opposite `kOpposite` bits higher.
constexpr int kOpposite = 8;
constexpr std::int32_t kChannelOrders = 7;  ///< Red is over green, green over blue, blue over red.
constexpr std::int32_t kOddAbove = 8;       ///< The odd channel out is above the median.
constexpr std::int32_t kNotFarInside = 16;
constexpr std::int32_t kJumpsRight = 32;
constexpr std::int32_t kJumpsUp = 64;
constexpr std::int32_t kOnTheEdge = 128;
constexpr float kOnTheEdgeTexels = 0.25F;

HWY_INLINE Ints texel_traits(const Channels& channels, std::ptrdiff_t at, std::ptrdiff_t stride) {
  const auto read = [&](std::ptrdiff_t from) HWY_ATTR {
    return TexelValues{load(channels[0] + from), load(channels[1] + from),
                       load(channels[2] + from)};
  };
  const TexelValues own = read(at);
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
  const Floats middle = own.middle();
  mark_order(hn::Sub(hn::Max(hn::Max(own.red, own.green), own.blue), middle),
             hn::Sub(middle, hn::Min(hn::Min(own.red, own.green), own.blue)), kOddAbove);
  constexpr float kCloseTexels = 0.5F;
  mark(hn::Lt(middle, splat(kCloseTexels)), kNotFarInside);
  mark(hn::Gt(middle, splat(-kCloseTexels)), kNotFarInside << kOpposite);
  mark(hn::Lt(hn::Abs(middle), splat(kOnTheEdgeTexels)), kOnTheEdge);
  // A distance changes by at most 1 for each texel. A channel that changes faster has jumped from
  // one edge to another, which is what makes specks.
  constexpr float kSteepestSlope = 1.01F;
  const auto jumps_to = [&](const TexelValues& next) HWY_ATTR {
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
  constexpr std::int32_t kNotFar = kNotFarInside | (kNotFarInside << kOpposite);
  const Ints pair = hn::And(load(traits), load(traits + step));
  const Ints beyond =
      hn::And(hn::Or(load(traits - step), load(traits + (2 * step))), splat_int(kNotFar));
  return hn::RebindMask(
      Tag(), hn::And(hn::TestBit(pair, splat_int(kOnTheEdge)), hn::Lt(beyond, splat_int(kNotFar))));
}

struct Survey {
  std::vector<Cell> suspects;  ///< Channels cross in them, and not only at a real crease.
  std::vector<Cell> narrow_across, narrow_up;  ///< The first texels of pairs that span a stroke.
};

HWY_NOINLINE Survey survey_cells(const SampleGrid grid, const Channels channels,
                                 std::vector<std::int32_t>& work) {
  // The rows are taken as one long row, padding and all.
  constexpr std::ptrdiff_t kCellsAtOnce = 4096;
  const std::ptrdiff_t stride = grid.stride;
  const std::ptrdiff_t texels = stride * grid.height;
  work.resize(
      std::max(work.size(), static_cast<std::size_t>(kCellsAtOnce + texels + (4 * stride))));
  std::int32_t* const found = work.data();
  std::int32_t* const traits = found + kCellsAtOnce + (2 * stride);
  std::fill_n(traits - stride, stride, ~0);
  std::fill_n(traits + texels, stride, ~0);
  for (std::ptrdiff_t at = 0; at < texels; at += lane_count())
    store(texel_traits(channels, at, stride), traits + at);

  Survey survey;
  const std::ptrdiff_t cells = texels - stride;
  for (std::ptrdiff_t first = 0; first < cells; first += kCellsAtOnce) {
    std::int32_t* end = found;
    for (std::ptrdiff_t at = first; at < std::min(first + kCellsAtOnce, cells);
         at += lane_count()) {
      // The lowest three bits say why a cell was picked.
      const auto bit = [](Mask mask, std::int32_t value) HWY_ATTR {
        return hn::IfThenElseZero(hn::RebindMask(IntTag(), mask), splat_int(value));
      };
      const Ints why = hn::Or(bit(are_suspects(traits + at, stride), 1),
                              hn::Or(bit(span_a_stroke(traits + at, 1), 2),
                                     bit(span_a_stroke(traits + at, stride), 4)));
      end = append_picked(hn::Or(hn::ShiftLeft<3>(counting_from(at)), why),
                          hn::RebindMask(Tag(), hn::Gt(why, splat_int(0))), end);
    }
    if (first == 0) survey.suspects.reserve(2 * static_cast<std::size_t>(end - found));
    for (const std::int32_t entry : std::span(found, end)) {
      const Cell cell{(entry / 8) % static_cast<int>(stride),
                      (entry / 8) / static_cast<int>(stride)};
      if (cell.x + 1 >= grid.width) continue;
      if ((entry & 1) != 0) survey.suspects.push_back(cell);
      if ((entry & 6) == 0 || cell.x == 0 || cell.y == 0 || cell.x + 2 >= grid.width) continue;
      if ((entry & 2) != 0) survey.narrow_across.push_back(cell);
      if ((entry & 4) != 0) survey.narrow_up.push_back(cell);
    }
  }
  return survey;
}

/// Whether a shader finds little of the stroke or gap between a pair of texels that span it.
HWY_INLINE bool is_faint(const Channels& channels, std::ptrdiff_t at, std::ptrdiff_t step) {
  const auto between = [&](std::ptrdiff_t a, std::ptrdiff_t b) HWY_ATTR {
    const auto mean = [&](const float* plane) HWY_ATTR { return splat((plane[a] + plane[b]) / 2); };
    return hn::GetLane(median(mean(channels[0]), mean(channels[1]), mean(channels[2])));
  };
  return between(at, at + step) * std::copysign(1.0F, -between(at - step, at - step)) <
         kOnTheEdgeTexels;
}

class Corrector {
 public:
  Corrector(const Edges& edges, const SampleGrid& grid, const Channels& channels,
            std::vector<Cell> suspects)
      : grid_(grid), channels_(channels), truth_(edges, grid), pending_(std::move(suspects)) {}

  void run() {
    // Every repair moves a channel to its median for good, so the list runs out.
    while (!pending_.empty()) {
      const Cell cell = pending_.back();
      pending_.pop_back();
      inspect(cell);
    }
  }

 private:
  [[nodiscard]] std::ptrdiff_t offset_of(Cell cell, std::size_t texel) const {
    return ((cell.y + static_cast<int>(texel / 2)) * grid_.stride) + cell.x +
           static_cast<int>(texel % 2);
  }

  [[nodiscard]] HWY_INLINE TexelValues read(Cell cell, std::size_t texel) const {
    const std::ptrdiff_t at = offset_of(cell, texel);
    return {splat(channels_[0][at]), splat(channels_[1][at]), splat(channels_[2][at])};
  }

  [[nodiscard]] HWY_INLINE CellValues read(Cell cell) const {
    return {read(cell, 0), read(cell, 1), read(cell, 2), read(cell, 3)};
  }

  void inspect(Cell cell) {
    Creases creases;
    for (bool first = true;; first = false) {
      find_creases(read(cell), creases);
      if (!creases.has_gap) return;
      if (first) truth_.move_to(cell, std::abs(hn::GetLane(read(cell, 0).middle())));
      const std::optional<Fault> fault = find_fault(creases, truth_);
      const std::optional<std::size_t> texel = fault ? culprit(read(cell), *fault) : std::nullopt;
      if (!texel) return;
      pull_in(cell, *texel, fault->too_high);
    }
  }

  /// Moves the texel's highest channel down to the median, or its lowest up.
  void pull_in(Cell cell, std::size_t texel, bool from_above) {
    const Floats middle = read(cell, texel).middle();
    for (float* const plane : channels_) {
      float& value = plane[offset_of(cell, texel)];
      value =
          hn::GetLane(from_above ? hn::Min(splat(value), middle) : hn::Max(splat(value), middle));
    }
    const int texel_x = cell.x + static_cast<int>(texel % 2);
    const int texel_y = cell.y + static_cast<int>(texel / 2);
    for (int y = std::max(texel_y - 1, 0); y <= std::min(texel_y, grid_.height - 2); ++y) {
      for (int x = std::max(texel_x - 1, 0); x <= std::min(texel_x, grid_.width - 2); ++x) {
        if (x != cell.x || y != cell.y) pending_.push_back({x, y});
      }
    }
  }

  SampleGrid grid_;
  Channels channels_;
  LocalTruth truth_;
  std::vector<Cell> pending_;
};

std::vector<Cell> correct_errors(const Edges& edges, const SampleGrid& grid,
                                 const Channels& channels, std::vector<std::int32_t>& work) {
  Survey survey = survey_cells(grid, channels, work);
  if (!survey.suspects.empty()) Corrector(edges, grid, channels, std::move(survey.suspects)).run();
  std::vector<Cell> doubtful;
  for (const Cell texel : survey.narrow_across) {
    if (is_faint(channels, (texel.y * grid.stride) + texel.x, 1))
      doubtful.insert(doubtful.end(), {{texel.x, texel.y - 1}, texel});
  }
  for (const Cell texel : survey.narrow_up) {
    if (is_faint(channels, (texel.y * grid.stride) + texel.x, grid.stride))
      doubtful.insert(doubtful.end(), {{texel.x - 1, texel.y}, texel});
  }
  return doubtful;
}

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(correct_errors);

std::vector<Cell> correct_errors(const Edges& edges, const SampleGrid& grid,
                                 const Channels& channels, std::vector<std::int32_t>& work) {
  return HWY_DYNAMIC_DISPATCH(correct_errors)(edges, grid, channels, work);
}

}  // namespace isoglyph
#endif
