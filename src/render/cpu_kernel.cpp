#include "render/cpu_kernel.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu_kernel.cpp"
#include <hwy/foreach_target.h>  // Must come before the other Highway headers.

#include <hwy/cache_control.h>

#include "render/core-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {
namespace shader {
namespace {

using namespace core;

HWY_INLINE Cell first_lane(const vec4& v) {
  return {hn::GetLane(v.x.lanes), hn::GetLane(v.y.lanes), hn::GetLane(v.z.lanes),
          hn::GetLane(v.w.lanes)};
}

enum Plane : std::uint8_t {
  kMitred,
  kRadial,
  kFarMitred,
  kFarRadial,
  kFarthestMitred,
  kFarthestRadial,
  kShadowPlane,
  kSecond,
  kTapPlanes
};
constexpr int kTintPlanes = kTapPlanes + 4;

template <int Possible>
class ChunkPainter {
 public:
  ChunkPainter(const DrawList& list, const Chunk& chunk, float* planes)
      : core_{chunk.uniforms, chunk.features, reinterpret_cast<const std::int32_t*>(list.atlas),
              list.atlas_width, chunk.map},
        chunk_(chunk),
        planes_(planes),
        // A patch's last vector may start at any column.
        stride_(chunk.pixels.right - chunk.pixels.left + lane_count()) {}

  HWY_FLATTEN void paint(std::span<const Patch> patches, const CpuTarget& target) {
    fetch(target);
    clear();
    for (const Patch& patch : patches) {
      const PixelBox pixels = intersection(patch.pixels, chunk_.pixels);
      if (!pixels.empty()) add(patch, pixels);
    }
    if constexpr (kIsPlain) {
      // No store can alias these copies, so what depends only on them leaves the loop.
      std::array<Cell, kLists> uniforms;
      std::copy_n(core_.cells, uniforms.size(), uniforms.begin());
      ChunkPainter copy = *this;
      copy.core_.cells = uniforms.data();
      copy.shade(target);
    } else {
      shade(target);
    }
  }

 private:
  static constexpr bool kIsEffects = (Possible & kEffectsPass) != 0;
  /// Shading such pixels costs less than a wrong guess at whether they can be skipped.
  static constexpr bool kIsPlain = (Possible & ~(kEffectsPass | kHalo)) == 0;
  using PixelInputs = typename Core<Possible>::PixelInputs;

  [[nodiscard]] bool has(int plane) const {
    if (plane == kMitred) return !kIsEffects || core_.uses(kCutOut);
    if (plane == kRadial) return kIsEffects || core_.uses(kOutlines | kRamp | kBevel);
    if (plane <= kFarRadial) return core_.uses(kFarField);
    if (plane <= kFarthestRadial) return core_.uses(kFarthestField);
    if (plane == kShadowPlane) return core_.uses(kShadow);
    return core_.uses(plane < kTintPlanes ? kTaps : kTints);
  }
  [[nodiscard]] float* in(int plane, std::ptrdiff_t at) const {
    return planes_ + (plane * static_cast<std::ptrdiff_t>(Chunk::kPlaneFloats)) + at;
  }
  [[nodiscard]] real read(int plane, std::ptrdiff_t at) const {
    return has(plane) ? load(in(plane, at)) : real(kNowhere);
  }
  [[nodiscard]] vec4 read_four(int plane, std::ptrdiff_t at) const {
    return {read(plane, at), read(plane + 1, at), read(plane + 2, at), read(plane + 3, at)};
  }
  void raise(int plane, std::ptrdiff_t at, real distance) const {
    if (has(plane)) store(max(load(in(plane, at)), distance), in(plane, at));
  }

  /// Has the target's pixels brought to the cache while the glyphs are sampled.
  void fetch(const CpuTarget& target) const {
    constexpr int kPixelsInCacheLine = 16;
    const PixelBox box = chunk_.pixels;
    for (int y = box.top; y < box.bottom; ++y) {
      const std::uint8_t* row = target.pixels + (y * target.stride_bytes);
      for (int x = box.left; x < box.right + kPixelsInCacheLine; x += kPixelsInCacheLine)
        hwy::Prefetch(row + (std::ptrdiff_t{4} * std::min(x, target.width - 1)));
    }
  }

  void clear() const {
    const std::ptrdiff_t size = stride_ * (chunk_.pixels.bottom - chunk_.pixels.top);
    for (int plane = 0; plane < static_cast<int>(Chunk::kPlanes); ++plane) {
      for (std::ptrdiff_t at = 0; has(plane) && at < size; at += lane_count())
        store(kNowhere, in(plane, at));
    }
  }

  [[nodiscard]] int field_cell(int role) const {
    if (role == kShadowSlot) return whole(core_.style_cell(kCounts).w);
    return role < kShadowSlot ? kFieldCells.at(static_cast<std::size_t>(role)) : kEdge;
  }

