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
  Survey survey = isoglyph::survey_cells(grid, channels, work);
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
