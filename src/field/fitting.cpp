// True distances at the texels do not give the true outline between them: interpolation cuts across
// curves, and rounding to bytes shifts straight edges. So the texels beside the edge are moved by a
// few levels, to the least squared median at points along the outline.
//
// All of a texel's channels move together. The median then moves by just the interpolated shift, so
// the problem is linear. The cells that this cannot mend, as where strokes nearly touch, go to a
// search.

#include "field/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/fitting.cpp"
#include <hwy/foreach_target.h>  // Must come before the other Highway headers.

#include "field/distance-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {
namespace {

constexpr float kStepTexels = 0.4F;
/// A point that is further off than this would only drag its neighbours away.
constexpr float kOutlierTexels = 0.15F;
/// A cell that is still this far off is searched.
constexpr float kGoodEnoughTexels = 0.03F;
/// Outlines move with the texels, so this bounds the harm to them.
constexpr float kMostShiftTexels = 0.15F;
/// What a shift costs, beside an error along one texel of the outline.
constexpr float kStiffness = 0.005F;
/// A corner is a needle if its sides are within about 20 degrees of each other.
constexpr float kNeedleCosine = 0.94F;
/// A point beyond a needle's tip weighs as much as this length of the outline.
constexpr float kAnchorTexels = 4;
constexpr int kSweeps = 6;
constexpr int kWholeSweeps = 2;

/// Points along the outline, in columns and rows of texels. The arrays have whole vectors.
struct OutlinePoints {
  std::size_t count = 0;
  std::vector<float> x, y;
  std::vector<float> length_texels;  ///< Of the outline that each stands for. 0 in the padding.
};

HWY_NOINLINE OutlinePoints points_along(const Lines& lines, const SampleGrid grid) {
  const auto width = static_cast<float>(grid.width);
  const auto height = static_cast<float>(grid.height);
  OutlinePoints points;
  std::size_t count = 0;
  const auto make_room = [&](std::size_t size) {
    for (std::vector<float>* row : {&points.x, &points.y, &points.length_texels}) row->resize(size);
  };
  for (std::size_t first = 0; first < lines.count; first += hn::Lanes(Tag())) {
    // Only the stretch that can be on the field, of a line that may be far longer.
    const Floats half = load(&lines.half_length[first]);
    Floats from = hn::Neg(half);
    Floats to = half;
    const auto clip = [&](Floats middle, Floats direction, float side_texels) HWY_ATTR {
      constexpr float kLeastSlope = 1e-9F;
      const Floats per_texel = hn::Div(
          splat(1), hn::CopySign(hn::Max(hn::Abs(direction), splat(kLeastSlope)), direction));
      const Floats first_side = hn::Mul(hn::Neg(middle), per_texel);
      const Floats second_side = hn::Mul(hn::Sub(splat(side_texels), middle), per_texel);
      from = hn::Max(from, hn::Min(first_side, second_side));
      to = hn::Min(to, hn::Max(first_side, second_side));
    };
    clip(load(&lines.x[first]), load(&lines.dx[first]), width * grid.pitch_x);
    clip(load(&lines.y[first]), load(&lines.dy[first]), height * grid.pitch_y);
    const Floats length = clamp(hn::Sub(to, from), 0, 4 * (width + height));
    const Floats whole_steps = hn::Floor(hn::MulAdd(length, splat(1 / kStepTexels), splat(1)));
    std::array<float, kMaxLanes> starts;
    std::array<float, kMaxLanes> steps;
    std::array<std::int32_t, kMaxLanes> sizes;
    store(from, starts.data());
    store(hn::Div(length, whole_steps), steps.data());
    store(hn::ConvertTo(IntTag(), hn::IfThenElseZero(hn::Gt(length, splat(0)), whole_steps)),
          sizes.data());

    for (std::size_t k = 0; k < std::min(hn::Lanes(Tag()), lines.count - first); ++k) {
      const std::size_t i = first + k;
      const std::size_t end = count + static_cast<std::size_t>(sizes[k]);
      if (end + kMaxLanes > points.x.size()) make_room((2 * end) + (3 * lines.count) + kMaxLanes);
      Floats number = hn::Iota(Tag(), 0.5F);
      for (; count < end; count += hn::Lanes(Tag())) {
        const Floats along = hn::MulAdd(number, splat(steps[k]), splat(starts[k]));
        store(hn::MulAdd(along, splat(lines.dx[i]), splat(lines.x[i])), &points.x[count]);
        store(hn::MulAdd(along, splat(lines.dy[i]), splat(lines.y[i])), &points.y[count]);
        store(splat(steps[k]), &points.length_texels[count]);
        number = hn::Add(number, splat(static_cast<float>(lane_count())));
      }
      count = end;
    }
  }
  make_room(count + kMaxLanes);
  points.count = count;
  for (std::size_t i = 0; i < count; i += hn::Lanes(Tag())) {
    const Floats x = hn::MulSub(load(&points.x[i]), splat(1 / grid.pitch_x), splat(0.5F));
    const Floats y = hn::MulSub(load(&points.y[i]), splat(1 / grid.pitch_y), splat(0.5F));
    const Mask has_four_texels =
        hn::And(hn::And(hn::Ge(hn::Min(x, y), splat(0)), hn::FirstN(Tag(), count - i)),
                hn::And(hn::Lt(x, splat(width - 1)), hn::Lt(y, splat(height - 1))));
    store(hn::IfThenElseZero(has_four_texels, x), &points.x[i]);
    store(hn::IfThenElseZero(has_four_texels, y), &points.y[i]);
    store(hn::IfThenElseZero(has_four_texels, load(&points.length_texels[i])),
          &points.length_texels[i]);
  }
  return points;
}

/// Beyond the tip of a needle, the median stays so near to zero that a small shift would draw a
/// hairline there. So the fit leaves the median as it is at these points.
OutlinePoints points_beyond_needles(const Edges& edges, const SampleGrid& grid) {
  OutlinePoints points;
  const Lines& lines = edges.lines;
  for (const Corner& corner : edges.corners) {
    const float dx = lines.dx[corner.arriving];
    const float dy = lines.dy[corner.arriving];
    const float back_x = -lines.dx[corner.leaving];
    const float back_y = -lines.dy[corner.leaving];
    if ((dx * back_x) + (dy * back_y) < kNeedleCosine) continue;
    for (const float texels : {0.5F, 1.0F}) {
      const float x = ((corner.x + (texels * (dx + back_x) / 2)) / grid.pitch_x) - 0.5F;
      const float y = ((corner.y + (texels * (dy + back_y) / 2)) / grid.pitch_y) - 0.5F;
      const bool has_four_texels = x >= 0 && y >= 0 && x < static_cast<float>(grid.width - 1) &&
                                   y < static_cast<float>(grid.height - 1);
      if (!has_four_texels) continue;
      points.x.push_back(x);
      points.y.push_back(y);
      points.length_texels.push_back(kAnchorTexels);
    }
  }
  points.count = points.x.size();
  if (points.count == 0) return points;
  for (std::vector<float>* row : {&points.x, &points.y, &points.length_texels})
    row->resize(points.count + kMaxLanes);
  return points;
}

/// A vector of outline points, and what a shader gets at each.
struct Readings {
  Ints cell;  ///< The offset of its bottom left texel.
  /// The weights of the cell's texels: bottom left, bottom right, top left and top right.
  std::array<Floats, 4> shares;
  Floats level;
};

/// The planes of the least-squares problem, whose unknowns are the texels' shifts, in levels.
class Fit {
 public:
  Fit(const SampleGrid& grid, ImageView<std::uint8_t> field, FieldScratch& scratch)
      : field_(field), stride_(grid.stride), size_(grid.stride * grid.height) {
    // The vectors of the inner rows read their neighbours, so they run a little past each plane.
    const std::ptrdiff_t spacing = size_ + (2 * std::ptrdiff_t{kMaxLanes});
    float* next = room_for(6 * spacing, scratch.floats);
    std::fill_n(next, 6 * spacing, 0.0F);
    for (float** plane : {&own_, &right_, &up_, &across_, &pull_, &shift_})
      *plane = std::exchange(next, next + spacing) + kMaxLanes;

    texels_ = room_for(spacing, scratch.integers);
    const std::ptrdiff_t step = field.channels == 1 ? 0 : 1;
    for (int y = 0; y < field.height; ++y) {
      const std::uint8_t* from = field.pixel(0, y);
      for (std::int32_t& texel :
           std::span(texels_ + (y * stride_),
                     field.row(y).size() / static_cast<std::size_t>(field.channels))) {
        texel = from[0] | (from[step] << 8) | (from[2 * step] << 16);
        from += field.channels;
      }
    }
  }

