// Where detail is finer than a texel, no formula gives the best bytes. Each texel there tries
// steps in each channel, and keeps whatever brings the four cells round it nearer to the truth.

#include <algorithm>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/search.cpp"
#include <hwy/foreach_target.h>  // Must come before the other Highway headers.

#include "field/local_truth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {
namespace {

// Coverage is compared as if it were drawn with a ramp this far to each side of the edge.
constexpr float kRampTexels = 0.1F;
// Beside that, what an error in distance costs: outlines and small sizes depend on it.
constexpr float kDistanceWeight = 0.01F;
// A wrong point costs more the further it is from the edge, so that no speck pays.
constexpr float kSpeckWeight = 64;
/// Each sweep tries two sizes of step, up and down. Large steps come first, since they can bring
/// another channel into the median.
using Steps = std::array<float, 2>;
constexpr std::array kSweepStepsTexels{Steps{0.4F, 0.15F}, Steps{0.2F, 0.06F}, Steps{0.1F, 0.03F},
                                       Steps{0.15F, 0.05F}, Steps{0.04F, 0.015F}};
constexpr std::size_t kTrials = 4;
constexpr std::size_t kAllChannels = 3;  ///< Comes after red, green and blue.
/// A cell is broken if a point this far from the edge is drawn on the wrong side, or very nearly.
constexpr float kBrokenTexels = 0.44F;
constexpr float kNearlyWrongTexels = 0.03F;
/// A texel whose cost falls by less than this share has settled.
constexpr float kSettledShare = 0.02F;

// The points of a lattice, no two of which share a row or a column of the cell. They are listed in
// four quarters: the points that are nearest, give or take one, to each of the cell's texels.
constexpr std::size_t kCellPoints = 32;
constexpr std::size_t kQuarterPoints = kCellPoints / 4;
using CellFloats = std::array<float, kCellPoints>;

struct Lattice {
  CellFloats across, up;
  std::array<CellFloats, 4> shares;  ///< Of each of the cell's texels, in the interpolation.
};

constexpr Lattice kLattice = [] {
  std::array<std::size_t, kCellPoints> columns{};
  const auto row_of = [](std::size_t column) { return column * 7 % kCellPoints; };
  std::array<std::size_t, 2> counts{};
  for (std::size_t row = 0; row < kCellPoints; ++row) {
    std::size_t column = 0;
    while (row_of(column) != row) ++column;
    const std::size_t side = column / (kCellPoints / 2);
    const std::size_t place = counts[side]++;
    columns[(((place / kQuarterPoints * 2) + side) * kQuarterPoints) + (place % kQuarterPoints)] =
        column;
  }
  Lattice lattice{};
  for (std::size_t i = 0; i < kCellPoints; ++i) {
    const float u = lattice.across[i] = (static_cast<float>(columns[i]) + 0.5F) / kCellPoints;
    const float v = lattice.up[i] = (static_cast<float>(row_of(columns[i])) + 0.5F) / kCellPoints;
    for (std::size_t texel = 0; texel < 4; ++texel)
      lattice.shares[texel][i] = (texel % 2 == 1 ? u : 1 - u) * (texel / 2 == 1 ? v : 1 - v);
  }
  return lattice;
}();

/// The points of the four cells round one texel, in texels of distance. Each cell's far quarter is
/// left out, since the texel has little weight there.
struct Patch {
  static constexpr std::size_t kPoints = 12 * kQuarterPoints;
  using Values = std::array<float, kPoints>;
  std::array<Values, 3> channels;
  Values share;  ///< The texel's own, in the interpolation.
  Values truth;
  Values true_cover;  ///< The truth, clamped to the ramp.
  Values weight;      ///< Of an error in the cover.

