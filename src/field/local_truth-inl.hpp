// The true distance between the texels. Like distance-inl.hpp, it is included for each instruction
// set.
#if defined(ISOGLYPH_FIELD_LOCAL_TRUTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOGLYPH_FIELD_LOCAL_TRUTH_INL
#undef ISOGLYPH_FIELD_LOCAL_TRUTH_INL
#else
#define ISOGLYPH_FIELD_LOCAL_TRUTH_INL
#endif

#include <cmath>
#include <span>
#include <vector>

#include "field/distance-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {

inline constexpr float kCellDiagonal = 1.42F;

/// Rows of floats, each of which has room for a whole vector after its last item.
template <std::size_t RowCount>
class FloatRows {
 public:
  explicit FloatRows(std::size_t count)
      : count_(count), values_(RowCount * (count + kMaxLanes), kFarAwayTexels) {}

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] HWY_INLINE Floats load_from(std::size_t row, std::size_t i) const {
    return load(&values_[(row * (count_ + kMaxLanes)) + i]);
  }
  void set(std::size_t i, const std::array<float, RowCount>& column) {
    for (std::size_t row = 0; row < RowCount; ++row)
      values_[(row * (count_ + kMaxLanes)) + i] = column[row];
  }

 private:
  std::size_t count_;
  std::vector<float> values_;
};

/// Finds the vectors of lines that are near a point, from a bounding box for each vector. A large
/// drawing also has a box for each block of those, or it would take the square of its size.
class LineFinder {
 public:
  explicit LineFinder(const Lines& lines)
      : vectors_((lines.count + lanes() - 1) / lanes()),
        blocks_(vectors_.count() > kBlock ? (vectors_.count() + kBlock - 1) / kBlock : 0),
        found_(vectors_.count() + blocks_.count() + (2 * kMaxLanes)) {
    Box block = kNoBox;
    for (std::size_t vector = 0; vector < vectors_.count(); ++vector) {
      const std::size_t i = vector * lanes();
      const Mask is_line = hn::FirstN(Tag(), lines.count - i);
      const auto bounds = [&](Floats middle, Floats direction) HWY_ATTR {
        const Floats half = hn::Mul(hn::Abs(direction), load(&lines.half_length[i]));
        return std::pair(
            least_of(hn::Sub(middle, half)),
            most_of(hn::IfThenElse(is_line, hn::Add(middle, half), splat(-kFarAwayTexels))));
      };
      const auto [left, right] = bounds(load(&lines.x[i]), load(&lines.dx[i]));
      const auto [bottom, top] = bounds(load(&lines.y[i]), load(&lines.dy[i]));
      vectors_.set(vector, {left, bottom, right, top});
      if (blocks_.count() == 0) continue;
      if (vector % kBlock == 0) block = kNoBox;
      block = {std::min(block[0], left), std::min(block[1], bottom), std::max(block[2], right),
               std::max(block[3], top)};
      blocks_.set(vector / kBlock, block);
    }
  }

  /// The numbers of the vectors that may have a line within `radius` of the point.
  HWY_INLINE std::span<const std::int32_t> around(Floats x, Floats y, float radius) {
    const auto find = [&](const FloatRows<4>& boxes, std::size_t first, std::size_t count,
                          std::int32_t* end) HWY_ATTR {
      for (std::size_t i = first; i < std::min(first + count, boxes.count()); i += lanes()) {
        const auto beyond = [&](std::size_t axis, Floats at) HWY_ATTR {
          return hn::Max(hn::Sub(boxes.load_from(axis, i), at),
                         hn::Sub(at, boxes.load_from(axis + 2, i)));
        };
        end = append_picked(counting_from(static_cast<std::ptrdiff_t>(i)),
                            hn::Le(hn::Max(beyond(0, x), beyond(1, y)), splat(radius)), end);
      }
      return end;
    };
    std::int32_t* const first = found_.data();
    if (blocks_.count() == 0) return {first, find(vectors_, 0, kBlock, first)};
    std::int32_t* const near_blocks = first + vectors_.count() + kMaxLanes;
    std::int32_t* end = first;
    for (const std::int32_t block :
         std::span(near_blocks, find(blocks_, 0, blocks_.count(), near_blocks)))
      end = find(vectors_, static_cast<std::size_t>(block) * kBlock, kBlock, end);
    return {first, end};
  }

