#pragma once

#include <optional>

#include "geometry/track.hpp"
#include "place/interior.hpp"

namespace isoglyph::placing {

/// A line through an area, which the middle of the area's name could follow.
struct Guide {
  Track track;
  /// In 1 / pixels, and positive for a clockwise turn. Empty unless the curvature is constant.
  std::optional<double> curvature;
  double step = 1;  ///< The distance between the samples in `clearances`, in pixels.
  std::vector<double> clearances{};  ///< The distance to the area's edge at each sample.
};

struct Guides {
  std::vector<Guide> list;
  double extent = 0;  ///< The length of the area, measured along its spine.
};

/// Makes an area's guides: horizontal lines, arcs along parts of the spine, and the spine itself.
Guides guides_of(const Interior& interior);

}  // namespace isoglyph::placing
