#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "atlas/packer.hpp"

// Searches for the smallest image and for the largest glyphs that fit.

namespace isoglyph {

inline constexpr int kMaxAtlasSide = 32768;

enum class Constraint : std::uint8_t {
  none,
  square,
  square2,  ///< A square whose side is even.
  square4,  ///< A square whose side is a multiple of 4.
  pots,     ///< A square whose side is a power of two.
  potr,     ///< Powers of two, and as wide as high or twice that.
};

/// The nearest extents that meet a constraint. Here `potr` takes any two powers of two.
Extent raised(Extent extent, Constraint constraint);
Extent lowered(Extent extent, Constraint constraint);

/// The smallest extent under the constraint that has at least `least_area` and `fits`, or nothing
/// if none within kMaxAtlasSide does. `none` is taken as `square`.
std::optional<Extent> smallest_extent(Constraint constraint, std::int64_t least_area,
                                      const std::function<bool(Extent)>& fits);

/// The largest size that `fits`, to within 0.1% or as a `whole` number, searching from `guess`.
/// Nothing if none does.
std::optional<double> largest_size(double guess, bool whole,
                                   const std::function<bool(double)>& fits);

}  // namespace isoglyph
