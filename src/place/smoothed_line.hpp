#pragma once

#include <array>

#include "geometry/track.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

/// A line with its wiggles smoothed away, and how far they reach to each side.
class SmoothedLine {
 public:
  SmoothedLine(const Polyline& line, double smoothing_pixels);

  [[nodiscard]] const Track& track() const { return track_; }

  struct Stretch {
    /// How far the line strays to the smoothed line's left, and to its right.
    std::array<double, 2> reach{};
    std::array<double, 2> mean_gap{};  ///< From there to the line.
    double turning = 0;
    double max_curvature = 0;
    Vec2 way;
  };
  [[nodiscard]] Stretch stretch(double from, double to) const;

 private:
  Track track_;
  std::vector<std::array<double, 2>> reaches_;
};

}  // namespace isoglyph::placing