  [[nodiscard]] HWY_INLINE Readings read(const OutlinePoints& points, std::size_t i) const {
    const Floats x = load(&points.x[i]);
    const Floats y = load(&points.y[i]);
    const Ints column = hn::ConvertTo(IntTag(), x);
    const Ints row = hn::ConvertTo(IntTag(), y);
    const Floats u = hn::Sub(x, hn::ConvertTo(Tag(), column));
    const Floats v = hn::Sub(y, hn::ConvertTo(Tag(), row));
    const Floats left = hn::Sub(splat(1), u);
    const Floats below = hn::Sub(splat(1), v);
    Readings out{hn::Add(hn::Mul(row, splat_int(static_cast<int>(stride_))), column),
                 {hn::Mul(left, below), hn::Mul(u, below), hn::Mul(left, v), hn::Mul(u, v)},
                 splat(0)};
    std::array<Floats, 3> channels{splat(0), splat(0), splat(0)};
    for (std::size_t k = 0; k < out.shares.size(); ++k) {
      Ints bytes = hn::GatherIndex(IntTag(), texels_ + offset_of(k), out.cell);
      for (Floats& channel : channels) {
        const Floats level = hn::ConvertTo(Tag(), hn::And(bytes, splat_int(0xFF)));
        channel = hn::MulAdd(level, out.shares[k], channel);
        bytes = hn::ShiftRight<8>(bytes);
      }
    }
    out.level = median(channels[0], channels[1], channels[2]);
    return out;
  }

