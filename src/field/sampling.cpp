// Each line and corner visits just the texels that it could be nearest to: a line the strip that
// stands square on it, a corner its wedge. The work grows with the length of the boundary times
// the reach, so narrow and wide ranges take the same path.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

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

  [[nodiscard]] std::ptrdiff_t size() const {
    return (rows.end - rows.begin + kSpareBandRows) * grid.stride;
  }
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
  // The rows are taken as one long row, padding and all.
  const std::ptrdiff_t first = band.rows.begin * band.grid.stride;
  const std::ptrdiff_t count = band.offset(0, band.rows.end);
  for (std::ptrdiff_t at = 0; at < count; at += lane_count()) visit(at, first + at);
}

HWY_INLINE void keep_nearer(Floats rank, Floats distance, float* ranks, float* distances) {
  const Floats best = load(ranks);
  store(hn::IfThenElse(hn::Lt(rank, best), distance, load(distances)), distances);
  store(hn::Min(rank, best), ranks);
}

/// A line's strip is the rectangle of texels that the line could be nearest to. It stands square on
/// the line, and reaches a little past the line's ends. These are the strips of a few lines.
struct Strips {
  static constexpr std::size_t kLines = 64;
  /// Their bounds within the band. `left` is a multiple of the lanes, and the ends are excluded.
  std::array<std::int32_t, kLines> left, right, bottom, top;
};

constexpr float kRoundingTexels = 0.02F;

/// The strips reach `inside` texels to the left of their lines, and the grid's reach to the right.
HWY_NOINLINE void find_strips(const Lines& lines, std::size_t first, float inside, const Band& band,
                              Strips& out) {
  const hn::Rebind<std::int32_t, Tag> integers;
  const float reach = band.grid.reach;
  const std::size_t count = std::min(Strips::kLines, lines.count - first);
  for (std::size_t k = 0; k < count; k += hn::Lanes(Tag())) {
    const std::size_t i = first + k;
    const auto past = [&](const std::vector<float>& shares) HWY_ATTR {
      return hn::MulAdd(load(&shares[i]), splat(reach), splat(kRoundingTexels));
    };
    const Floats half = load(&lines.half_length[i]);
    const Floats before = hn::Add(half, past(lines.past_start));
    const Floats after = hn::Add(half, past(lines.past_end));
    // One axis at a time. `along` and `leftward` are that axis's parts of the line's two
    // directions.
    const auto bounds = [&](Floats middle, Floats along, Floats leftward, float per_texel,
                            Span limits) HWY_ATTR {
      const Floats start = hn::Neg(hn::Mul(along, before));
      const Floats end = hn::Mul(along, after);
      const Floats left = hn::Mul(leftward, splat(inside));
      const Floats right = hn::Mul(leftward, splat(-reach));
      // A strip's corners may be out of reach.
      const Floats most = hn::MulAdd(hn::Abs(along), half, splat(reach + kRoundingTexels));
      const auto index = [&](Floats offset) HWY_ATTR {
        const Floats texels = hn::MulAdd(hn::Add(middle, offset), splat(per_texel), splat(0.5F));
        return hn::ConvertTo(integers, clamp(texels, static_cast<float>(limits.begin),
                                             static_cast<float>(limits.end)));
      };
      return std::pair(
          index(hn::Max(hn::Add(hn::Min(start, end), hn::Min(left, right)), hn::Neg(most))),
          index(hn::Min(hn::Add(hn::Max(start, end), hn::Max(left, right)), most)));
    };
    const Floats dx = load(&lines.dx[i]);
    const Floats dy = load(&lines.dy[i]);
    const auto [left, right] =
        bounds(load(&lines.x[i]), dx, hn::Neg(dy), band.per_texel_x, {0, band.grid.width});
    const auto [bottom, top] = bounds(load(&lines.y[i]), dy, dx, band.per_texel_y, band.rows);
    // Whole vectors keep each load behind a single earlier store, which the processor can forward.
    hn::StoreU(hn::And(left, hn::Set(integers, -lane_count())), integers, &out.left[k]);
    hn::StoreU(right, integers, &out.right[k]);
    hn::StoreU(bottom, integers, &out.bottom[k]);
    hn::StoreU(top, integers, &out.top[k]);
  }
}