 private:
  using Box = std::array<float, 4>;  ///< Left, bottom, right and top.
  static constexpr Box kNoBox{kFarAwayTexels, kFarAwayTexels, -kFarAwayTexels, -kFarAwayTexels};
  static constexpr std::size_t kBlock = 128;
  static HWY_INLINE std::size_t lanes() { return hn::Lanes(Tag()); }

  FloatRows<4> vectors_, blocks_;
  std::vector<std::int32_t> found_;
};

/// The mitred distance anywhere in one cell, from just the edges that can matter there.
class LocalTruth {
 public:
  HWY_NOINLINE LocalTruth(const Edges& edges, const SampleGrid& grid)
      : edges_(&edges),
        grid_(grid),
        finder_(edges.lines),
        wedges_(edges.corners.size()),
        picked_(edges.lines.count + edges.corners.size() + (2 * kMaxLanes)) {
    const Lines& lines = edges.lines;
    for (std::size_t i = 0; i < edges.corners.size(); ++i) {
      const Corner& c = edges.corners[i];
      wedges_.set(i, {c.x, c.y, lines.dx[c.arriving], lines.dy[c.arriving], lines.dx[c.leaving],
                      lines.dy[c.leaving]});
    }
  }

  /// `likely_texels` is a guess at how far the cell is from the boundary. It affects only the
  /// speed.
  HWY_NOINLINE void move_to(Cell cell, float likely_texels) {
    left_ = (static_cast<float>(cell.x) + 0.5F) * grid_.pitch_x;
    bottom_ = (static_cast<float>(cell.y) + 0.5F) * grid_.pitch_y;
    const Floats x = splat(left_ + (grid_.pitch_x / 2));
    const Floats y = splat(bottom_ + (grid_.pitch_y / 2));
    const Lines& lines = edges_->lines;
    // Vector stores may alias anything, so the pointers are read once, here.
    const std::array in = {lines.x.data(),       lines.y.data(),           lines.dx.data(),
                           lines.dy.data(),      lines.half_length.data(), lines.past_start.data(),
                           lines.past_end.data()};
    const auto distance_to = [&](std::ptrdiff_t i) HWY_ATTR {
      return line_distance(hn::Sub(x, load(in[0] + i)), hn::Sub(y, load(in[1] + i)),
                           load(in[2] + i), load(in[3] + i), load(in[4] + i));
    };

    // No line further from the centre than `radius` is the nearest to any point of the cell.
    float radius = 0;
    std::span<const std::int32_t> vectors;
    for (float searched = likely_texels + (2 * kCellDiagonal);;) {
      vectors = finder_.around(x, y, searched);
      Floats nearest = splat(kFar);
      for (const std::ptrdiff_t vector : vectors)
        nearest = hn::Min(nearest, distance_to(vector * lane_count()).squared());
      radius = std::sqrt(least_of(nearest)) + kCellDiagonal;
      if (radius <= searched || searched >= kFarAwayTexels / 8) break;
      searched = std::min(radius, 4 * searched);
    }
    std::int32_t* const first = picked_.data();
    std::int32_t* end = first;
    for (const std::ptrdiff_t vector : vectors) {
      const std::ptrdiff_t i = vector * lane_count();
      // Of a curve's many near lines, only those that face the cell can be the nearest.
      const LineDistance line = distance_to(i);
      const Floats past = hn::MulAdd(hn::Max(load(in[5] + i), load(in[6] + i)), splat(radius),
                                     splat(0.55F * kCellDiagonal));
      end = append_picked(
          counting_from(i),
          hn::And(hn::Le(line.squared(), splat(radius * radius)), hn::Le(line.overshoot, past)),
          end);
    }
    lines_ = {first, end};

    const float longest = (radius * grid_.miter_limit) + kFreeMiterTexels;
    for (std::size_t i = 0; i < wedges_.count(); i += hn::Lanes(Tag())) {
      const auto row = [&](std::size_t k) HWY_ATTR { return wedges_.load_from(k, i); };
      const Floats to_x = hn::Sub(x, row(0));
      const Floats to_y = hn::Sub(y, row(1));
      const auto along = [&](Floats dx, Floats dy)
                             HWY_ATTR { return hn::MulAdd(to_x, dx, hn::Mul(to_y, dy)); };
      const Floats outside = hn::Max(hn::Neg(along(row(2), row(3))), along(row(4), row(5)));
      const Mask touches_cell = hn::And(hn::Le(along(to_x, to_y), splat(longest * longest)),
                                        hn::Le(outside, splat(kCellDiagonal / 2)));
      end = append_picked(counting_from(static_cast<std::ptrdiff_t>(i)), touches_cell, end);
    }
    corners_ = {first + lines_.size(), end};
  }

