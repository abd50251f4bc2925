// Where detail is finer than a texel, no formula gives the best bytes. Each texel there tries
// steps in each channel, and keeps whatever brings the four cells round it nearer to the truth.

#include <algorithm>
#include <map>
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
constexpr float kSpeckWeight = 16;
constexpr int kSweeps = 4;
constexpr std::array kStepsTexels{0.4F, 0.15F, 0.05F, 0.015F};

// The points of a lattice, no two of which share a row or a column of the cell.
constexpr std::size_t kCellPoints = 32;
using CellFloats = std::array<float, kCellPoints>;
constexpr CellFloats lattice(std::size_t stride) {
  CellFloats places{};
  for (std::size_t i = 0; i < kCellPoints; ++i)
    places[i] = (static_cast<float>(i * stride % kCellPoints) + 0.5F) / kCellPoints;
  return places;
}
constexpr CellFloats kAcross = lattice(1);
constexpr CellFloats kUp = lattice(7);

/// The points of the four cells round one texel, in texels of distance.
struct Patch {
  using Values = std::array<float, 4 * kCellPoints>;
  std::array<Values, 3> channels;
  Values share;  ///< The texel's own, in the interpolation.
  Values truth;

  /// Were the texel's channels to move so far.
  [[nodiscard]] HWY_INLINE float cost(const std::array<float, 3>& shifts) const {
    Floats sum = splat(0);
    for (std::size_t i = 0; i < truth.size(); i += hn::Lanes(Tag())) {
      const auto channel = [&](std::size_t c) HWY_ATTR {
        return hn::MulAdd(load(&share[i]), splat(shifts[c]), load(&channels[c][i]));
      };
      const Floats value = median(channel(0), channel(1), channel(2));
      const Floats right = load(&truth[i]);
      const Floats covered =
          hn::Sub(clamp(value, -kRampTexels, kRampTexels), clamp(right, -kRampTexels, kRampTexels));
      const Floats weight = hn::MulAdd(hn::Mul(right, right), splat(kSpeckWeight), splat(1));
      const Floats off = hn::Sub(value, right);
      sum = hn::Add(sum, hn::MulAdd(hn::Mul(covered, covered), weight,
                                    hn::Mul(hn::Mul(off, off), splat(kDistanceWeight))));
    }
    return hn::GetLane(hn::SumOfLanes(Tag(), sum));
  }
};

class Search {
 public:
  Search(const Edges& edges, const SampleGrid& grid, Range range, ImageView<std::uint8_t> field)
      : truth_(edges, grid),
        field_(field),
        outer_(static_cast<float>(range.outer)),
        texels_per_level_(static_cast<float>(range.width() / 255)) {}

  /// Returns whether the texel changed.
  bool improve(Cell texel) {
    const Patch patch = patch_round(texel);
    const std::span levels(field_.pixel(texel.x, texel.y), field_.channels == 1 ? 1 : 3);
    std::array<int, 3> best{};
    float least = patch.cost({});
    // Each channel alone, and then all together.
    for (const float step_texels : kStepsTexels) {
      const int step = static_cast<int>(
          std::clamp((step_texels / std::abs(texels_per_level_)) + 0.5F, 1.0F, 127.0F));
      for (std::size_t moved = levels.size() == 1 ? 3 : 0; moved <= 3; ++moved) {
        for (const int by : {step, -step}) {
          std::array<int, 3> tried = best;
          std::array<float, 3> shifts{};
          for (std::size_t c = 0; c < 3; ++c) {
            const int level = levels[c % levels.size()];
            if (moved == c || moved == 3) tried[c] = std::clamp(tried[c] + by, -level, 255 - level);
            shifts[c] = static_cast<float>(tried[c]) * texels_per_level_;
          }
          const float cost = patch.cost(shifts);
          if (cost >= least * 0.999F) continue;
          least = cost;
          best = tried;
          break;
        }
      }
    }
    for (std::size_t c = 0; c < levels.size(); ++c)
      levels[c] = static_cast<std::uint8_t>(levels[c] + best[c]);
    return best != std::array<int, 3>{};
  }

 private:
  const CellFloats& truth_in(Cell cell) {
    const auto [found, is_new] = truths_.try_emplace({cell.y, cell.x});
    if (is_new) {
      truth_.move_to(cell);
      for (std::size_t i = 0; i < kCellPoints; i += hn::Lanes(Tag()))
        store(truth_.at(load(&kAcross[i]), load(&kUp[i])), &found->second[i]);
    }
    return found->second;
  }

  HWY_INLINE Patch patch_round(Cell texel) {
    Patch patch;
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const Cell cell{texel.x - static_cast<int>(corner % 2),
                      texel.y - static_cast<int>(corner / 2)};
      const std::size_t first = corner * kCellPoints;
      std::ranges::copy(truth_in(cell), &patch.truth[first]);
      for (std::size_t i = 0; i < kCellPoints; i += hn::Lanes(Tag())) {
        const auto between = [&](const auto& value_of) HWY_ATTR {
          const auto row = [&](int y) HWY_ATTR {
            return mix(splat(value_of(cell.x, y)), splat(value_of(cell.x + 1, y)),
                       load(&kAcross[i]));
          };
          return mix(row(cell.y), row(cell.y + 1), load(&kUp[i]));
        };
        store(between([&](int x, int y) { return x == texel.x && y == texel.y ? 1.0F : 0.0F; }),
              &patch.share[first + i]);
        for (std::size_t c = 0; c < 3; ++c) {
          store(between([&](int x, int y) {
                  return outer_ + (texels_per_level_ * static_cast<float>(field_.pixel(
                                                           x, y)[field_.channels == 1 ? 0 : c]));
                }),
                &patch.channels[c][first + i]);
        }
      }
    }
    return patch;
  }

  LocalTruth truth_;
  ImageView<std::uint8_t> field_;
  float outer_;
  float texels_per_level_;
  std::map<std::pair<int, int>, CellFloats> truths_;
};

void search_cells(const Edges& edges, const SampleGrid& grid, Range range,
                  std::span<const Cell> cells, ImageView<std::uint8_t> field) {
  // Each texel, and whether it or a neighbour has changed since its last turn.
  std::map<std::pair<int, int>, bool> texels;
  for (const Cell cell : cells) {
    for (int y = std::max(cell.y, 1); y <= std::min(cell.y + 1, field.height - 2); ++y) {
      for (int x = std::max(cell.x, 1); x <= std::min(cell.x + 1, field.width - 2); ++x)
        texels[{y, x}] = true;
    }
  }
  Search search(edges, grid, range, field);
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (auto& [place, is_due] : texels) {
      const auto [y, x] = place;
      if (!std::exchange(is_due, false) || !search.improve({x, y})) continue;
      for (int row = y - 1; row <= y + 1; ++row) {
        for (auto next = texels.lower_bound({row, x - 1});
             next != texels.end() && next->first <= std::pair(row, x + 1); ++next)
          next->second = true;
      }
    }
  }
}

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(search_cells);

void search_cells(const Edges& edges, const SampleGrid& grid, Range range,
                  std::span<const Cell> cells, ImageView<std::uint8_t> field) {
  HWY_DYNAMIC_DISPATCH(search_cells)(edges, grid, range, cells, field);
}

}  // namespace isoglyph
#endif
