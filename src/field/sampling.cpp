// Each line and corner visits just the texels that it could be nearest to: a line the strip that
// stands square on it, a corner its wedge. The work grows with the length of the boundary times
// the reach, and hardly with the number of lines, so narrow and wide ranges take the same path.

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/sampling.cpp"
#include <hwy/foreach_target.h>  // Must come before the other Highway headers.

#include "field/distance-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {
namespace {

/// Texel indices, with the end excluded.
struct Span {
  int begin = 0;
  int end = 0;
};

/// The texels within `limits` whose samples lie between `from` and `to`.
HWY_INLINE Span texels_between(float from, float to, float per_texel, Span limits) {
  const auto index = [&](float position) HWY_ATTR {
    return static_cast<int>(
        std::min(std::max((position * per_texel) + 0.5F, static_cast<float>(limits.begin)),
                 static_cast<float>(limits.end)));
  };
  return {index(from), index(to)};
}

HWY_INLINE float center_of(int texel, float pitch) {
  return (static_cast<float>(texel) + 0.5F) * pitch;
}

HWY_INLINE Floats centers_from(int texel, float pitch) {
  return hn::Mul(hn::Add(hn::Iota(Tag(), 0.5F), splat(static_cast<float>(texel))), splat(pitch));
}

/// For some rows of the field and each colour: the rank of the nearest edge so far, and the
/// distance to it.
struct Band {
  SampleGrid grid;
  Span rows;
  float* work = nullptr;
  float per_texel_x = 1 / grid.pitch_x;
  float per_texel_y = 1 / grid.pitch_y;

