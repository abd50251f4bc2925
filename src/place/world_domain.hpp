#pragma once

#include "gis/gis.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

/// The part of the globe that a projection can draw, in degrees. Within it the projection is
/// continuous, so shapes are cut to it before they are projected.
class WorldDomain {
 public:
  WorldDomain(const CrsInfo& crs, CrsTransform& transform);

  /// The same point, with the longitude by which the domain holds it. Empty if it is outside.
  [[nodiscard]] std::optional<Vec2> clip(Vec2 point) const;
  /// The shapes must have been unwrapped.
  [[nodiscard]] std::vector<Area> clip(Area area, Gis& gis) const;
  [[nodiscard]] std::vector<Polyline> clip(Polyline line, Gis& gis) const;

  /// Lines that end where they start on the globe, one round each piece of the domain.
  [[nodiscard]] const std::vector<Polyline>& outlines() const { return outlines_; }

 private:
  void add_box(const Bounds<Design>& box);
  void set_cap(Vec2 centre, double radius);
  template <class Shape, class Cut>
  [[nodiscard]] std::vector<Shape> clip_shape(Shape shape, const Cut& cut) const;

  // The domain is either some boxes, or all that is within a radius of a centre.
  std::vector<Bounds<Design>> boxes_;
  Vec2 cap_centre_;
  double cap_radius_ = 0;
  std::vector<Area> cap_regions_;  ///< The cap, repeated over several turns of longitude.
  std::vector<Polyline> outlines_;
};

/// A box as a ring.
Polyline ring_around(const Bounds<Design>& box);

}  // namespace isoglyph::placing
