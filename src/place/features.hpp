#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "place/tile.hpp"

namespace isoglyph::placing {

using Line = std::vector<Vec2>;
/// The outer ring, and then its holes. Each closes by itself, and may run either way.
using Area = std::vector<Line>;

enum class Geometry : std::uint8_t { point, line, area };

/// As its file has it, until it is projected.
struct Feature {
  nlohmann::json properties;  ///< An object.
  std::vector<Vec2> points{};
  std::vector<Line> lines{};
  std::vector<Area> areas{};
  /// Once projected: what it was before it was cut to the map.
  std::optional<Geometry> given_geometry{};
  std::vector<Vec2>
      anchors{};  ///< As the file has them: each point that is left, and the first of all.
  double whole_area = 0;
};

/// Those that it has, or else the one that it had before it was cut to the map.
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
  std::string crs{};  ///< What the file says its coordinates are.
  std::vector<Feature> features{};
};

inline Box bounds_of(const Line& line) {
  Box box;
  for (const Vec2 point : line) box.include(box_at(point));
  return box;
}

/// Positive if it runs from x towards y.
inline double signed_area(const Line& ring) {
  double doubled = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    doubled += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return doubled / 2;
}

inline double size_of(const Area& area) {
  double size = 0;
  for (const Line& ring : area)
    size += std::abs(signed_area(ring)) * (&ring == area.data() ? 1 : -1);
  return std::max(size, 0.0);
}

inline Box box_round(std::span<const Area> areas) {
  Box box;
  for (const Area& area : areas) box.include(bounds_of(area.front()));
  return box;
}

}  // namespace isoglyph::placing
