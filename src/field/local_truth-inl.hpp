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

#include "field/distance-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {

inline constexpr float kCellDiagonal = 1.42F;

HWY_INLINE std::uint64_t bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag(), mask, bytes.data());
  return bytes[0];
}

/// Lists the indices below `count` that `test(first index of a vector)` passes. Taking 64 at a
/// time leaves the processor one branch to guess, in place of eight.
template <class Test>
HWY_INLINE void select(std::size_t count, const Test& test, std::vector<std::size_t>& out) {
  out.clear();
  for (std::size_t first = 0; first < count; first += 64) {
    std::uint64_t bits = 0;
    for (std::size_t i = first; i < std::min(first + 64, count); i += hn::Lanes(Tag())) {
      bits |= bits_of(test(i)) << (i - first);
    }
    for (; bits != 0; bits &= bits - 1) {
      out.push_back(first + static_cast<std::size_t>(std::countr_zero(bits)));
    }
  }
}

/// The mitred distance anywhere in one cell, from just the edges that can matter there.
class LocalTruth {
 public:
  LocalTruth(const Edges& edges, const SampleGrid& grid)
      : edges_(&edges),
        grid_(grid),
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
    const float radius = measure_lines(x, y) + kCellDiagonal;
    const float* const squared = squared_.data();
    select(
        squared_.size(),
        [=](std::size_t i) HWY_ATTR { return hn::Le(load(squared + i), splat(radius * radius)); },
        lines_);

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
  HWY_INLINE float measure_lines(Floats x, Floats y) {
    const Lines& lines = edges_->lines;
    // Vector stores may alias anything, so the pointers are read once, here.
    const std::array in = {lines.x.data(), lines.y.data(), lines.dx.data(), lines.dy.data(),
                           lines.half_length.data()};
    float* const out = squared_.data();
    Floats nearest = splat(kFar);
    for (std::size_t i = 0, count = squared_.size(); i < count; i += hn::Lanes(Tag())) {
      const Floats squared = line_distance(hn::Sub(x, load(in[0] + i)), hn::Sub(y, load(in[1] + i)),
                                           load(in[2] + i), load(in[3] + i), load(in[4] + i))
                                 .squared();
      store(squared, out + i);
      nearest = hn::Min(nearest, squared);
    }
    return std::sqrt(hn::GetLane(hn::MinOfLanes(Tag(), nearest)));
  }

  const Edges* edges_;
  SampleGrid grid_;
  float left_ = 0;
  float bottom_ = 0;
  std::vector<float> squared_;  ///< From each line to the cell's centre.
  std::size_t wedge_stride_;
  std::vector<float> wedges_;  ///< Six rows: each corner's position and two directions.
  std::vector<std::size_t> lines_, corners_;
};

}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
