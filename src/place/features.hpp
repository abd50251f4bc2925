#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "place/boxes.hpp"

namespace isoglyph::placing {

using Polyline = std::vector<Vec2>;
/// A polygon: the outer ring, and then the holes. A ring is closed implicitly, and may run
/// clockwise or anticlockwise.
using Area = std::vector<Polyline>;

enum class Geometry : std::uint8_t { point, line, area };

/// A feature of a map. Its coordinates are the file's until `project` turns them into pixels.
struct Feature {
  nlohmann::json properties;  ///< A JSON object.
  std::vector<Vec2> points{};
  std::vector<Polyline> lines{};
  std::vector<Area> areas{};
  /// Set by `project`: the type of geometry that the feature had before it was clipped to the map.
  std::optional<Geometry> given_geometry{};
  /// The file's coordinates, for ids: of each point on the map, and then of the very first vertex.
  std::vector<Vec2> anchors{};
  double whole_area = 0;  ///< The size of the areas before clipping, in square pixels.
  nlohmann::json id{};    ///< GeoJSON has it beside the properties.
};

/// The feature's types of geometry. If clipping left nothing, the type that it had before.
inline std::vector<Geometry> geometries_of(const Feature& feature) {
  std::vector<Geometry> all;
  if (!feature.points.empty()) all.push_back(Geometry::point);
  if (!feature.lines.empty()) all.push_back(Geometry::line);
  if (!feature.areas.empty()) all.push_back(Geometry::area);
  if (all.empty()) all.push_back(feature.given_geometry.value_or(Geometry::point));
  return all;
}

struct Layer {
  std::string name;
  std::string file;
  std::string crs{};  ///< The coordinate reference system that the file declares.
  std::vector<Feature> features{};
  bool was_converted = false;  ///< The features are in degrees, and the file's were not.
};

/// Calls `visit(line, is_ring)` for each line and ring. A point is a line of one.
template <class Visit>
void for_each_part(const Feature& feature, const Visit& visit) {
  for (const Vec2 point : feature.points) visit(Polyline{point}, false);
  for (const Polyline& line : feature.lines) visit(line, false);
  for (const Area& area : feature.areas) {
    for (const Polyline& ring : area) visit(ring, true);
  }
}

inline Bounds<Design> extent_of(const Polyline& line) {
  Bounds<Design> extent;
  for (const Vec2 p : line) extent.include(Point<Design>{p.x, p.y});
  return extent;
}

inline Bounds<Design> extent_of(const Feature& feature) {
  Bounds<Design> extent;
  for_each_part(feature, [&](const Polyline& line, bool) { extent.include(extent_of(line)); });
  return extent;
}

inline Bounds<Design> extent_of(std::span<const Layer> layers) {
  Bounds<Design> extent;
  for (const Layer& layer : layers) {
    for (const Feature& feature : layer.features) extent.include(extent_of(feature));
  }
  return extent;
}

inline Box bounds_of(const Polyline& line) {
  Box box;
  for (const Vec2 point : line) box.include(box_at(point));
  return box;
}

/// The area is positive if the ring turns from the x axis towards the y axis.
inline double signed_area(const Polyline& ring) {
  double doubled = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    doubled += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return doubled / 2;
}

inline double size_of(const Area& area) {
  double size = 0;
  for (const Polyline& ring : area)
    size += std::abs(signed_area(ring)) * (&ring == area.data() ? 1 : -1);
  return std::max(size, 0.0);
}

inline Box bounds_around(std::span<const Area> areas) {
  Box box;
  for (const Area& area : areas) box.include(bounds_of(area.front()));
  return box;
}

}  // namespace isoglyph::placing
