// The true distance between the texels. Like distance-inl.hpp, it is included for each instruction
// set.
#if defined(ISOGLYPH_FIELD_LOCAL_TRUTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOGLYPH_FIELD_LOCAL_TRUTH_INL
#undef ISOGLYPH_FIELD_LOCAL_TRUTH_INL
#else
#define ISOGLYPH_FIELD_LOCAL_TRUTH_INL
#endif

#include <bit>
#include <cmath>
#include <numeric>

#include "field/distance-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {

inline constexpr float kCellDiagonal = 1.42F;

HWY_INLINE std::uint64_t bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag(), mask, bytes.data());
  return bytes[0];
}

/// Taking this many at a time leaves the processor one branch to guess, in place of eight.
inline constexpr std::size_t kBlockSize = 64;

/// Adds the indices of one block, below `count`, that `test(first index of a vector)` passes.
template <class Test>
HWY_INLINE void select_in(std::size_t block, std::size_t count, const Test& test,
                          std::vector<std::size_t>& out) {
  const std::size_t first = block * kBlockSize;
  std::uint64_t bits = 0;
  for (std::size_t i = first; i < std::min(first + kBlockSize, count); i += hn::Lanes(Tag()))
    bits |= bits_of(test(i)) << (i - first);
  for (; bits != 0; bits &= bits - 1)
    out.push_back(first + static_cast<std::size_t>(std::countr_zero(bits)));
}

template <class Test>
HWY_INLINE void select(std::size_t count, const Test& test, std::vector<std::size_t>& out) {
  out.clear();
  for (std::size_t block = 0; block * kBlockSize < count; ++block)
    select_in(block, count, test, out);
}

/// Which blocks of lines can matter in a cell. Without it, a large drawing would take the square
/// of its size.
class NearBlocks {
 public:
  explicit NearBlocks(const Lines& lines) : near_((lines.count + kBlockSize - 1) / kBlockSize) {
    std::iota(near_.begin(), near_.end(), std::size_t{0});
    constexpr std::size_t kFewBlocks = 16;
    if (near_.size() <= kFewBlocks) return;
    count_ = near_.size();
    for (std::vector<float>* row : {&x_, &y_, &reach_x_, &reach_y_})
      row->assign(count_ + kMaxLanes, row == &x_ ? kFarAwayTexels : 0);
    for (std::size_t i = 0; i < lines.count; ++i) {
      const std::size_t block = i / kBlockSize;
      x_[block] = lines.x[block * kBlockSize];
      y_[block] = lines.y[block * kBlockSize];
      reach_x_[block] =
          std::max(reach_x_[block], std::abs(lines.x[i] - x_[block]) + lines.half_length[i]);
      reach_y_[block] =
          std::max(reach_y_[block], std::abs(lines.y[i] - y_[block]) + lines.half_length[i]);
    }
  }

  /// `x` and `y` are the cell's centre.
  HWY_INLINE const std::vector<std::size_t>& around(Floats x, Floats y) {
    if (count_ == 0) return near_;
    const auto squared_beyond = [&](std::size_t i, Floats reach_x, Floats reach_y) HWY_ATTR {
      const Floats across = hn::Max(hn::Sub(hn::Abs(hn::Sub(x, load(&x_[i]))), reach_x), splat(0));
      const Floats up = hn::Max(hn::Sub(hn::Abs(hn::Sub(y, load(&y_[i]))), reach_y), splat(0));
      return hn::MulAdd(across, across, hn::Mul(up, up));
    };
    Floats nearest = splat(kFarAwayTexels * kFarAwayTexels);
    for (std::size_t i = 0; i < count_; i += hn::Lanes(Tag()))
      nearest = hn::Min(nearest, squared_beyond(i, splat(0), splat(0)));
    const float radius =
        std::sqrt(hn::GetLane(hn::MinOfLanes(Tag(), nearest))) + (2 * kCellDiagonal);
    const auto is_near = [&](std::size_t i) HWY_ATTR {
      return hn::Le(squared_beyond(i, load(&reach_x_[i]), load(&reach_y_[i])),
                    splat(radius * radius));
    };
    select(count_, is_near, near_);
    return near_;
  }

 private:
  std::size_t count_ = 0;                 ///< 0 where all are taken.
  std::vector<float> x_, y_;              ///< A point on each block's lines.
  std::vector<float> reach_x_, reach_y_;  ///< How far from that they go.
  std::vector<std::size_t> near_;
};

/// The mitred distance anywhere in one cell, from just the edges that can matter there.
class LocalTruth {
 public:
  LocalTruth(const Edges& edges, const SampleGrid& grid)
      : edges_(&edges),
        grid_(grid),
        blocks_(edges.lines),
        squared_(edges.lines.x.size()),
        wedge_stride_(edges.corners.size() + kMaxLanes),
        wedges_(6 * wedge_stride_, kFarAwayTexels) {
    const Lines& lines = edges.lines;
    lines_.reserve(lines.count);
    corners_.reserve(edges.corners.size());
    for (std::size_t i = 0; i < edges.corners.size(); ++i) {
      const Corner& c = edges.corners[i];
      const std::array fields = {c.x,
                                 c.y,
                                 lines.dx[c.arriving],
                                 lines.dy[c.arriving],
                                 lines.dx[c.leaving],
                                 lines.dy[c.leaving]};
      for (std::size_t k = 0; k < fields.size(); ++k) wedges_[(k * wedge_stride_) + i] = fields[k];
    }
  }

