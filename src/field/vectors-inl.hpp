// Short names for the vector operations of the field's kernels. Highway includes this file once for
// each instruction set, which is why its guard toggles.
#if defined(ISOGLYPH_FIELD_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOGLYPH_FIELD_VECTORS_INL
#undef ISOGLYPH_FIELD_VECTORS_INL
#else
#define ISOGLYPH_FIELD_VECTORS_INL
#endif

#include <hwy/highway.h>

#include "field/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Each width has a namespace, so that the linker never takes one's functions for the other's.
#ifdef ISOGLYPH_FIELD_WIDE_VECTORS
inline namespace wide {
using Tag = hn::CappedTag<float, kWideLanes>;
#else
inline namespace narrow {
using Tag = hn::CappedTag<float, kMaxLanes>;
#endif
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
using IntTag = hn::RebindToSigned<Tag>;
using Ints = hn::Vec<IntTag>;

HWY_INLINE int lane_count() { return static_cast<int>(hn::Lanes(Tag())); }
HWY_INLINE Floats splat(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, Tag(), to); }
HWY_INLINE Ints splat_int(std::int32_t value) { return hn::Set(IntTag(), value); }
HWY_INLINE Ints load(const std::int32_t* from) { return hn::LoadU(IntTag(), from); }
HWY_INLINE void store(Ints values, std::int32_t* to) { hn::StoreU(values, IntTag(), to); }
HWY_INLINE float least_of(Floats v) { return hn::GetLane(hn::MinOfLanes(Tag(), v)); }
HWY_INLINE float most_of(Floats v) { return hn::GetLane(hn::MaxOfLanes(Tag(), v)); }
HWY_INLINE Floats clamp(Floats v, float least, float most) {
  return hn::Min(hn::Max(v, splat(least)), splat(most));
}
HWY_INLINE Floats mix(Floats a, Floats b, Floats t) { return hn::MulAdd(hn::Sub(b, a), t, a); }
HWY_INLINE Floats median(Floats a, Floats b, Floats c) {
  return hn::Max(hn::Min(a, b), hn::Min(hn::Max(a, b), c));
}

/// Writes the values that the mask picks at `end`, and returns the new end. It may write a whole
/// vector. Such lists stand in for branches that the processor could not guess.
HWY_INLINE std::int32_t* append_picked(Ints values, Mask mask, std::int32_t* end) {
  return end + hn::CompressStore(values, hn::RebindMask(IntTag(), mask), IntTag(), end);
}

/// `first`, `first` + 1, and so on.
HWY_INLINE Ints counting_from(std::ptrdiff_t first) {
  return hn::Add(hn::Iota(IntTag(), 0), splat_int(static_cast<std::int32_t>(first)));
}

}  // NOLINT(*-namespace-comment*): it ends `wide` or `narrow`.
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
