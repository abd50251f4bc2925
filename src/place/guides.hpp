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
  double step = 1;                   ///< The distance between samples, in pixels.
  std::vector<Pose> poses{};         ///< At each sample.
  std::vector<double> clearances{};  ///< The distance to the area's edge at each sample.

  /// Nearly `track.pose_at`, and much faster.
  [[nodiscard]] Pose pose_near(double along) const;
  [[nodiscard]] double clearance_near(double along) const {
    return clearances[static_cast<std::size_t>(
        std::clamp(along / step, 0.0, static_cast<double>(clearances.size() - 1)))];
  }
};

struct GuideKinds {
  bool has_curves = true;    ///< Also allows straight guides that slope.
  bool has_columns = false;  ///< Vertical lines.
  bool is_rough = false;     ///< Make under half as many guides, for speed.
};

struct Guides {
  std::vector<Guide> list;
  double extent = 0;  ///< The length of the area, measured along its spine.
};

/// Makes an area's guides: horizontal lines, arcs along parts of the spine, and the spine itself.
Guides guides_of(const Interior& interior, GuideKinds kinds);

}  // namespace isoglyph::placing