  void move_to(Cell cell) {
    left_ = (static_cast<float>(cell.x) + 0.5F) * grid_.pitch_x;
    bottom_ = (static_cast<float>(cell.y) + 0.5F) * grid_.pitch_y;
    const Floats x = splat(left_ + (grid_.pitch_x / 2));
    const Floats y = splat(bottom_ + (grid_.pitch_y / 2));
    const std::vector<std::size_t>& blocks = blocks_.around(x, y);
    const float radius = measure_lines(blocks, x, y) + kCellDiagonal;
    const float* const squared = squared_.data();
    const auto is_near = [=](std::size_t i)
                             HWY_ATTR { return hn::Le(load(squared + i), splat(radius * radius)); };
    lines_.clear();
    for (const std::size_t block : blocks) select_in(block, squared_.size(), is_near, lines_);

    const float longest = (radius * grid_.miter_limit) + kFreeMiterTexels;
    const auto wedge_touches_cell = [&](std::size_t i) HWY_ATTR {
      const auto field = [&](std::size_t k)
                             HWY_ATTR { return load(&wedges_[(k * wedge_stride_) + i]); };
      const Floats to_x = hn::Sub(x, field(0));
      const Floats to_y = hn::Sub(y, field(1));
      const auto along = [&](Floats dx, Floats dy)
                             HWY_ATTR { return hn::MulAdd(to_x, dx, hn::Mul(to_y, dy)); };
      const Floats outside = hn::Max(hn::Neg(along(field(2), field(3))), along(field(4), field(5)));
      return hn::And(hn::Le(along(to_x, to_y), splat(longest * longest)),
                     hn::Le(outside, splat(kCellDiagonal / 2)));
    };
    select(edges_->corners.size(), wedge_touches_cell, corners_);
  }

  /// `u` and `v` run from 0 to 1 across the cell.
  [[nodiscard]] HWY_INLINE Floats at(Floats u, Floats v) const {
    const Lines& lines = edges_->lines;
    const Floats x = hn::MulAdd(u, splat(grid_.pitch_x), splat(left_));
    const Floats y = hn::MulAdd(v, splat(grid_.pitch_y), splat(bottom_));
    Floats rank = splat(kFar);
    Floats distance = splat(0);
    for (const std::size_t i : lines_) {
      const LineDistance line =
          line_distance(hn::Sub(x, splat(lines.x[i])), hn::Sub(y, splat(lines.y[i])),
                        splat(lines.dx[i]), splat(lines.dy[i]), splat(lines.half_length[i]));
      distance = hn::IfThenElse(hn::Lt(line.rank(), rank), line.across, distance);
      rank = hn::Min(rank, line.rank());
    }
    // Mitres count only on their own side, which is known once the nearest corner has been seen.
    Mask inside = hn::Gt(distance, splat(0));
    Floats inner = hn::Sqrt(rank);
    Floats outer = inner;
    for (const std::size_t i : corners_) {
      const Corner* corner = &edges_->corners[i];
      const CornerDistance d =
          CornerFrame(*corner, lines, grid_.miter_limit)
              .distance(hn::Sub(x, splat(corner->x)), hn::Sub(y, splat(corner->y)));
      const Mask nearest = hn::And(d.in_wedge, hn::Le(d.squared, rank));
      const Floats mitered = hn::IfThenElse(d.in_wedge, d.mitered, splat(kFar));
      if (corner->sign > 0) {
        inside = hn::Or(inside, nearest);
        inner = hn::Min(inner, mitered);
      } else {
        inside = hn::AndNot(nearest, inside);
        outer = hn::Min(outer, mitered);
      }
    }
    return clamp(hn::IfThenElse(inside, inner, hn::Neg(outer)), grid_.least, grid_.most);
  }

 private:
  static constexpr float kFar = kFarAwayTexels * kFarAwayTexels;

  /// Fills `squared_`, and returns the distance to the nearest line.
  HWY_INLINE float measure_lines(const std::vector<std::size_t>& blocks, Floats x, Floats y) {
    const Lines& lines = edges_->lines;
    // Vector stores may alias anything, so the pointers are read once, here.
    const std::array in = {lines.x.data(), lines.y.data(), lines.dx.data(), lines.dy.data(),
                           lines.half_length.data()};
    float* const out = squared_.data();
    Floats nearest = splat(kFar);
    for (const std::size_t block : blocks) {
      const std::size_t end = std::min((block + 1) * kBlockSize, squared_.size());
      for (std::size_t i = block * kBlockSize; i < end; i += hn::Lanes(Tag())) {
        const Floats squared =
            line_distance(hn::Sub(x, load(in[0] + i)), hn::Sub(y, load(in[1] + i)), load(in[2] + i),
                          load(in[3] + i), load(in[4] + i))
                .squared();
        store(squared, out + i);
        nearest = hn::Min(nearest, squared);
      }
    }
    return std::sqrt(hn::GetLane(hn::MinOfLanes(Tag(), nearest)));
  }

  const Edges* edges_;
  SampleGrid grid_;
  float left_ = 0;
  float bottom_ = 0;
  NearBlocks blocks_;
  std::vector<float> squared_;  ///< From each near line to the cell's centre.
  std::size_t wedge_stride_;
  std::vector<float> wedges_;  ///< Six rows: each corner's position and two directions.
  std::vector<std::size_t> lines_, corners_;
};

}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
