// Bilinear filtering of the atlas. Highway includes this file once for each instruction set.
#if defined(ISOGLYPH_RENDER_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOGLYPH_RENDER_TEXELS_INL
#undef ISOGLYPH_RENDER_TEXELS_INL
#else
#define ISOGLYPH_RENDER_TEXELS_INL
#endif

#include "render/shader_types-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE::shader {

struct TexelPair {
  Ints left, right;
};

#if HWY_TARGET == HWY_SCALAR

struct Weight {
  real share;
  HWY_INLINE explicit Weight(real of_second) : share(of_second) {}
};

HWY_INLINE vec4 filtered(const TexelPair& below, const TexelPair& above, const Weight& across,
                         const Weight& up) {
  return mix(mix(unpacked(below.left), unpacked(below.right), across.share),
             mix(unpacked(above.left), unpacked(above.right), across.share), up.share) *
         (1 / 255.0);
}

#else

// In 16 bits, two channels share a lane. The error is under 1/100 of a level.
using HalfTag = hn::Repartition<std::uint16_t, Tag>;
using Halves = hn::Vec<HalfTag>;

struct Weight {
  Halves first, second;
  HWY_INLINE explicit Weight(real of_second) {
    const Ints one = truncated(of_second * 65535.0);
    second = hn::BitCast(HalfTag(), hn::Or(one, hn::ShiftLeft<16>(one)));
    first = hn::Not(second);
  }
  [[nodiscard]] HWY_INLINE Halves blend(Halves a, Halves b) const {
    return hn::Add(hn::MulHigh(a, first), hn::MulHigh(b, second));
  }
};

/// From 0 to 1.
HWY_INLINE vec4 filtered(const TexelPair& below, const TexelPair& above, const Weight& across,
                         const Weight& up) {
  const auto blend = [&](const auto& widen) HWY_ATTR {
    const auto row = [&](const TexelPair& pair) HWY_ATTR {
      return across.blend(widen(hn::BitCast(HalfTag(), pair.left)),
                          widen(hn::BitCast(HalfTag(), pair.right)));
    };
    // Each of the products was rounded down.
    return hn::BitCast(hn::RebindToUnsigned<Tag>(),
                       hn::Add(up.blend(row(below), row(above)), hn::Set(HalfTag(), 2)));
  };
  const auto even = blend([](Halves bytes) HWY_ATTR { return hn::ShiftLeft<8>(bytes); });
  const auto odd =
      blend([](Halves bytes) HWY_ATTR { return hn::And(bytes, hn::Set(HalfTag(), 0xFF00)); });
  const auto low = [](auto both) HWY_ATTR {
    return to_real(hn::And(hn::BitCast(IntTag(), both), splat_int(0xFFFF)));
  };
  const auto high = [](auto both) HWY_ATTR {
    return to_real(hn::BitCast(IntTag(), hn::ShiftRight<16>(both)));
  };
  return vec4(low(even), low(odd), high(even), high(odd)) * (1 / (255.0 * 256));
}

#endif

/// At any places, which count from the centre of the texel at `first`, and are not negative.
HWY_INLINE vec4 gathered(const std::int32_t* first, int stride, real u, real v) {
  const Ints index = hn::Add(hn::Mul(truncated(v), splat_int(stride)), truncated(u));
  const auto pair = [&](const std::int32_t* row) HWY_ATTR {
    return TexelPair{hn::GatherIndex(IntTag(), row, index),
                     hn::GatherIndex(IntTag(), row + 1, index)};
  };
  return filtered(pair(first), pair(first + stride), Weight(u - floor(u)), Weight(v - floor(v)));
}

/// Reads the same columns from any row. They must ascend, and lie within two vectors of the first,
/// so that a shuffle can stand in for a gather, which is several times slower.
class Columns {
 public:
  static constexpr double kWidestStep = 1.9;

  HWY_INLINE explicit Columns(real u)
      : first_(whole(u)), index_(hn::Sub(truncated(u), splat_int(first_))), weight_(u - floor(u)) {}

  [[nodiscard]] HWY_INLINE vec4 at(const std::int32_t* row, int stride, float up) const {
    return filtered({pick(row), pick(row + 1)}, {pick(row + stride), pick(row + stride + 1)},
                    weight_, Weight(up));
  }

 private:
  [[nodiscard]] HWY_INLINE Ints pick(const std::int32_t* row) const {
    const auto within = hn::IndicesFromVec(IntTag(), hn::And(index_, splat_int(lane_count() - 1)));
    return hn::IfThenElse(
        hn::Lt(index_, splat_int(lane_count())),
        hn::TableLookupLanes(hn::LoadU(IntTag(), row + first_), within),
        hn::TableLookupLanes(hn::LoadU(IntTag(), row + first_ + lane_count()), within));
  }

  int first_;
  Ints index_;
  Weight weight_;
};

}  // namespace isoglyph::HWY_NAMESPACE::shader
HWY_AFTER_NAMESPACE();

#endif