  /// The patch's cost for each of the shifts, of one channel or, with `kAllChannels`, of all.
  [[nodiscard]] HWY_INLINE std::array<float, kTrials> costs(
      std::size_t channel, const std::array<float, kTrials>& shifts) const {
    std::array<Floats, kTrials> covers;
    std::array<Floats, kTrials> distances;
    covers.fill(splat(0));
    distances.fill(splat(0));
    for (std::size_t i = 0; i < kPoints; i += hn::Lanes(Tag())) {
      // The median is the moving channel, held between the other two.
      Floats value = load(&channels[channel % 3][i]);
      const Floats second = load(&channels[(channel + 1) % 3][i]);
      const Floats third = load(&channels[(channel + 2) % 3][i]);
      Floats low = hn::Min(second, third);
      Floats high = hn::Max(second, third);
      if (channel == kAllChannels) {
        value = hn::Min(hn::Max(value, low), high);
        high = splat(kFarAwayTexels);
        low = hn::Neg(high);
      }
      for (std::size_t k = 0; k < kTrials; ++k) {
        const Floats moved =
            hn::Min(hn::Max(hn::MulAdd(load(&share[i]), splat(shifts[k]), value), low), high);
        const Floats covered =
            hn::Sub(clamp(moved, -kRampTexels, kRampTexels), load(&true_cover[i]));
        const Floats off = hn::Sub(moved, load(&truth[i]));
        covers[k] = hn::MulAdd(hn::Mul(covered, covered), load(&weight[i]), covers[k]);
        distances[k] = hn::MulAdd(off, off, distances[k]);
      }
    }
    std::array<float, kTrials> sums;
    for (std::size_t k = 0; k < kTrials; ++k) {
      sums[k] = hn::GetLane(
          hn::SumOfLanes(Tag(), hn::MulAdd(distances[k], splat(kDistanceWeight), covers[k])));
    }
    return sums;
  }

  [[nodiscard]] HWY_INLINE float cost() const {
    Floats sum = splat(0);
    for (std::size_t i = 0; i < kPoints; i += hn::Lanes(Tag())) {
      const Floats value =
          median(load(&channels[0][i]), load(&channels[1][i]), load(&channels[2][i]));
      const Floats covered = hn::Sub(clamp(value, -kRampTexels, kRampTexels), load(&true_cover[i]));
      const Floats off = hn::Sub(value, load(&truth[i]));
      sum = hn::Add(sum, hn::MulAdd(hn::Mul(covered, covered), load(&weight[i]),
                                    hn::Mul(hn::Mul(off, off), splat(kDistanceWeight))));
    }
    return hn::GetLane(hn::SumOfLanes(Tag(), sum));
  }

  HWY_INLINE void shift(std::size_t channel, float by) {
    for (std::size_t i = 0; i < kPoints; i += hn::Lanes(Tag()))
      store(hn::MulAdd(load(&share[i]), splat(by), load(&channels[channel][i])),
            &channels[channel][i]);
  }
};

class Search {
 public:
  Search(const Edges& edges, const SampleGrid& grid, Range range, ImageView<std::uint8_t> field,
         std::vector<std::int32_t>& work)
      : truth_(edges, grid),
        field_(field),
        outer_(static_cast<float>(range.outer)),
        texels_per_level_(static_cast<float>(range.width() / 255)) {
    work.assign(static_cast<std::size_t>(field.width) * static_cast<std::size_t>(field.height), 0);
    notes_ = work.data();
  }

  void run(std::span<const Cell> cells, bool only_broken) {
    std::vector<Cell> texels;
    for (const Cell cell : cells) {
      if (only_broken && !is_broken(cell)) continue;
      for (int y = std::max(cell.y, 1); y <= std::min(cell.y + 1, field_.height - 2); ++y) {
        for (int x = std::max(cell.x, 1); x <= std::min(cell.x + 1, field_.width - 2); ++x) {
          if ((note_of({x, y}) & kDue) == 0) texels.push_back({x, y});
          note_of({x, y}) |= kDue;
        }
      }
    }
    truths_.reserve((2 * texels.size()) + 8);
    for (std::size_t sweep = 0; sweep < kSweepStepsTexels.size(); ++sweep) {
      for (const Cell texel : texels) {
        if ((note_of(texel) & kDue) == 0) continue;
        note_of(texel) &= ~kDue;
        // A texel that the first sweep's large steps did not help may still need smaller ones.
        if (!improve(texel, kSweepStepsTexels.at(sweep)) && sweep > 0) continue;
        for (int y = texel.y - 1; y <= texel.y + 1; ++y) {
          for (int x = texel.x - 1; x <= texel.x + 1; ++x) note_of({x, y}) |= kDue;
        }
      }
    }
  }