  /// At `Count` vectors of points. `u` and `v` run from 0 to 1 across the cell.
  template <std::size_t Count>
  HWY_INLINE void measure(const float* u, const float* v, float* distances) const {
    const Lines& lines = edges_->lines;
    std::array<Floats, Count> x;
    std::array<Floats, Count> y;
    std::array<Floats, Count> rank;
    std::array<Floats, Count> side;  // Positive inside.
    for (std::size_t k = 0; k < Count; ++k) {
      x[k] = hn::MulAdd(load(u + (k * hn::Lanes(Tag()))), splat(grid_.pitch_x), splat(left_));
      y[k] = hn::MulAdd(load(v + (k * hn::Lanes(Tag()))), splat(grid_.pitch_y), splat(bottom_));
      rank[k] = splat(kFar);
      side[k] = splat(0);
    }
    for (const std::int32_t index : lines_) {
      const auto i = static_cast<std::size_t>(index);
      for (std::size_t k = 0; k < Count; ++k) {
        const LineDistance line =
            line_distance(hn::Sub(x[k], splat(lines.x[i])), hn::Sub(y[k], splat(lines.y[i])),
                          splat(lines.dx[i]), splat(lines.dy[i]), splat(lines.half_length[i]));
        side[k] = hn::IfThenElse(hn::Lt(line.rank(), rank[k]), line.across, side[k]);
        rank[k] = hn::Min(rank[k], line.rank());
      }
    }
    // Mitres count only on their own side, which is known once the nearest corner has been seen.
    std::array<std::array<Floats, Count>, 2> outer_inner;
    for (std::size_t k = 0; k < Count; ++k)
      outer_inner[0][k] = outer_inner[1][k] = hn::Sqrt(rank[k]);
    for (const std::int32_t index : corners_) {
      const Corner& corner = edges_->corners[static_cast<std::size_t>(index)];
      const CornerFrame frame(corner, lines, grid_.miter_limit);
      std::array<Floats, Count>& own_side = outer_inner[corner.sign > 0 ? 1 : 0];
      for (std::size_t k = 0; k < Count; ++k) {
        const CornerDistance d =
            frame.distance(hn::Sub(x[k], splat(corner.x)), hn::Sub(y[k], splat(corner.y)));
        side[k] = hn::IfThenElse(hn::And(d.in_wedge, hn::Le(d.squared, rank[k])),
                                 splat(corner.sign), side[k]);
        own_side[k] = hn::Min(own_side[k], hn::IfThenElse(d.in_wedge, d.mitered, splat(kFar)));
      }
    }
    for (std::size_t k = 0; k < Count; ++k) {
      const Floats distance =
          hn::IfThenElse(hn::Gt(side[k], splat(0)), outer_inner[1][k], hn::Neg(outer_inner[0][k]));
      store(clamp(distance, grid_.least, grid_.most), distances + (k * hn::Lanes(Tag())));
    }
  }

 private:
  static constexpr float kFar = kFarAwayTexels * kFarAwayTexels;

  const Edges* edges_;
  SampleGrid grid_;
  float left_ = 0;
  float bottom_ = 0;
  LineFinder finder_;
  FloatRows<6> wedges_;  ///< Each corner's position and two directions.
  std::vector<std::int32_t> picked_;
  std::span<const std::int32_t> lines_, corners_;  ///< Those that matter in the cell.
};

}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
