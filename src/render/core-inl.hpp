// The shaders' core as C++, and the blending of its colours into a target. Highway includes this
// file once for each instruction set.
#if defined(ISOGLYPH_RENDER_CORE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOGLYPH_RENDER_CORE_INL
#undef ISOGLYPH_RENDER_CORE_INL
#else
#define ISOGLYPH_RENDER_CORE_INL
#endif

#include <array>
#include <cstring>

#include "geometry/affine.hpp"
#include "render/map_levels.hpp"
#include "render/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE::shader {

using namespace core;

HWY_INLINE vec4 splat(const Cell& cell) { return {cell[0], cell[1], cell[2], cell[3]}; }

/// Where a vector of pixels that starts at this one lands.
HWY_INLINE vec2 mapped(const Affine& map, int x, int y) {
  const Vec2 start = map({1.0 * x, 1.0 * y});
  return {start.x + (lane_numbers() * map.x_axis.x), start.y + (lane_numbers() * map.x_axis.y)};
}

/// The shaders' core. It is compiled for the features in `Possible`, so plain styles carry no more.
template <int Possible>
struct Core {
  const Cell* cells = nullptr;
  int features = 0;
  const std::int32_t* atlas = nullptr;
  int stride = 0;
  const MapLevels* map_levels = nullptr;

  [[nodiscard]] HWY_INLINE bool uses(int feature) const {
    return (Possible & features & feature) != 0;
  }
  [[nodiscard]] HWY_INLINE vec4 style_cell(int index) const { return splat(cells[index]); }
  [[nodiscard]] HWY_INLINE vec4 atlas_at(vec2 texel) const {
    return gathered(atlas, stride, texel.x - 0.5, texel.y - 0.5);
  }
  [[nodiscard]] HWY_INLINE vec4 map_frame() const { return splat(map_levels->frame()); }
  [[nodiscard]] HWY_INLINE vec2 map_size(int level) const {
    return {1.0 * map_levels->level(level).width, 1.0 * map_levels->level(level).height};
  }
  [[nodiscard]] HWY_INLINE vec4 map_at(vec2 place, int level) const {
    const MapLevels::Level& one = map_levels->level(level);
    return gathered(reinterpret_cast<const std::int32_t*>(one.texels.data()), one.stride(),
                    clamp((place.x * one.width) - 0.5, 0.0, one.width - 1),
                    clamp((place.y * one.height) - 0.5, 0.0, one.height - 1));
  }

#define CONSTANT static constexpr  // NOLINT(*-macro-usage)
#include "core.glsl"
#include "ground.glsl"
#include "layers.glsl"
#undef CONSTANT
};

/// A premultiplied colour, and the share of the pixel's own that it hides.
struct Paint {
  vec4 color;
  real hides;
};

HWY_INLINE hn::Mask<Tag> is_visible(real alpha) {
  return hn::Ge(alpha.lanes, real(0.5 / 255).lanes);
}

/// The pixels are not premultiplied.
HWY_INLINE Ints blended(const Paint& paint, Ints pixels) {
  const vec4& color = paint.color;
  const vec4 under = unpacked(pixels);
  const real kept = under.w * (1.0 - paint.hides) * (1 / 255.0);
  const real alpha = color.w + kept;
  const real inverse = 1.0 / max(alpha, 1e-6);
  // Adding 2^23 rounds a float to a whole number, and leaves that number in the sum's low bits.
  // The small step before it sends ties upwards.
  const auto level = [](real value) HWY_ATTR {
    const real rounded = clamp(value + 1e-4, 0.0, 255.0) + 0x1p23;
    return hn::And(hn::BitCast(IntTag(), rounded.lanes), splat_int(0xFF));
  };
  const auto channel = [&](real top, real bottom)
                           HWY_ATTR { return level(((top * 255.0) + (bottom * kept)) * inverse); };
  const Ints all =
      hn::Or(hn::Or(channel(color.x, under.x), hn::ShiftLeft<8>(channel(color.y, under.y))),
             hn::Or(hn::ShiftLeft<16>(channel(color.z, under.z)),
                    hn::ShiftLeft<24>(level(alpha * 255.0))));
  return hn::IfThenElse(hn::RebindMask(IntTag(), is_visible(paint.hides)), all, pixels);
}

/// Blends a vector of pixels into the target, from this column and row on.
HWY_INLINE void blend_into(const CpuTarget& target, int x, int y, const Paint& paint) {
  // What follows a row's end is another thread's, or nobody's.
  std::array<std::int32_t, 16> pixels;  // NOLINT(*-member-init)
  std::uint8_t* place = target.pixels + (y * target.stride_bytes) + (std::ptrdiff_t{4} * x);
  const auto update = [&](int count) HWY_ATTR {
    std::memcpy(pixels.data(), place, 4 * static_cast<std::size_t>(count));
    hn::StoreU(blended(paint, hn::LoadU(IntTag(), pixels.data())), IntTag(), pixels.data());
    std::memcpy(place, pixels.data(), 4 * static_cast<std::size_t>(count));
  };
  if (x + lane_count() <= target.width) {
    update(lane_count());
  } else {
    pixels = {};
    update(target.width - x);
  }
}

}  // namespace isoglyph::HWY_NAMESPACE::shader
HWY_AFTER_NAMESPACE();

#endif