 private:
  /// A texel's note has this bit if the texel or a neighbour has changed since the texel's last
  /// turn. The higher bits count from 1 to the truth of the texel's cell, once that is known.
  static constexpr std::int32_t kDue = 1;

  std::int32_t& note_of(Cell texel) {
    return notes_[(std::ptrdiff_t{texel.y} * field_.width) + texel.x];
  }

  /// Tries each channel alone, and then all together. Returns false if the texel has settled.
  HWY_NOINLINE bool improve(Cell texel, Steps steps_texels) {
    Patch patch;
    fill_patch(texel, patch);
    const std::span levels(field_.pixel(texel.x, texel.y), field_.channels == 1 ? 1 : 3);
    std::array<int, kTrials> steps{};
    for (std::size_t k = 0; k < kTrials; ++k) {
      const float size =
          std::clamp((steps_texels[k / 2] / std::abs(texels_per_level_)) + 0.5F, 1.0F, 127.0F);
      steps[k] = static_cast<int>(size) * (k % 2 == 0 ? 1 : -1);
    }
    const float before = patch.cost();
    float least = before;
    for (std::size_t channel = levels.size() == 1 ? kAllChannels : 0; channel <= kAllChannels;
         ++channel) {
      const std::span moving = channel == kAllChannels ? levels : levels.subspan(channel, 1);
      const auto [lowest, highest] = std::ranges::minmax(moving);
      std::array<int, kTrials> tried{};
      std::array<float, kTrials> shifts{};
      for (std::size_t k = 0; k < kTrials; ++k) {
        tried[k] = std::clamp(steps[k], -int{highest}, 255 - lowest);
        shifts[k] = static_cast<float>(tried[k]) * texels_per_level_;
      }
      const std::array<float, kTrials> costs = patch.costs(channel, shifts);
      const auto best = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
      if (costs[best] >= least * 0.999F) continue;
      float cost = costs[best];
      if (channel == kAllChannels && (lowest + tried[best] < 0 || highest + tried[best] > 255)) {
        // A channel stops at the end of the range, which the trial did not allow for.
        for (std::size_t c = 0; c < levels.size(); ++c) {
          const int by = std::clamp(tried[best], -int{levels[c]}, 255 - levels[c]);
          patch.shift(c, static_cast<float>(by) * texels_per_level_);
        }
        cost = patch.cost();
        if (cost >= least) continue;
      }
      least = cost;
      for (std::uint8_t& level : moving)
        level = static_cast<std::uint8_t>(std::clamp(level + tried[best], 0, 255));
      if (channel != kAllChannels) patch.shift(channel, shifts[best]);
    }
    return least < before * (1 - kSettledShare);
  }

  HWY_NOINLINE const CellFloats& truth_in(Cell cell) {
    std::int32_t& note = note_of(cell);
    if (note <= kDue) {
      CellFloats& distances = truths_.emplace_back();
      note += 2 * static_cast<std::int32_t>(truths_.size());
      truth_.move_to(cell, 0.5F);
      for (std::size_t i = 0; i < kCellPoints; i += 4 * hn::Lanes(Tag()))
        truth_.measure<4>(&kLattice.across[i], &kLattice.up[i], &distances[i]);
    }
    return truths_[static_cast<std::size_t>((note / 2) - 1)];
  }