  /// Calls `take(at, distances)` for each vector of the pixels.
  template <class Take>
  void sample(const Patch& patch, const PixelBox& pixels, const Take& take) {
    const vec4 field = core_.style_cell(field_cell(patch.role));
    const Affine& map = patch.to_texels;
    const std::int32_t* texels = core_.atlas + patch.first_texel;
    const bool is_upright = map.x_axis.y == 0 && map.y_axis.x == 0 && map.x_axis.x > 0 &&
                            map.x_axis.x < Columns::kWidestStep;
    const auto give = [&](std::ptrdiff_t at, const vec4& texel, hn::Mask<Tag> inside) HWY_ATTR {
      const vec2 both = core_.distances(texel, field);
      const real nowhere = kNowhere;
      take(at, vec2(hn::IfThenElse(inside, both.x.lanes, nowhere.lanes),
                    hn::IfThenElse(inside, both.y.lanes, nowhere.lanes)));
    };
    for (int x = pixels.left; x < pixels.right; x += lane_count()) {
      const auto in_row =
          hn::FirstN(Tag(), static_cast<std::size_t>(std::min(pixels.right - x, lane_count())));
      std::ptrdiff_t at = ((pixels.top - chunk_.pixels.top) * stride_) + (x - chunk_.pixels.left);
      Vec2 start = map({1.0 * x, 1.0 * pixels.top});
      if (is_upright) {
        const Columns columns(
            clamp(start.x + (lane_numbers() * map.x_axis.x), patch.least.x, patch.most.x));
        for (int y = pixels.top; y < pixels.bottom; ++y, at += stride_, start.y += map.y_axis.y) {
          const auto v = static_cast<float>(std::clamp(start.y, patch.least.y, patch.most.y));
          const auto row = static_cast<std::ptrdiff_t>(v);
          give(at,
               columns.at(texels + (row * core_.stride), core_.stride, v - static_cast<float>(row)),
               in_row);
        }
        continue;
      }
      for (int y = pixels.top; y < pixels.bottom; ++y, at += stride_, start = start + map.y_axis) {
        const real u = start.x + (lane_numbers() * map.x_axis.x);
        const real v = start.y + (lane_numbers() * map.x_axis.y);
        const real boxed_u = clamp(u, patch.least.x, patch.most.x);
        const real boxed_v = clamp(v, patch.least.y, patch.most.y);
        const auto inside = hn::And(
            in_row, hn::And(hn::Eq(u.lanes, boxed_u.lanes), hn::Eq(v.lanes, boxed_v.lanes)));
        if (!hn::AllFalse(Tag(), inside))
          give(at, gathered(texels, core_.stride, boxed_u, boxed_v), inside);
      }
    }
  }

  void take_near(const Patch& patch, std::ptrdiff_t at, const vec2& both) const {
    if (core_.uses(kTaps)) raise(kSecond, at, min(read(kMitred, at), both.x));
    if (core_.uses(kTints)) {
      const auto is_nearer = hn::Gt(both.x.lanes, read(kMitred, at).lanes);
      for (int i = 0; i < 4; ++i) {
        const real tint =
            patch.tint != nullptr ? patch.tint->at(static_cast<std::size_t>(i)) : -1.0;
        store(hn::IfThenElse(is_nearer, tint.lanes, read(kTintPlanes + i, at).lanes),
              in(kTintPlanes + i, at));
      }
    }
    raise(kMitred, at, both.x);
    raise(kRadial, at, both.y);
  }

  void add(const Patch& patch, const PixelBox& pixels) {
    sample(patch, pixels, [&](std::ptrdiff_t at, const vec2& both) HWY_ATTR {
      if (!core_.uses(kFarField | kShadow | kTaps) || patch.role == kNearSlot) {
        take_near(patch, at, both);
      } else if (patch.role < kShadowSlot) {
        raise(kMitred + (2 * patch.role), at, both.x);
        raise(kRadial + (2 * patch.role), at, both.y);
      } else if (patch.role < kFirstTap) {
        raise(kShadowPlane, at, core_.shadow_distance(both));
      } else {
        raise(kTapPlanes + patch.role - kFirstTap, at, core_.tap_distance(both));
      }
    });
  }

  Paint paint_of(const PixelInputs& inputs, int x, int y) {
    if constexpr ((Possible & kMapHaloPass) != 0) {
      const real coverage = core_.map_halo_cover(inputs);
      if (hn::AllFalse(Tag(), is_visible(coverage))) return {splat({}), 0.0};
      const vec4 ground =
          core_.map_halo_at(mapped(chunk_.to_scene, x, y), splat(chunk_.map_halo_color));
      return {ground * coverage, core_.map_halo_hides(ground) * coverage};
    } else {
      const vec4 color = kIsEffects ? core_.shade_effects(inputs) : core_.shade_letters(inputs);
      return {color, color.w};
    }
  }

