#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/quantize.cpp"
#include <hwy/foreach_target.h>  // Must come before the other Highway headers.

#include "field/distance-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {
namespace {

template <int ChannelCount>
void store_rows(const std::array<const float*, 4> planes, const SampleGrid grid, Range range,
                ImageView<std::uint8_t> out) {
  const hn::Rebind<std::uint8_t, Tag> bytes;
  const hn::Rebind<std::int32_t, Tag> integers;
  const Floats outer = splat(static_cast<float>(range.outer));
  const Floats levels_per_texel = splat(static_cast<float>(255 / range.width()));
  const auto store_vector = [&](std::ptrdiff_t at, std::uint8_t* to) HWY_ATTR {
    const auto level = [&](std::size_t channel) HWY_ATTR {
      // To the nearest with ties down, so that the edge itself is 127.
      constexpr float kJustUnderHalf = 0.4999F;
      const Floats scaled = hn::MulAdd(hn::Sub(load(planes[channel] + at), outer), levels_per_texel,
                                       splat(kJustUnderHalf));
      return hn::DemoteTo(bytes, hn::ConvertTo(integers, clamp(scaled, 0, 255)));
    };
    if constexpr (ChannelCount == 1) {
      hn::StoreU(level(0), bytes, to);
    } else if constexpr (ChannelCount == 3) {
      hn::StoreInterleaved3(level(0), level(1), level(2), bytes, to);
    } else {
      hn::StoreInterleaved4(level(0), level(1), level(2), level(3), bytes, to);
    }
  };

  // What lies past the end of a row belongs to another glyph, so the last vector steps back.
  const int last = out.width - lane_count();
  for (int y = 0; y < out.height; ++y) {
    const std::ptrdiff_t row = y * grid.stride;
    if (last < 0) {
      std::array<std::uint8_t, kMaxLanes * 4> buffer{};
      store_vector(row, buffer.data());
      std::memcpy(out.pixel(0, y), buffer.data(), out.row_size());
      continue;
    }
    for (int x = 0; x < last; x += lane_count()) store_vector(row + x, out.pixel(x, y));
    store_vector(row + last, out.pixel(last, y));
  }
}

void store_bytes(const std::array<const float*, 4>& planes, const SampleGrid& grid, Range range,
                 ImageView<std::uint8_t> out) {
  if (out.channels == 1) {
    store_rows<1>(planes, grid, range, out);
  } else if (out.channels == 3) {
    store_rows<3>(planes, grid, range, out);
  } else {
    store_rows<4>(planes, grid, range, out);
  }
}

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(store_bytes);

void store_bytes(const std::array<const float*, 4>& planes, const SampleGrid& grid, Range range,
                 ImageView<std::uint8_t> out) {
  HWY_DYNAMIC_DISPATCH(store_bytes)(planes, grid, range, out);
}

}  // namespace isoglyph
#endif
