// Distances from a vector of points to one line or corner. Highway includes this file once for
// each instruction set, which is why its guard toggles.
#if defined(ISOGLYPH_FIELD_DISTANCE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ISOGLYPH_FIELD_DISTANCE_INL
#undef ISOGLYPH_FIELD_DISTANCE_INL
#else
#define ISOGLYPH_FIELD_DISTANCE_INL
#endif

#include "field/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {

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
