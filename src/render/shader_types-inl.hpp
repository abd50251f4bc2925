// Just enough of GLSL for shaders/core.glsl to compile as C++, with a vector of pixels in each
// `real`. Highway includes this file once for each instruction set, which is why its guard toggles.
#if defined(ISOGLYPH_RENDER_SHADER_TYPES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOGLYPH_RENDER_SHADER_TYPES_INL
#undef ISOGLYPH_RENDER_SHADER_TYPES_INL
#else
#define ISOGLYPH_RENDER_SHADER_TYPES_INL
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE::shader {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<Tag>;
using Ints = hn::Vec<IntTag>;

// NOLINTBEGIN(readability-identifier-naming, google-explicit-constructor): as GLSL has them.
struct real {
  hn::Vec<Tag> lanes;

  real() = default;
  HWY_INLINE real(hn::Vec<Tag> values) : lanes(values) {}
  HWY_INLINE real(double value) : lanes(hn::Set(Tag(), static_cast<float>(value))) {}
};

struct vec2 {
  real x, y;

  vec2() = default;
  HWY_INLINE vec2(real a, real b) : x(a), y(b) {}
};

struct vec4 {
  real x, y, z, w;

  vec4() = default;
  HWY_INLINE vec4(real a, real b, real c, real d) : x(a), y(b), z(c), w(d) {}
};
// NOLINTEND(readability-identifier-naming, google-explicit-constructor)

HWY_INLINE real operator-(real a) { return hn::Neg(a.lanes); }
HWY_INLINE real operator+(real a, real b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE real operator-(real a, real b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE real operator*(real a, real b) { return hn::Mul(a.lanes, b.lanes); }
HWY_INLINE real operator/(real a, real b) { return hn::Div(a.lanes, b.lanes); }
HWY_INLINE real min(real a, real b) { return hn::Min(a.lanes, b.lanes); }
HWY_INLINE real max(real a, real b) { return hn::Max(a.lanes, b.lanes); }
HWY_INLINE real clamp(real a, real least, real most) { return min(max(a, least), most); }
HWY_INLINE real abs(real a) { return hn::Abs(a.lanes); }
HWY_INLINE real floor(real a) { return hn::Floor(a.lanes); }
HWY_INLINE real sqrt(real a) { return hn::Sqrt(a.lanes); }
HWY_INLINE real pow(real a, real power) {
  return hn::Exp(Tag(), (real(hn::Log(Tag(), a.lanes)) * power).lanes);
}
HWY_INLINE real mix(real a, real b, real t) { return hn::MulAdd((b - a).lanes, t.lanes, a.lanes); }
HWY_INLINE real step(real edge, real a) {
  return hn::IfThenElseZero(hn::Ge(a.lanes, edge.lanes), real(1.0).lanes);
}
HWY_INLINE int whole(real a) { return static_cast<int>(hn::GetLane(a.lanes)); }

HWY_INLINE vec4 operator+(const vec4& a, const vec4& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
HWY_INLINE vec4 operator-(const vec4& a, const vec4& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}
HWY_INLINE vec4 operator*(const vec4& a, real k) { return {a.x * k, a.y * k, a.z * k, a.w * k}; }
HWY_INLINE vec4 mix(const vec4& a, const vec4& b, real t) { return a + ((b - a) * t); }

HWY_INLINE int lane_count() { return static_cast<int>(hn::Lanes(Tag())); }
HWY_INLINE real lane_numbers() { return hn::Iota(Tag(), 0); }
HWY_INLINE real load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(real values, float* to) { hn::StoreU(values.lanes, Tag(), to); }
HWY_INLINE Ints splat_int(int value) { return hn::Set(IntTag(), value); }
HWY_INLINE Ints truncated(real a) { return hn::ConvertTo(IntTag(), a.lanes); }
HWY_INLINE real to_real(Ints a) { return hn::ConvertTo(Tag(), a); }

/// Four bytes in each lane, from 0 to 255.
HWY_INLINE vec4 unpacked(Ints bytes) {
  const Ints mask = splat_int(255);
  return {to_real(hn::And(bytes, mask)), to_real(hn::And(hn::ShiftRight<8>(bytes), mask)),
          to_real(hn::And(hn::ShiftRight<16>(bytes), mask)),
          to_real(hn::And(hn::ShiftRight<24>(bytes), mask))};
}

}  // namespace isoglyph::HWY_NAMESPACE::shader
HWY_AFTER_NAMESPACE();

#endif
