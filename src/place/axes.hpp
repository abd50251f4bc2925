#pragma once

#include <optional>

#include "geometry/track.hpp"
#include "place/interior.hpp"

namespace isoglyph::placing {

/// A line through an area, which the middle of its name could follow.
struct Axis {
  Track track;
  /// In 1 / pixels, and positive where it turns clockwise. None unless it is even.
  std::optional<double> curvature;
  double step = 1;
  std::vector<double> clearances{};  ///< At each step along it.
};

struct Skeleton {
  std::vector<Axis> axes;
  double extent = 0;  ///< The length of the shape.
};

/// Level lines, arcs that follow parts of the spine, and the spine itself.
Skeleton skeleton_of(const Interior& interior);

}  // namespace isoglyph::placing