  /// Adds the points to the normal equations.
  HWY_INLINE void add(const Readings& points, Floats weight, Floats error_levels) {
    std::array<std::int32_t, kMaxLanes> cells;
    store(points.cell, cells.data());
    std::array<std::array<float, kMaxLanes>, 13> terms;
    const auto product = [&](std::size_t a, Floats b)
                             HWY_ATTR { return hn::Mul(hn::Mul(weight, points.shares[a]), b); };
    for (std::size_t k = 0; k < 4; ++k) {
      store(product(k, points.shares[k]), terms[k].data());
      store(product(k, error_levels), terms[4 + k].data());
    }
    store(product(0, points.shares[1]), terms[8].data());
    store(product(2, points.shares[3]), terms[9].data());
    store(product(0, points.shares[2]), terms[10].data());
    store(product(1, points.shares[3]), terms[11].data());
    store(product(0, points.shares[3]), terms[12].data());
    for (std::size_t lane = 0; lane < hn::Lanes(Tag()); ++lane) {
      const std::ptrdiff_t cell = cells[lane];
      for (std::size_t k = 0; k < 4; ++k) {
        own_[cell + offset_of(k)] += terms[k][lane];
        pull_[cell + offset_of(k)] -= terms[4 + k][lane];
      }
      right_[cell] += terms[8][lane];
      right_[cell + stride_] += terms[9][lane];
      up_[cell] += terms[10][lane];
      up_[cell + 1] += terms[11][lane];
      across_[cell] += terms[12][lane];
    }
  }

