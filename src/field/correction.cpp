// A shader interpolates the channels and then takes their median. In a cell (the square between
// four texels) where no two channels cross, that equals interpolating the texels' medians, which
// is always safe. Where they do cross, the median has a crease: a real corner or ridge, or a speck.
// This file tells them apart by measuring the true distance at the creases.

#include <algorithm>
#include <array>
#include <bit>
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

using TexelValues = std::array<float, 3>;
/// Bottom left, bottom right, top left, top right.
using CellValues = std::array<TexelValues, 4>;

HWY_INLINE float median_of(const TexelValues& v) {
  return std::max(std::min(v[0], v[1]), std::min(std::max(v[0], v[1]), v[2]));
}

HWY_INLINE float largest(Floats v) { return hn::GetLane(hn::MaxOfLanes(Tag(), v)); }

/// The points where channels cross, in a cell's own coordinates, and two readings at each.
struct Creases {
  std::array<float, kPoints> x, y;
  std::array<float, kPoints> shaded;  ///< What a shader gets.
  std::array<float, kPoints> plain;   ///< What it would get from a single channel.
  float largest_gap = 0;              ///< Between the two, weighted as an error.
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
      const Floats right = splat(read(cell[1]));
      const Floats above = splat(read(cell[2]));
      return Ends{mix(splat(read(cell[0])), hn::IfThenElse(is_row, above, right), offset),
                  mix(hn::IfThenElse(is_row, right, above), splat(read(cell[3])), offset)};
    };
    const Ends red = ends([](const TexelValues& v) { return v[0]; });
    const Ends green = ends([](const TexelValues& v) { return v[1]; });
    const Ends blue = ends([](const TexelValues& v) { return v[2]; });
    const Ends plain = ends([](const TexelValues& v) HWY_ATTR { return median_of(v); });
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
  out.largest_gap = largest(gap);
}

/// The worst point of a cell.
struct Fault {
  float x = 0;
  float y = 0;
  bool too_high = false;
};

/// Nothing, unless the cell's worst error is clearly worse than a single channel's would be.
std::optional<Fault> find_fault(const Creases& creases, const LocalTruth& truth) {
  std::array<float, kPoints> errors;
  Floats shaded = splat(0);
  Floats plain = splat(0);
  for (std::size_t i = 0; i < kPoints; i += hn::Lanes(Tag())) {
    const Floats right = truth.at(load(&creases.x[i]), load(&creases.y[i]));
    const Floats error = weighted_error(load(&creases.shaded[i]), right);
    store(error, &errors[i]);
    shaded = hn::Max(shaded, error);
    plain = hn::Max(plain, weighted_error(load(&creases.plain[i]), right));
  }
  if (!(largest(shaded) - largest(plain) > kToleranceTexels)) return std::nullopt;
  const auto worst = static_cast<std::size_t>(std::ranges::max_element(errors) - errors.begin());
  return Fault{creases.x[worst], creases.y[worst], creases.shaded[worst] > creases.plain[worst]};
}

/// Moves the highest channel down to the median, or the lowest up.
HWY_INLINE TexelValues pulled_in(TexelValues values, bool from_above) {
  const float middle = median_of(values);
  for (float& value : values)
    value = from_above ? std::min(value, middle) : std::max(value, middle);
  return values;
}

/// The texel to pull in: the one whose stray channel weighs most at the fault. Texels far from the
/// edge go first, since those near it may be drawing a corner in the next cell.
std::optional<std::size_t> culprit(const CellValues& values, Fault fault) {
  constexpr float kPreferencePerTexel = 5;
  std::optional<std::size_t> best;
  float most = 0;
  for (std::size_t texel = 0; texel < values.size(); ++texel) {
    const float middle = median_of(values[texel]);
    const float stray = fault.too_high ? std::ranges::max(values[texel]) - middle
                                       : middle - std::ranges::min(values[texel]);
    const float weight =
        (texel % 2 == 1 ? fault.x : 1 - fault.x) * (texel / 2 == 1 ? fault.y : 1 - fault.y);
    const float blame = stray * weight * (1 + (kPreferencePerTexel * std::abs(middle)));
    if (blame > most) {
      most = blame;
      best = texel;
    }
  }
  return best;
}

