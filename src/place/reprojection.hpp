#pragma once

#include "place/world_domain.hpp"

namespace isoglyph::placing {

/// Projects shapes from degrees into a CRS. It cuts them where the projection breaks, and adds
/// points where a straight line becomes a curve. Use it from one thread at a time.
class Reprojector {
 public:
  Reprojector(Gis& gis, const std::string& crs);

  /// From now on, curves are true to `tolerance` within `window`, and a shape that is far from the
  /// window may be left out. Both are in the CRS's units. Until then, curves are rough.
  void focus_on(const Bounds<Design>& window, double tolerance);

  std::optional<Vec2> project(Vec2 point);
  /// The shapes must have been unwrapped.
  std::vector<Polyline> project(Polyline line);
  std::vector<Area> project(Area area);
  /// Whether anything within this box of degrees could be in the window.
  [[nodiscard]] bool may_show(const Bounds<Design>& degrees) const;

  /// The outline of all that the projection draws.
  std::vector<Area> world();
  /// Whether a shape has crossed a break in the projection that the domain does not know of.
  [[nodiscard]] bool has_torn_shapes() const { return has_torn_shapes_; }

 private:
  struct Vertex {
    Vec2 degrees, projected;
  };

  Vertex vertex_at(Vec2 degrees);
  void add_curve(const Vertex& from, const Vertex& to, int depth, Polyline& curve);
  Polyline curve_through(const Polyline& line);
  Polyline ring_through(Polyline ring);

  Gis* gis_;
  std::unique_ptr<CrsTransform> transform_;
  WorldDomain domain_;
  Bounds<Design> window_;
  std::optional<Bounds<Design>> window_degrees_;
  double tolerance_ = 0;
  std::size_t added_points_ = 0;
  bool has_torn_shapes_ = false;
};

/// Converts a layer from its CRS to degrees. Fails, naming the feature, for a position that the
/// CRS does not have.
void convert_to_degrees(Layer& layer, Gis& gis);

}  // namespace isoglyph::placing