  [[nodiscard]] std::ptrdiff_t size() const { return (rows.end - rows.begin) * grid.stride; }
  [[nodiscard]] std::ptrdiff_t offset(int x, int y) const {
    return ((y - rows.begin) * grid.stride) + x;
  }
  [[nodiscard]] float* ranks(int color) const { return work + (size() * color); }
  [[nodiscard]] float* distances(int color) const { return ranks(color + int{kColorCount}); }
  [[nodiscard]] float unreached() const { return grid.reach * grid.reach; }
  [[nodiscard]] Span columns_between(float from, float to) const {
    return texels_between(from, to, per_texel_x, {0, grid.width});
  }
  [[nodiscard]] Span rows_between(float from, float to) const {
    return texels_between(from, to, per_texel_y, rows);
  }
};

template <class Visit>
HWY_INLINE void for_each_band(const SampleGrid& grid, float* work, int colors, const Visit& visit) {
  for (int y = 0; y < grid.height; y += grid.band_rows) {
    const Band band{grid, {y, std::min(y + grid.band_rows, grid.height)}, work};
    const Floats unreached = splat(band.unreached());
    for (float* rank = work; rank < band.ranks(colors); rank += lane_count())
      store(unreached, rank);
    visit(band);
  }
}

/// Calls `visit(offset in the band, offset in the field)` for each vector of the band's texels.
template <class Visit>
HWY_INLINE void for_each_vector(const Band& band, const Visit& visit) {
  for (int y = band.rows.begin; y < band.rows.end; ++y) {
    for (int x = 0; x < band.grid.width; x += lane_count()) {
      visit(band.offset(x, y), (y * band.grid.stride) + x);
    }
  }
}

HWY_INLINE void keep_nearer(Floats rank, Floats distance, float* ranks, float* distances) {
  const Floats best = load(ranks);
  store(hn::IfThenElse(hn::Lt(rank, best), distance, load(distances)), distances);
  store(hn::Min(rank, best), ranks);
}

/// Calls `visit(LineDistance, offset)` for vectors that cover the band's part of a rectangle along
/// the line: `reach` to each side, and `before` and `after` beyond its ends.
template <class Visit>
HWY_INLINE void sweep_line(const Lines& lines, std::size_t i, float before, float after,
                           const Band& band, const Visit& visit) {
  const SampleGrid& grid = band.grid;
  const float dx = lines.dx[i];
  const float dy = lines.dy[i];
  const float half = lines.half_length[i];
  const float half_along = half + ((before + after) / 2);
  const float center_x = lines.x[i] + (dx * (after - before) / 2);
  const float center_y = lines.y[i] + (dy * (after - before) / 2);
  const float half_x = (std::abs(dx) * half_along) + (std::abs(dy) * grid.reach);
  const float half_y = (std::abs(dy) * half_along) + (std::abs(dx) * grid.reach);
  const Span all_rows = band.rows_between(center_y - half_y, center_y + half_y);
  if (all_rows.begin == all_rows.end) return;
  const Span columns = band.columns_between(center_x - half_x, center_x + half_x);
  constexpr float kSlant = 1e-3F;
  const bool slanted = columns.end - columns.begin > 2 * int{kMaxLanes} &&
                       std::min(std::abs(dx), std::abs(dy)) > kSlant;

  const Floats direction_x = splat(dx);
  const Floats direction_y = splat(dy);
  const Floats half_length = splat(half);
  const Floats pitch_y = splat(grid.pitch_y);
  const std::ptrdiff_t stride = grid.stride;
  // Whole vectors keep each load behind a single earlier store, which the processor can forward.
  for (int x = columns.begin & -lane_count(); x < columns.end; x += lane_count()) {
    Span rows = all_rows;
    if (slanted) {
      const float half_width = static_cast<float>(lane_count()) * grid.pitch_x / 2;
      const float from_center = (static_cast<float>(x) * grid.pitch_x) + half_width - center_x;
      const auto clip = [&](float slope, float half_height) HWY_ATTR {
        const float middle = center_y + (slope * from_center);
        const float extent = half_height + (std::abs(slope) * half_width);
        rows = texels_between(middle - extent, middle + extent, band.per_texel_y, rows);
      };
      clip(dy / dx, grid.reach / std::abs(dx));
      clip(-dx / dy, half_along / std::abs(dy));
    }
    const Floats xs = hn::Sub(centers_from(x, grid.pitch_x), splat(lines.x[i]));
    Floats ys = splat(center_of(rows.begin, grid.pitch_y) - lines.y[i]);
    std::ptrdiff_t offset = band.offset(x, rows.begin);
    for (int y = rows.begin; y < rows.end; ++y, offset += stride, ys = hn::Add(ys, pitch_y)) {
      visit(line_distance(xs, ys, direction_x, direction_y, half_length), offset);
    }
  }
}

/// How far past their common vertex two lines of one colour must each reach to leave no gap
/// between their strips. A line whose colour ends reaches all round its end.
HWY_INLINE float reach_past_vertex(const Lines& lines, std::size_t a, std::size_t b, float reach) {
  constexpr float kRoundingTexels = 0.02F;
  const float x = lines.dx[a] - lines.dx[b];
  const float y = lines.dy[a] - lines.dy[b];
  const float half_turn_sine =
      lines.color[a] == lines.color[b] ? std::sqrt((x * x) + (y * y)) / 2 : 1;
  return (reach * half_turn_sine) + kRoundingTexels;
}

/// Calls `visit(line, before, after)` with each line's reach past its two ends.
template <class Visit>
HWY_INLINE void for_each_strip(const Lines& lines, float reach, const Visit& visit) {
  float before = 0;
  float closing = 0;
  std::size_t ring_last = 0;
  for (std::size_t i = 0; i < lines.count; ++i) {
    if (lines.previous[i] > i) {
      ring_last = lines.previous[i];
      before = closing = reach_past_vertex(lines, ring_last, i, reach);
    }
    const float after = i == ring_last ? closing : reach_past_vertex(lines, i, i + 1, reach);
    visit(i, before, after);
    before = after;
  }
}

template <class Visit>
HWY_INLINE void for_each_part_of(EdgeColor color, const Visit& visit) {
  const int last = color == kWhite ? kMagenta : color;
  for (int part = color == kWhite ? kCyan : color; part <= last; ++part) visit(part);
}

void sweep_lines(const Lines& lines, const Band& band) {
  for_each_strip(lines, band.grid.reach, [&](std::size_t i, float before, float after) HWY_ATTR {
    for_each_part_of(lines.color[i], [&](int color) HWY_ATTR {
      float* const ranks = band.ranks(color);
      float* const distances = band.distances(color);
      sweep_line(lines, i, before, after, band,
                 [=](const LineDistance& distance, std::ptrdiff_t at) HWY_ATTR {
                   keep_nearer(distance.rank(), distance.across, ranks + at, distances + at);
                 });
    });
  });
}

/// A corner ranks by its mitred distance, so that an outline is the union of its parts: a mitre
/// runs on until it meets the outline of another edge, even one that is truly nearer.
void sweep_corner(const Corner& corner, const Lines& lines, const float* signs, const Band& band) {
  const SampleGrid& grid = band.grid;
  const float ax = lines.dx[corner.arriving];
  const float ay = lines.dy[corner.arriving];
  const float bx = lines.dx[corner.leaving];
  const float by = lines.dy[corner.leaving];
  const float longest = (grid.reach * grid.miter_limit) + kFreeMiterTexels;
  const float side = grid.reach * corner.sign;
  const float cosine = (ax * bx) + (ay * by);
  // The wedge within reach is a kite: the corner, a step along each normal, and the mitre's tip.
  const auto extent = [&](float normal_a, float normal_b, float forward) HWY_ATTR {
    const float tip =
        cosine > -0.999F ? (normal_a + normal_b) / (1 + cosine) : forward * 2 * longest;
    return std::pair(std::max(std::min({0.0F, normal_a, normal_b, tip}), -longest),
                     std::min(std::max({0.0F, normal_a, normal_b, tip}), longest));
  };
  const auto [bottom, top] = extent(ax * side, bx * side, ay);
  const auto [left, right] = extent(-ay * side, -by * side, ax);
  const Span rows = band.rows_between(corner.y + bottom, corner.y + top);
  const Span columns = band.columns_between(corner.x + left, corner.x + right);

  const CornerFrame frame(corner, lines, grid.miter_limit);
  const Floats sign = splat(corner.sign);
  const Floats unreached = splat(band.unreached());
  const EdgeColor arriving = lines.color[corner.arriving];
  const EdgeColor leaving = lines.color[corner.leaving];
  for (int x = columns.begin & -lane_count(); x < columns.end; x += lane_count()) {
    const Floats xs = hn::Sub(centers_from(x, grid.pitch_x), splat(corner.x));
    for (int y = rows.begin; y < rows.end; ++y) {
      const CornerDistance d = frame.distance(xs, splat(center_of(y, grid.pitch_y) - corner.y));
      const Mask owned = hn::And(d.in_wedge, hn::Eq(load(signs + (y * grid.stride) + x), sign));
      const std::ptrdiff_t at = band.offset(x, y);
      const auto offer = [&](Floats distance, EdgeColor color) HWY_ATTR {
        // The channel that both lines feed must go to the line with the larger distance.
        constexpr float kTieBreak = 1.0F / 256;
        const Floats rank = hn::MulAdd(hn::Sub(d.mitered, distance), splat(kTieBreak), d.mitered);
        for_each_part_of(color, [&](int part) HWY_ATTR {
          keep_nearer(hn::IfThenElse(owned, hn::Mul(rank, rank), unreached),
                      hn::Mul(distance, sign), band.ranks(part) + at, band.distances(part) + at);
        });
      };
      offer(d.arriving, arriving);
      offer(d.leaving, leaving);
    }
  }
}

void sweep_edges(const Edges& edges, const float* signs, const Band& band) {
  sweep_lines(edges.lines, band);
  for (const Corner& corner : edges.corners) sweep_corner(corner, edges.lines, signs, band);
}

struct Nearest {
  Floats rank, distance;
};

/// A colour with no edge in reach is as far inside or outside as the texel can tell.
HWY_INLINE Nearest nearest_of(const Band& band, int color, std::ptrdiff_t at, Floats sign) {
  const Floats rank = load(band.ranks(color) + at);
  return {rank,
          hn::IfThenElse(hn::Lt(rank, splat(band.unreached())), load(band.distances(color) + at),
                         hn::Mul(sign, splat(band.grid.reach)))};
}

void sample_signs(const Polygon& boundary, const SampleGrid& grid, float* signs) {
  // Each crossing of a column flips its texel; a running product up the columns does the rest.
  float* const end = signs + (grid.stride * (grid.height + 1));
  for (float* at = signs; at < end; at += lane_count()) store(splat(1), at);
  const double per_texel_x = 1.0 / grid.pitch_x;
  const double per_texel_y = 1.0 / grid.pitch_y;
  const auto first_after = [](double position, int count) HWY_ATTR {
    return static_cast<int>(std::min(std::max(position + 0.5, 0.0), static_cast<double>(count)));
  };
  for_each_line(boundary, [&](const Vertex& from, const Vertex& to) HWY_ATTR {
    const int a = first_after(from.at.x * per_texel_x, grid.width);
    const int b = first_after(to.at.x * per_texel_x, grid.width);
    if (a == b) return;
    const double slope = (to.at.y - from.at.y) / (to.at.x - from.at.x);
    for (int x = std::min(a, b); x < std::max(a, b); ++x) {
      const double y = from.at.y + (slope * (((x + 0.5) * grid.pitch_x) - from.at.x));
      signs[(first_after(y * per_texel_y, grid.height) * grid.stride) + x] *= -1;
    }
  });
  for (int x = 0; x < grid.width; x += lane_count()) {
    Floats sign = splat(-1);
    for (float* at = signs + x; at < end; at += grid.stride) {
      sign = hn::Mul(sign, load(at));
      store(sign, at);
    }
  }
}

void sample_mitered(const Edges& edges, const SampleGrid& grid, float* signs, float* work) {
  for_each_band(grid, work, 1, [&](const Band& band) HWY_ATTR {
    sweep_edges(edges, signs, band);
    for_each_vector(band, [&](std::ptrdiff_t at, std::ptrdiff_t texel) HWY_ATTR {
      const Floats sign = load(signs + texel);
      store(hn::CopySign(nearest_of(band, kCyan, at, sign).distance, sign), signs + texel);
    });
  });
}

void sample_channels(const Edges& edges, const SampleGrid& grid, const float* signs,
                     const Channels& out, float* work) {
  for_each_band(grid, work, kColorCount, [&](const Band& band) HWY_ATTR {
    sweep_edges(edges, signs, band);
    for_each_vector(band, [&, band, out](std::ptrdiff_t at, std::ptrdiff_t texel) HWY_ATTR {
      const Floats sign = load(signs + texel);
      const Nearest cyan = nearest_of(band, kCyan, at, sign);
      const Nearest magenta = nearest_of(band, kMagenta, at, sign);
      const Nearest yellow = nearest_of(band, kYellow, at, sign);
      const auto nearer = [](const Nearest& a, const Nearest& b) HWY_ATTR {
        return hn::IfThenElse(hn::Le(a.rank, b.rank), a.distance, b.distance);
      };
      const Floats red = nearer(magenta, yellow);
      const Floats green = nearer(cyan, yellow);
      const Floats blue = nearer(cyan, magenta);
      // Where a cusp or rounding leaves the nearest line unsure of the side, the scanline decides.
      const Floats middle = median(red, green, blue);
      constexpr float kRoundingTexels = 1e-3F;
      const Mask wrong = hn::Lt(hn::Mul(middle, sign), splat(-kRoundingTexels));
      const auto finish = [&](Floats channel) HWY_ATTR {
        return clamp(hn::IfThenElse(wrong, hn::Neg(middle), channel), band.grid.least,
                     band.grid.most);
      };
      store(finish(red), out[0] + texel);
      store(finish(green), out[1] + texel);
      store(finish(blue), out[2] + texel);
    });
  });
}

void sample_true(const Lines& lines, const SampleGrid& grid, float* signs, float* work) {
  for_each_band(grid, work, 1, [&](const Band& band) HWY_ATTR {
    for_each_strip(lines, grid.reach, [&](std::size_t i, float before, float after) HWY_ATTR {
      sweep_line(lines, i, before, after, band,
                 [=](const LineDistance& distance, std::ptrdiff_t at)
                     HWY_ATTR { store(hn::Min(distance.squared(), load(work + at)), work + at); });
    });
    for_each_vector(band, [&](std::ptrdiff_t at, std::ptrdiff_t texel) HWY_ATTR {
      store(hn::Mul(hn::Sqrt(load(work + at)), load(signs + texel)), signs + texel);
    });
  });
}

std::int64_t compiled_target() { return HWY_TARGET; }

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(sample_signs);
HWY_EXPORT(sample_mitered);
HWY_EXPORT(sample_channels);
HWY_EXPORT(sample_true);
HWY_EXPORT(compiled_target);

void sample_signs(const Polygon& boundary, const SampleGrid& grid, float* signs) {
  HWY_DYNAMIC_DISPATCH(sample_signs)(boundary, grid, signs);
}

void sample_mitered(const Edges& edges, const SampleGrid& grid, float* signs_in_out, float* work) {
  HWY_DYNAMIC_DISPATCH(sample_mitered)(edges, grid, signs_in_out, work);
}

void sample_channels(const Edges& edges, const SampleGrid& grid, const float* signs,
                     const Channels& out, float* work) {
  HWY_DYNAMIC_DISPATCH(sample_channels)(edges, grid, signs, out, work);
}

void sample_true(const Lines& lines, const SampleGrid& grid, float* signs_in_out, float* work) {
  HWY_DYNAMIC_DISPATCH(sample_true)(lines, grid, signs_in_out, work);
}

std::string_view vector_target_name() {
  return hwy::TargetName(HWY_DYNAMIC_DISPATCH(compiled_target)());
}

}  // namespace isoglyph
#endif