/// Of `rows`, those in which a slanted line's strip meets the column of vectors at `x`.
HWY_INLINE Span rows_of_strip(const Lines& lines, std::size_t i, const Band& band, int x,
                              Span rows) {
  constexpr float kSlant = 1e-3F;
  const float dx = lines.dx[i];
  const float dy = lines.dy[i];
  if (std::min(std::abs(dx), std::abs(dy)) <= kSlant) return rows;
  const SampleGrid& grid = band.grid;
  const float half_width = static_cast<float>(lane_count()) * grid.pitch_x / 2;
  const float from_middle = (static_cast<float>(x) * grid.pitch_x) + half_width - lines.x[i];
  const auto clip = [&](float slope, float half_height) HWY_ATTR {
    const float middle = lines.y[i] + (slope * from_middle);
    const float extent = half_height + (std::abs(slope) * half_width);
    rows = texels_between(middle - extent, middle + extent, band.per_texel_y, rows);
  };
  const float past = grid.reach * std::max(lines.past_start[i], lines.past_end[i]);
  clip(dy / dx, grid.reach / std::abs(dx));
  clip(-dx / dy, (lines.half_length[i] + past + kRoundingTexels) / std::abs(dy));
  return rows;
}

constexpr int kBlockRows = kSpareBandRows + 1;

/// A line, and `kBlockRows` vectors of texels, one above another, that it is to visit.
struct Block {
  std::uint32_t line;
  std::int16_t x, y;
};

/// Calls `visit(blocks)` with lists of blocks that cover every line's strip. Most strips are only
/// a few vectors, so a loop over each strip would lose more time to wrong guesses of its end than
/// it spent on distances.
template <class Visit>
HWY_INLINE void for_each_block_list(const Lines& lines, float inside, const Band& band,
                                    const Visit& visit) {
  constexpr std::ptrdiff_t kListSize = 4 * Strips::kLines;
  std::array<Block, (2 * kListSize) + 1> blocks;
  Block* next = blocks.data();
  const auto flush = [&]() HWY_ATTR {
    visit(std::span<const Block>(blocks.data(), next));
    next = blocks.data();
  };
  const int lanes = lane_count();
  Strips strips;
  for (std::size_t first = 0; first < lines.count; first += Strips::kLines) {
    find_strips(lines, first, inside, band, strips);
    const std::size_t count = std::min(Strips::kLines, lines.count - first);
    for (std::size_t k = 0; k < count; ++k) {
      const auto add = [&](int x, int y, bool is_wanted) HWY_ATTR {
        *next = {static_cast<std::uint32_t>(first + k), static_cast<std::int16_t>(x),
                 static_cast<std::int16_t>(y)};
        next += is_wanted ? 1 : 0;
      };
      const int left = strips.left[k];
      const int bottom = strips.bottom[k];
      const int width = strips.right[k] - left;
      const int height = strips.top[k] - bottom;
      if (std::min(width, height) <= 0) continue;
      if (((2 * lanes - width) | (2 * kBlockRows - height)) >= 0) {
        add(left, bottom, true);
        add(left, bottom + kBlockRows, height > kBlockRows);
        add(left + lanes, bottom, width > lanes);
        add(left + lanes, bottom + kBlockRows, std::min(width - lanes, height - kBlockRows) > 0);
        continue;
      }
      for (int x = left; x < left + width; x += lanes) {
        Span rows{bottom, bottom + height};
        if (std::min(width, height) > 2 * int{kMaxLanes})
          rows = rows_of_strip(lines, first + k, band, x, rows);
        for (int y = rows.begin; y < rows.end; y += kBlockRows) {
          add(x, y, true);
          if (next - blocks.data() >= kListSize) flush();
        }
      }
    }
    flush();
  }
}