  void shade(const CpuTarget target) {
    const PixelBox box = chunk_.pixels;
    const Affine map = chunk_.to_label;
    PixelInputs inputs;
    inputs.pixel = length(map.x_axis);
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; x += lane_count()) {
        const std::ptrdiff_t at = ((y - box.top) * stride_) + (x - box.left);
        inputs.mitred = read(kMitred, at);
        inputs.radial = read(kRadial, at);
        inputs.shadow = read(kShadowPlane, at);
        if (core_.uses(kFarField)) {
          inputs.mitred =
              core_.distance_among(inputs.mitred, read(kFarMitred, at), read(kFarthestMitred, at));
          inputs.radial =
              core_.distance_among(inputs.radial, read(kFarRadial, at), read(kFarthestRadial, at));
        }
        if (!kIsPlain &&
            hn::AllTrue(Tag(), hn::Le(max(max(inputs.mitred, inputs.radial), inputs.shadow).lanes,
                                      real(kNowhere).lanes)))
          continue;
        inputs.at = mapped(map, x, y);
        inputs.second = read(kSecond, at);
        inputs.taps = read_four(kTapPlanes, at);
        inputs.tint = read_four(kTintPlanes, at);
        const Paint paint = paint_of(inputs, x, y);
        if (kIsPlain || !hn::AllFalse(Tag(), is_visible(paint.hides)))
          blend_into(target, x, y, paint);
      }
    }
  }

  Core<Possible> core_;
  Chunk chunk_;
  float* planes_;
  std::ptrdiff_t stride_;
};

}  // namespace
}  // namespace shader

namespace {

void draw_chunk(const DrawList& list, const Chunk& chunk, std::span<const Patch> patches,
                const CpuTarget& target, float* planes) {
  using namespace core;
  using shader::ChunkPainter;
  constexpr int kOfMapHalo =
      kEffectsPass | kMapHaloPass | kNoise | kFarField | kFarthestField | kBlur | kContrast;
  const int features = chunk.features & ~kLongLists;
  if (features == 0) {
    ChunkPainter<0>(list, chunk, planes).paint(patches, target);
  } else if (features == (kEffectsPass | kHalo)) {
    ChunkPainter<kEffectsPass | kHalo>(list, chunk, planes).paint(patches, target);
  } else if ((features & kMapHaloPass) != 0) {
    ChunkPainter<kOfMapHalo>(list, chunk, planes).paint(patches, target);
  } else if ((features & kEffectsPass) == 0) {
    ChunkPainter<~(kEffectsPass | kMapHaloPass)>(list, chunk, planes).paint(patches, target);
  } else {
    ChunkPainter<~kMapHaloPass>(list, chunk, planes).paint(patches, target);
  }
}

Cell dominant_color(const Cell* uniforms, const MapLevels& map) {
  return shader::first_lane(
      shader::Core<0>{.cells = uniforms, .map_levels = &map}.dominant_color());
}

Cell dominant_among(std::span<const std::uint8_t> texels) {
  std::array<shader::vec4, core::kMapHaloSamples> samples;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::span<const std::uint8_t> t = texels.subspan(4 * i, 4);
    samples.at(i) = shader::splat(to_cell(t[0], t[1], t[2], t[3])) * (1 / 255.0);
  }
  return shader::first_lane(shader::Core<0>().dominant_among(samples.data()));
}

Vec2 tap_offset_em(const Cell* uniforms, double pixel_em) {
  const shader::vec2 offset = shader::Core<0>{uniforms}.tap_offset(pixel_em);
  return {shader::hn::GetLane(offset.x.lanes), shader::hn::GetLane(offset.y.lanes)};
}

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(draw_chunk);
HWY_EXPORT(dominant_color);
HWY_EXPORT(dominant_among);
HWY_EXPORT(tap_offset_em);

Cell dominant_among(std::span<const std::uint8_t> texels) {
  return HWY_DYNAMIC_DISPATCH(dominant_among)(texels);
}

Cell dominant_color(const Cell* uniforms, const MapLevels& map) {
  return HWY_DYNAMIC_DISPATCH(dominant_color)(uniforms, map);
}

void draw_chunk(const DrawList& list, const Chunk& chunk, std::span<const Patch> patches,
                const CpuTarget& target, float* planes) {
  HWY_DYNAMIC_DISPATCH(draw_chunk)(list, chunk, patches, target, planes);
}

Vec2 tap_offset_em(const Cell* uniforms, double pixel_em) {
  return HWY_DYNAMIC_DISPATCH(tap_offset_em)(uniforms, pixel_em);
}

}  // namespace isoglyph
#endif
