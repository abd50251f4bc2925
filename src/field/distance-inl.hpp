// Distances from a vector of points to one line or corner. Highway includes this file once for
// each instruction set, which is why its guard toggles.
#if defined(ISOGLYPH_FIELD_DISTANCE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOGLYPH_FIELD_DISTANCE_INL
#undef ISOGLYPH_FIELD_DISTANCE_INL
#else
#define ISOGLYPH_FIELD_DISTANCE_INL
#endif

#include <hwy/highway.h>

#include "field/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kMaxLanes>;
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

/// Past their common vertex two lines are equally near. Counting the overshoot a little extra
/// hands each point to the line that it faces more squarely.
inline constexpr float kOvershootWeight = 1 + (1.0F / 128);

struct LineDistance {
  Floats across;     ///< Signed, to the line extended without end.
  Floats overshoot;  ///< How far past the nearer end.

  [[nodiscard]] HWY_INLINE Floats squared() const {
    return hn::MulAdd(overshoot, overshoot, hn::Mul(across, across));
  }
  /// The lowest rank is the nearest line.
  [[nodiscard]] HWY_INLINE Floats rank() const {
    return hn::MulAdd(hn::Mul(overshoot, splat(kOvershootWeight)), overshoot,
                      hn::Mul(across, across));
  }
};

/// `x` and `y` are relative to the line's middle.
HWY_INLINE LineDistance line_distance(Floats x, Floats y, Floats dx, Floats dy, Floats half) {
  const Floats along = hn::MulAdd(y, dy, hn::Mul(x, dx));
  return {hn::MulSub(y, dx, hn::Mul(x, dy)), hn::Max(hn::Sub(hn::Abs(along), half), splat(0))};
}

struct CornerDistance {
  Mask in_wedge;
  Floats squared;   ///< To the corner's point.
  Floats mitered;   ///< Unsigned, and no less than the mitre limit allows.
  Floats arriving;  ///< To each line; the larger one equals `mitered`.
  Floats leaving;
};

/// A corner's two directions, in registers.
class CornerFrame {
 public:
  HWY_INLINE CornerFrame(const Corner& corner, const Lines& lines, float miter_limit)
      : ax_(splat(lines.dx[corner.arriving])),
        ay_(splat(lines.dy[corner.arriving])),
        bx_(splat(lines.dx[corner.leaving])),
        by_(splat(lines.dy[corner.leaving])),
        sign_(splat(corner.sign)),
        limit_slope_(splat(1 / miter_limit)) {}

  /// `x` and `y` are relative to the corner.
  [[nodiscard]] HWY_INLINE CornerDistance distance(Floats x, Floats y) const {
    const Mask in_wedge = hn::And(hn::Ge(hn::MulAdd(y, ay_, hn::Mul(x, ax_)), splat(0)),
                                  hn::Le(hn::MulAdd(y, by_, hn::Mul(x, bx_)), splat(0)));
    const Floats a = hn::Mul(hn::MulSub(y, ax_, hn::Mul(x, ay_)), sign_);
    const Floats b = hn::Mul(hn::MulSub(y, bx_, hn::Mul(x, by_)), sign_);
    const Floats squared = hn::MulAdd(y, y, hn::Mul(x, x));
    const Floats limit = hn::Mul(hn::Sub(hn::Sqrt(squared), splat(kFreeMiterTexels)), limit_slope_);
    // The limit lifts the larger channel. The smaller one catches up with it soon after, or the two
    // would leave a groove along the bisector.
    constexpr float kCatchUp = 4;
    const Floats mitered = hn::Max(hn::Max(a, b), limit);
    const Floats lift = hn::Mul(hn::Sub(mitered, hn::Max(a, b)), splat(kCatchUp));
    return {in_wedge, squared, mitered, hn::Min(hn::Add(a, lift), mitered),
            hn::Min(hn::Add(b, lift), mitered)};
  }

 private:
  Floats ax_, ay_, bx_, by_, sign_, limit_slope_;
};

}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