/// Cells in which channels cross, leaving out those where that can only be a real crease.
std::vector<Cell> find_suspects(const SampleGrid& grid, const Channels& channels) {
  struct Quad {
    Floats a, b, c, d;
    [[nodiscard]] HWY_INLINE Floats least() const { return hn::Min(hn::Min(a, b), hn::Min(c, d)); }
    [[nodiscard]] HWY_INLINE Floats most() const { return hn::Max(hn::Max(a, b), hn::Max(c, d)); }
    [[nodiscard]] HWY_INLINE Mask changes_sign() const {
      return hn::Lt(hn::Mul(least(), most()), splat(0));
    }
    [[nodiscard]] HWY_INLINE Quad minus(const Quad& o) const {
      return {hn::Sub(a, o.a), hn::Sub(b, o.b), hn::Sub(c, o.c), hn::Sub(d, o.d)};
    }
    [[nodiscard]] HWY_INLINE Floats steepest() const {
      return hn::Max(hn::Max(hn::Abs(hn::Sub(a, b)), hn::Abs(hn::Sub(c, d))),
                     hn::Max(hn::Abs(hn::Sub(a, c)), hn::Abs(hn::Sub(b, d))));
    }
  };
  std::vector<Cell> suspects;
  suspects.reserve(256);
  const Floats zero = splat(0);
  for (int y = 0; y + 1 < grid.height; ++y) {
    for (int x = 0; x + 1 < grid.width; x += lane_count()) {
      const auto quad = [&](const float* plane) HWY_ATTR {
        const float* at = plane + (y * grid.stride) + x;
        return Quad{load(at), load(at + 1), load(at + grid.stride), load(at + grid.stride + 1)};
      };
      const Quad red = quad(channels[0]);
      const Quad green = quad(channels[1]);
      const Quad blue = quad(channels[2]);
      Mask crossing = hn::Lt(zero, zero);
      Mask equal = crossing;  // Two equal channels are the median, whatever the third does.
      for (const Quad& difference : {red.minus(green), green.minus(blue), blue.minus(red)}) {
        crossing = hn::Or(crossing, difference.changes_sign());
        equal = hn::Or(equal,
                       hn::And(hn::Eq(difference.least(), zero), hn::Eq(difference.most(), zero)));
      }
      Mask suspect = hn::And(hn::AndNot(equal, crossing),
                             hn::FirstN(Tag(), static_cast<std::size_t>(grid.width - 1 - x)));
      if (hn::AllFalse(Tag(), suspect)) continue;

      // A distance changes by at most 1 for each texel. A channel that changes faster has jumped
      // from one edge to another, which is what makes specks.
      constexpr float kSteepestSlope = 1.1F;
      const Mask jumps = hn::Gt(hn::Max(hn::Max(red.steepest(), green.steepest()), blue.steepest()),
                                splat(kSteepestSlope));
      // Without a jump, the one danger is a ridge that meets a valley close to the edge: the odd
      // channel out is then above the median in one texel and below it in another.
      constexpr float kCloseTexels = 0.5F;
      const Quad middle{median(red.a, green.a, blue.a), median(red.b, green.b, blue.b),
                        median(red.c, green.c, blue.c), median(red.d, green.d, blue.d)};
      const Quad odd = red.minus(middle).minus(middle.minus(green)).minus(middle.minus(blue));
      const Mask close =
          hn::Lt(hn::Max(middle.least(), hn::Neg(middle.most())), splat(kCloseTexels));
      suspect = hn::And(suspect, hn::Or(jumps, hn::And(close, odd.changes_sign())));
      for (std::uint64_t bits = bits_of(suspect); bits != 0; bits &= bits - 1) {
        suspects.push_back({x + std::countr_zero(bits), y});
      }
    }
  }
  return suspects;
}

class Corrector {
 public:
  Corrector(const Edges& edges, const SampleGrid& grid, const Channels& channels)
      : grid_(grid), channels_(channels), truth_(edges, grid) {}

  void run() {
    // Every repair moves a channel to its median for good, so the list runs out.
    pending_ = find_suspects(grid_, channels_);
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

  [[nodiscard]] HWY_INLINE CellValues read(Cell cell) const {
    CellValues values;
    for (std::size_t texel = 0; texel < 4; ++texel) {
      const std::ptrdiff_t at = offset_of(cell, texel);
      values[texel] = {channels_[0][at], channels_[1][at], channels_[2][at]};
    }
    return values;
  }

  void inspect(Cell cell) {
    CellValues values = read(cell);
    Creases creases;
    for (bool first = true;; first = false) {
      find_creases(values, creases);
      if (creases.largest_gap <= kToleranceTexels) return;
      if (first) truth_.move_to(cell);
      const std::optional<Fault> fault = find_fault(creases, truth_);
      const std::optional<std::size_t> texel = fault ? culprit(values, *fault) : std::nullopt;
      if (!texel) return;
      values[*texel] = pulled_in(values[*texel], fault->too_high);
      write(cell, *texel, values[*texel]);
    }
  }

  void write(Cell cell, std::size_t texel, const TexelValues& values) {
    for (std::size_t i = 0; i < values.size(); ++i)
      channels_[i][offset_of(cell, texel)] = values[i];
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

void correct_errors(const Edges& edges, const SampleGrid& grid, const Channels& channels) {
  Corrector(edges, grid, channels).run();
}

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(correct_errors);

void correct_errors(const Edges& edges, const SampleGrid& grid, const Channels& channels) {
  HWY_DYNAMIC_DISPATCH(correct_errors)(edges, grid, channels);
}

}  // namespace isoglyph
#endif
