#pragma once

#include <span>
#include <vector>

#include "geometry/outline.hpp"

namespace isoglyph {

struct Pose {
  Vec2 at;
  Vec2 ahead{1, 0};  ///< The unit tangent.
};

/// A smooth line that is measured by its length. Past its ends it runs straight on.
class Track {
 public:
  struct Station {
    Vec2 at;
    double angle = 0;  ///< From x towards y, in radians. It never wraps.
    double along = 0;
  };

  /// Two or more, in ascending order. Between them the line bends evenly.
  explicit Track(std::vector<Station> stations) : stations_(std::move(stations)) {}

  [[nodiscard]] std::span<const Station> stations() const { return stations_; }
  [[nodiscard]] double length() const { return stations_.back().along; }
  [[nodiscard]] Pose pose_at(double along) const;
  [[nodiscard]] Track reversed() const;

 private:
  std::vector<Station> stations_;
};

/// Runs through the origin along x, where it is `reach` long, and as far again.
Track arc_track(double curvature, double reach);

/// Blurs a polyline along its length, with a Gaussian of this deviation. Its ends stay, and so does
/// whatever is straight. It must have some length.
Track smoothed_track(std::span<const Vec2> polyline, double deviation);

/// The same at `fixed_along`. From there to either end it turns as the track does, but later where
/// that would be on less than these radii: towards y, and away from it.
Track eased_track(const Track& track, double fixed_along, double least_radius,
                  double least_other_radius);

double length_of(std::span<const Vec2> polyline);
/// The segments' ends, and enough points between them that curves stray by about 1/1000 of a unit.
std::vector<Vec2> to_polyline(std::span<const Segment> segments);
/// Cubics through the points, with no corner. Three points make a parabola.
std::vector<Segment> spline_through(std::vector<Vec2> points);

}  // namespace isoglyph
