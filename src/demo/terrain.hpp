#pragma once

#include "demo/grid.hpp"

namespace map {

struct River {
  std::vector<Point> line;      ///< The points, from the source to the mouth.
  std::vector<double> drained;  ///< The area that drains through each point.
};

struct Terrain {
  Grid inland;  ///< The approximate distance from the coast. Negative at sea.
  Grid height;  ///< From 0 to 1.
  Grid dryness;
  std::vector<River> rivers;
};

/// Makes an island, with valleys that are eroded by its rivers.
Terrain make_terrain();

/// Finds the cheapest path over land.
std::vector<Point> find_road(const Terrain& terrain, Point from, Point to);

}  // namespace map