  /// For each channel, the distances at the cell's four texels.
  [[nodiscard]] HWY_INLINE std::array<std::array<float, 4>, 3> read(Cell cell) const {
    std::array<std::array<float, 4>, 3> values;
    for (std::size_t k = 0; k < 4; ++k) {
      const std::uint8_t* levels =
          field_.pixel(cell.x + static_cast<int>(k % 2), cell.y + static_cast<int>(k / 2));
      for (std::size_t c = 0; c < 3; ++c)
        values[c][k] =
            outer_ + (texels_per_level_ * static_cast<float>(levels[field_.channels == 1 ? 0 : c]));
    }
    return values;
  }

  /// At a vector of the lattice's points.
  static HWY_INLINE Floats interpolate(const std::array<float, 4>& texels, std::size_t first) {
    Floats value = splat(0);
    for (std::size_t k = 0; k < texels.size(); ++k)
      value = hn::MulAdd(load(&kLattice.shares[k][first]), splat(texels[k]), value);
    return value;
  }

  bool is_broken(Cell cell) {
    const CellFloats& truth = truth_in(cell);
    const auto [red, green, blue] = read(cell);
    Floats worst = splat(0);
    for (std::size_t i = 0; i < kCellPoints; i += hn::Lanes(Tag())) {
      const Floats value = median(interpolate(red, i), interpolate(green, i), interpolate(blue, i));
      const Floats right = load(&truth[i]);
      // The wrong point may be between those of the lattice, so one that is nearly wrong counts.
      const Mask is_wrong =
          hn::Lt(hn::Mul(value, hn::CopySign(splat(1), right)), splat(kNearlyWrongTexels));
      worst = hn::Max(worst, hn::IfThenElseZero(is_wrong, hn::Abs(right)));
    }
    return most_of(worst) > kBrokenTexels;
  }

  HWY_INLINE void fill_patch(Cell texel, Patch& patch) {
    std::size_t at = 0;
    // The texel is this one of the cell's four.
    for (std::size_t own = 0; own < 4; ++own) {
      const Cell cell{texel.x - static_cast<int>(own % 2), texel.y - static_cast<int>(own / 2)};
      const CellFloats& truth = truth_in(cell);
      const std::array values = read(cell);
      for (std::size_t near = 0; near < 3 * kQuarterPoints;
           near += hn::Lanes(Tag()), at += hn::Lanes(Tag())) {
        const std::size_t i = near ^ (own * kQuarterPoints);
        for (std::size_t c = 0; c < 3; ++c)
          store(interpolate(values[c], i), &patch.channels[c][at]);
        const Floats right = load(&truth[i]);
        store(load(&kLattice.shares[own][i]), &patch.share[at]);
        store(right, &patch.truth[at]);
        store(clamp(right, -kRampTexels, kRampTexels), &patch.true_cover[at]);
        store(hn::MulAdd(hn::Mul(right, right), splat(kSpeckWeight), splat(1)), &patch.weight[at]);
      }
    }
  }

  LocalTruth truth_;
  ImageView<std::uint8_t> field_;
  float outer_;
  float texels_per_level_;
  std::int32_t* notes_ = nullptr;
  std::vector<CellFloats> truths_;
};

void search_cells(const Edges& edges, const SampleGrid& grid, Range range,
                  std::span<const Cell> cells, bool only_broken, ImageView<std::uint8_t> field,
                  std::vector<std::int32_t>& work) {
  Search(edges, grid, range, field, work).run(cells, only_broken);
}

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(search_cells);

void search_cells(const Edges& edges, const SampleGrid& grid, Range range,
                  std::span<const Cell> cells, bool only_broken, ImageView<std::uint8_t> field,
                  std::vector<std::int32_t>& work) {
  HWY_DYNAMIC_DISPATCH(search_cells)(edges, grid, range, cells, only_broken, field, work);
}

}  // namespace isoglyph
#endif