  /// By Gauss-Seidel. Texels whose columns and rows are alike in being odd or even share no cell,
  /// so those move at once.
  HWY_NOINLINE void solve(float most_levels) {
    list_moving_vectors();
    const std::size_t room = std::max(moving_[0].size(), moving_[1].size()) * hn::Lanes(Tag());
    std::vector<float> work(2 * room);
    float* const pulls = work.data();
    float* const shifts = pulls + room;
    const auto sweep = [&](float least_weight, bool whole) HWY_ATTR {
      for (const std::span<const std::int32_t> vectors : moving_) {
        for (int parity = 0; parity < 2; ++parity) {
          std::ptrdiff_t i = 0;
          for (const std::int32_t at : vectors) {
            if (parity == 0) store(pull_without_row(at), pulls + i);
            Floats pull = hn::NegMulAdd(load(right_ + at), load(shift_ + at + 1), load(pulls + i));
            pull = hn::NegMulAdd(load(right_ + at - 1), load(shift_ + at - 1), pull);
            const Floats own = load(own_ + at);
            const Floats shift =
                clamp(hn::Div(pull, hn::Add(own, splat(kStiffness))), -most_levels, most_levels);
            const Mask its_turn = hn::RebindMask(
                Tag(), hn::Eq(hn::And(counting_from(at), splat_int(1)), splat_int(parity)));
            store(hn::IfThenElse(hn::And(its_turn, hn::Gt(own, splat(least_weight))),
                                 whole ? hn::Round(shift) : shift, load(shift_ + at)),
                  shifts + i);
            i += lane_count();
          }
          // Stored at once, each vector would stall the next, which reads one lane of it.
          i = 0;
          for (const std::int32_t at : vectors) {
            store(load(shifts + i), shift_ + at);
            i += lane_count();
          }
        }
      }
    };
    // Those that weigh most are rounded first, and the others make up for it.
    constexpr float kHeavy = 0.2F;
    for (int i = 0; i <= kSweeps + kWholeSweeps; ++i)
      sweep(i == kSweeps ? kHeavy : 0, i >= kSweeps);
  }

  HWY_NOINLINE void apply() {
    for (const std::vector<std::int32_t>& vectors : moving_) {
      for (const std::int32_t at : vectors) {
        const Ints shift = hn::ConvertTo(IntTag(), load(shift_ + at));
        const Ints before = load(texels_ + at);
        const auto moved = [&](Ints bytes) HWY_ATTR {
          const Ints level = hn::Add(hn::And(bytes, splat_int(0xFF)), shift);
          return hn::Min(hn::Max(level, splat_int(0)), splat_int(0xFF));
        };
        store(hn::Or(hn::Or(moved(before), hn::ShiftLeft<8>(moved(hn::ShiftRight<8>(before)))),
                     hn::ShiftLeft<16>(moved(hn::ShiftRight<16>(before)))),
              texels_ + at);
        const Cell first = cell_at(at);
        const std::ptrdiff_t step = field_.channels == 1 ? 0 : 1;
        std::uint8_t* to = field_.pixel(first.x, first.y);
        for (const std::int32_t texel : std::span(
                 texels_ + at, texels_ + at + std::min(lane_count(), field_.width - first.x))) {
          to[0] = static_cast<std::uint8_t>(texel);
          to[step] = static_cast<std::uint8_t>(texel >> 8);
          to[2 * step] = static_cast<std::uint8_t>(texel >> 16);
          to += field_.channels;
        }
      }
    }
  }

  [[nodiscard]] Cell cell_at(std::int32_t offset) const {
    return {offset % static_cast<int>(stride_), offset / static_cast<int>(stride_)};
  }

 private:
  [[nodiscard]] std::ptrdiff_t offset_of(std::size_t texel) const {
    return static_cast<std::ptrdiff_t>(texel % 2) + (texel / 2 == 1 ? stride_ : 0);
  }

  /// Texels on the field's border stay where they are.
  void list_moving_vectors() {
    for (std::vector<std::int32_t>& vectors : moving_)
      vectors.resize(static_cast<std::size_t>(size_ / lane_count() / 2) + 1);
    std::array<std::size_t, 2> counts{};
    for (int y = 1; y + 1 < field_.height; ++y) {
      const auto odd = static_cast<std::size_t>(y % 2);
      for (int x = 0; x < field_.width; x += lane_count()) {
        const std::ptrdiff_t at = (y * stride_) + x;
        const Floats column = hn::Iota(Tag(), static_cast<float>(x));
        const Mask is_inner = hn::And(hn::Gt(column, splat(0)),
                                      hn::Lt(column, splat(static_cast<float>(field_.width - 1))));
        const Floats own = hn::IfThenElseZero(is_inner, load(own_ + at));
        store(own, own_ + at);
        moving_[odd][counts[odd]] = static_cast<std::int32_t>(at);
        counts[odd] += hn::AllFalse(Tag(), hn::Gt(own, splat(0))) ? 0U : 1U;
      }
    }
    for (std::size_t odd = 0; odd < 2; ++odd) moving_[odd].resize(counts[odd]);
  }

