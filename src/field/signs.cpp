// Which texels are inside the boundary, from where the boundary crosses each column.

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/signs.cpp"
#include <hwy/foreach_target.h>  // Must come before the other Highway headers.

#include "field/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {
namespace {

/// Where a vector of lines, or one line in every lane, crosses the columns of texels.
struct Crossings {
  Floats x, y;   ///< The middle, in columns and rows.
  Floats slope;  ///< In rows for each column.
  Floats half_rise;

  /// The offset of the first texel above each crossing.
  [[nodiscard]] HWY_INLINE Ints offsets(Ints columns, const SampleGrid& grid) const {
    const Floats from_middle = hn::Sub(hn::Add(hn::ConvertTo(Tag(), columns), splat(0.5F)), x);
    // Rounding could put the crossing of a steep line far past the line's end.
    const Floats rise =
        hn::Min(hn::Max(hn::Mul(from_middle, slope), hn::Neg(half_rise)), half_rise);
    const Floats row =
        clamp(hn::Add(hn::Add(y, rise), splat(0.5F)), 0, static_cast<float>(grid.height));
    return hn::Add(hn::Mul(hn::ConvertTo(IntTag(), row), splat_int(static_cast<int>(grid.stride))),
                   columns);
  }
};

template <class Read>
HWY_INLINE Crossings crossings_of(const Lines& lines, const SampleGrid& grid, const Read& read) {
  constexpr float kLeastRun = 1e-20F;
  const Floats per_texel_x = splat(1 / grid.pitch_x);
  const Floats per_texel_y = splat(1 / grid.pitch_y);
  const Floats run = hn::Mul(read(lines.dx), per_texel_x);
  const Floats rise = hn::Mul(read(lines.dy), per_texel_y);
  return {hn::Mul(read(lines.x), per_texel_x), hn::Mul(read(lines.y), per_texel_y),
          hn::Div(rise, hn::CopySign(hn::Max(hn::Abs(run), splat(kLeastRun)), run)),
          hn::Mul(hn::Abs(rise), read(lines.half_length))};
}

/// Negates the texel above each crossing of a line and a column.
HWY_INLINE void flip_at_crossings(const Lines& lines, const SampleGrid grid, float* signs) {
  // Most lines cross at most this many columns, and are taken a vector at a time.
  constexpr int kFewColumns = 2;
  constexpr std::size_t kLinesAtOnce = 128;
  std::array<std::int32_t, (kFewColumns * kLinesAtOnce) + kMaxLanes> offsets;
  std::array<std::int32_t, kLinesAtOnce + kMaxLanes> long_lines;
  std::array<std::int32_t, kLinesAtOnce> begins;
  std::array<std::int32_t, kLinesAtOnce> ends;
  std::int32_t* next = offsets.data();
  const auto flush = [&]() HWY_ATTR {
    for (const std::int32_t offset : std::span(offsets.data(), next)) signs[offset] *= -1;
    next = offsets.data();
  };
  const auto is_before = [](Ints a, Ints b)
                             HWY_ATTR { return hn::RebindMask(Tag(), hn::Lt(a, b)); };
  for (std::size_t first = 0; first < lines.count; first += kLinesAtOnce) {
    std::int32_t* next_long = long_lines.data();
    for (std::size_t k = 0; k < std::min(kLinesAtOnce, lines.count - first);
         k += hn::Lanes(Tag())) {
      const auto read = [&](const std::vector<float>& row)
                            HWY_ATTR { return load(&row[first + k]); };
      const auto column_after = [&](Floats x) HWY_ATTR {
        const Floats columns = hn::MulAdd(x, splat(1 / grid.pitch_x), splat(0.5F));
        return hn::ConvertTo(IntTag(), clamp(columns, 0, static_cast<float>(grid.width)));
      };
      Ints column = column_after(hn::Min(read(lines.start_x), read(lines.end_x)));
      const Ints end = column_after(hn::Max(read(lines.start_x), read(lines.end_x)));
      const Crossings crossings = crossings_of(lines, grid, read);
      for (int i = 0; i < kFewColumns; ++i, column = hn::Add(column, splat_int(1)))
        next = append_picked(crossings.offsets(column, grid), is_before(column, end), next);
      store(column, &begins[k]);
      store(end, &ends[k]);
      next_long = append_picked(counting_from(static_cast<std::ptrdiff_t>(k)),
                                is_before(column, end), next_long);
    }
    flush();
    for (const std::int32_t index : std::span(long_lines.data(), next_long)) {
      const auto k = static_cast<std::size_t>(index);
      const Crossings crossings = crossings_of(lines, grid,
                                               [&](const std::vector<float>& row)
                                                   HWY_ATTR { return splat(row[first + k]); });
      for (int column = begins[k]; column < ends[k]; column += lane_count()) {
        store(crossings.offsets(counting_from(column), grid), next);
        next += std::min(lane_count(), ends[k] - column);
        if (next - offsets.data() >= std::ptrdiff_t{kLinesAtOnce}) flush();
      }
    }
    flush();
  }
}

void sample_signs(const Lines& lines, const SampleGrid& grid, float* signs) {
  // Each crossing of a column flips its texel; a running product up the columns does the rest.
  float* const end = signs + (grid.stride * (grid.height + 1));
  for (float* at = signs; at < end; at += lane_count()) store(splat(1), at);
  flip_at_crossings(lines, grid, signs);
  for (std::ptrdiff_t x = 0; x < grid.stride; x += lane_count()) {
    Floats sign = splat(-1);
    for (float* at = signs + x; at < end; at += grid.stride) {
      sign = hn::Mul(sign, load(at));
      store(sign, at);
    }
  }
}

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(sample_signs);

void sample_signs(const Lines& lines, const SampleGrid& grid, float* signs) {
  HWY_DYNAMIC_DISPATCH(sample_signs)(lines, grid, signs);
}

}  // namespace isoglyph
#endif
