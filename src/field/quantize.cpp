#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "field/quantize.cpp"
#include <hwy/foreach_target.h>  // Must come before the other Highway headers.

#include "field/distance-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {
namespace {

/// Stores the lowest `ChannelCount` bytes of each lane.
template <int ChannelCount>
HWY_INLINE void store_texels(Ints texels, std::uint8_t* to) {
  constexpr std::size_t kBlockLanes = std::min<std::size_t>(4, hn::MaxLanes(IntTag()));
#if HWY_TARGET != HWY_SCALAR
  if constexpr (ChannelCount == 3) {
    // Bytes move only within blocks of 16.
    alignas(32) static constexpr std::array<std::uint32_t, kMaxLanes> kFirstThree{
        0x04020100, 0x09080605, 0x0E0D0C0A, 0, 0x04020100, 0x09080605, 0x0E0D0C0A, 0};
    const hn::RebindToUnsigned<Tag> words;
    texels =
        hn::TableLookupBytes(texels, hn::BitCast(IntTag(), hn::Load(words, kFirstThree.data())));
  }
#endif
  std::array<std::int32_t, kMaxLanes> lanes;
  store(texels, lanes.data());
  for (std::size_t i = 0; i < hn::Lanes(Tag()); i += kBlockLanes)
    std::memcpy(to + (ChannelCount * i), &lanes[i], ChannelCount * kBlockLanes);
}

template <int ChannelCount>
void store_rows(const std::array<const float*, 4> planes, const SampleGrid grid, Range range,
                ImageView<std::uint8_t> out) {
  const Floats outer = splat(static_cast<float>(range.outer));
  const Floats levels_per_texel = splat(static_cast<float>(255 / range.width()));
  const auto store_vector = [&](std::ptrdiff_t at, std::uint8_t* to) HWY_ATTR {
    const auto level = [&](std::size_t channel) HWY_ATTR {
      // To the nearest with ties down, so that the edge itself is 127.
      constexpr float kJustUnderHalf = 0.4999F;
      const Floats scaled = hn::MulAdd(hn::Sub(load(planes[channel] + at), outer), levels_per_texel,
                                       splat(kJustUnderHalf));
      return hn::ConvertTo(IntTag(), clamp(scaled, 0, 255));
    };
    if constexpr (ChannelCount == 1) {
      const hn::Rebind<std::uint8_t, Tag> bytes;
      hn::StoreU(hn::DemoteTo(bytes, level(0)), bytes, to);
    } else {
      // A texel's channels are joined in its own lane, which takes no shuffles.
      static_assert(std::endian::native == std::endian::little, "the renderer assumes this too");
      const Ints colors =
          hn::Or(level(0), hn::Or(hn::ShiftLeft<8>(level(1)), hn::ShiftLeft<16>(level(2))));
      if constexpr (ChannelCount == 4) {
        store_texels<4>(hn::Or(colors, hn::ShiftLeft<24>(level(3))), to);
      } else {
        store_texels<ChannelCount>(colors, to);
      }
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