  /// What is left of the texels' pull, once the rows above and below have made their shifts.
  [[nodiscard]] HWY_INLINE Floats pull_without_row(std::ptrdiff_t at) const {
    const std::ptrdiff_t down = at - stride_;
    const std::ptrdiff_t up = at + stride_;
    Floats pull = load(pull_ + at);
    const auto less = [&](const float* product, std::ptrdiff_t neighbour) HWY_ATTR {
      pull = hn::NegMulAdd(load(product), load(shift_ + neighbour), pull);
    };
    less(up_ + at, up);
    less(up_ + down, down);
    less(across_ + at, up + 1);
    less(across_ + at - 1, up - 1);
    less(across_ + down, down + 1);
    less(across_ + down - 1, down - 1);
    return pull;
  }

  ImageView<std::uint8_t> field_;
  std::ptrdiff_t stride_;
  std::ptrdiff_t size_;
  std::int32_t* texels_ = nullptr;  ///< Red, green and blue, from the lowest byte up.
  // How a texel's shift weighs with itself, and with the later texels that it shares a cell with.
  // Both diagonals of a cell have the same product.
  float* own_ = nullptr;
  float* right_ = nullptr;
  float* up_ = nullptr;
  float* across_ = nullptr;
  float* pull_ = nullptr;
  float* shift_ = nullptr;
  std::array<std::vector<std::int32_t>, 2> moving_;  ///< Offsets of vectors, in even and odd rows.
};

void fit_edge(const Edges& edges, const SampleGrid& grid, Range range,
              ImageView<std::uint8_t> field, FieldScratch& scratch) {
  if (range.outer * range.inner >= 0) return;  // The bytes do not hold the edge.
  if (std::min(field.width, field.height) < 3) return;
  const Floats edge_level = splat(static_cast<float>(-255 * range.outer / range.width()));
  const auto levels_per_texel = static_cast<float>(255 / std::abs(range.width()));
  const OutlinePoints points = points_along(edges.lines, grid);

  Fit fit(grid, field, scratch);
  const OutlinePoints anchors = points_beyond_needles(edges, grid);
  for (std::size_t i = 0; i < anchors.count; i += hn::Lanes(Tag()))
    fit.add(fit.read(anchors, i), load(&anchors.length_texels[i]), splat(0));
  std::vector<std::int32_t> hard((2 * points.count) + (3 * kMaxLanes));
  std::int32_t* hard_end = hard.data();
  for (const bool is_solved : {false, true}) {
    const float most_levels =
        std::max((is_solved ? kGoodEnoughTexels : kOutlierTexels) * levels_per_texel, 1.0F);
    for (std::size_t i = 0; i < points.count; i += hn::Lanes(Tag())) {
      const Readings readings = fit.read(points, i);
      const Floats error = hn::Sub(readings.level, edge_level);
      const Floats length = load(&points.length_texels[i]);
      const Mask is_off = hn::Gt(hn::Abs(error), splat(most_levels));
      hard_end = append_picked(readings.cell, hn::And(is_off, hn::Gt(length, splat(0))), hard_end);
      if (!is_solved) fit.add(readings, hn::IfThenZeroElse(is_off, length), error);
    }
    if (is_solved) break;
    fit.solve(std::max(std::floor(std::min(kMostShiftTexels * levels_per_texel, 255.0F)), 1.0F));
    fit.apply();
  }

  std::vector<Cell> cells;
  for (const std::int32_t offset : std::span(hard.data(), std::unique(hard.data(), hard_end)))
    cells.push_back(fit.cell_at(offset));
  if (!cells.empty()) search_cells(edges, grid, range, cells, false, field, scratch.integers);
}

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(fit_edge);

void fit_edge(const Edges& edges, const SampleGrid& grid, Range range,
              ImageView<std::uint8_t> field, FieldScratch& scratch) {
  HWY_DYNAMIC_DISPATCH(fit_edge)(edges, grid, range, field, scratch);
}

}  // namespace isoglyph
#endif