/// For each block, calls `visit(line, offset in the band)`. That returns a function, which is
/// called with the `LineDistance` and the further offset of each of the block's rows.
template <class Visit>
HWY_INLINE void sweep_blocks(const Lines& lines, std::span<const Block> blocks, const Band band,
                             const Visit& visit) {
  // Vector stores may alias anything, so the pointers are read once, here.
  const std::array in = {lines.x.data(), lines.y.data(), lines.dx.data(), lines.dy.data(),
                         lines.half_length.data()};
  const Floats pitch_y = splat(band.grid.pitch_y);
  for (const Block block : blocks) {
    const auto of_line = [&](std::size_t k) HWY_ATTR { return splat(in[k][block.line]); };
    const Floats xs = hn::Sub(centers_from(block.x, band.grid.pitch_x), of_line(0));
    Floats ys = hn::Sub(splat(center_of(block.y, band.grid.pitch_y)), of_line(1));
    const Floats dx = of_line(2);
    const Floats dy = of_line(3);
    const Floats half = of_line(4);
    const auto visit_row = visit(block.line, band.offset(block.x, block.y));
    for (int row = 0; row < kBlockRows; ++row, ys = hn::Add(ys, pitch_y))
      visit_row(line_distance(xs, ys, dx, dy, half), row * band.grid.stride);
  }
}

template <class Visit>
HWY_INLINE void for_each_part_of(EdgeColor color, const Visit& visit) {
  const int last = color == kWhite ? kMagenta : color;
  for (int part = color == kWhite ? kCyan : color; part <= last; ++part) visit(part);
}

HWY_NOINLINE void offer_blocks(const Lines& lines, std::span<const Block> blocks, const Band& band,
                               EdgeColor for_white) {
  const EdgeColor* const colors = lines.color.data();
  const std::array ranks{band.ranks(kCyan), band.ranks(kMagenta), band.ranks(kYellow),
                         band.ranks(for_white)};
  const std::ptrdiff_t to_distances = band.distances(0) - band.ranks(0);
  sweep_blocks(lines, blocks, band, [&](std::uint32_t line, std::ptrdiff_t offset) HWY_ATTR {
    return [to_distances, block = ranks[colors[line]] + offset](const LineDistance& distance,
                                                                std::ptrdiff_t at) HWY_ATTR {
      keep_nearer(distance.rank(), distance.across, block + at, block + at + to_distances);
    };
  });
}

void sweep_lines(const Lines& lines, const Band& band) {
  const bool has_white =
      lines.count > 0 && std::memchr(lines.color.data(), kWhite, lines.count) != nullptr;
  for_each_block_list(lines, band.grid.reach, band, [&](std::span<const Block> blocks) HWY_ATTR {
    offer_blocks(lines, blocks, band, kCyan);
    if (has_white) offer_blocks(lines, blocks, band, kMagenta);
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
      constexpr float kUnsureTexels = 1e-3F;
      const Mask wrong = hn::Lt(hn::Mul(middle, sign), splat(-kUnsureTexels));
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
    // The ranges of outlines and halos often end much sooner on the inside.
    const float inside = std::clamp(grid.most * 1.01F, 0.0F, grid.reach);
    for_each_block_list(lines, inside, band, [&](std::span<const Block> blocks) HWY_ATTR {
      sweep_blocks(lines, blocks, band, [work](std::uint32_t, std::ptrdiff_t offset) HWY_ATTR {
        return [block = work + offset](const LineDistance& distance, std::ptrdiff_t at)
                   HWY_ATTR { store(hn::Min(distance.squared(), load(block + at)), block + at); };
      });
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

HWY_EXPORT(sample_mitered);
HWY_EXPORT(sample_channels);
HWY_EXPORT(sample_true);
HWY_EXPORT(compiled_target);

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
