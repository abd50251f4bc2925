#pragma once

#include "demo/grid.hpp"

namespace map {

struct River {
  std::vector<Point> line;      ///< Downstream.
  std::vector<double> drained;  ///< The area above each point.
};

struct Terrain {
  Grid inland;  ///< About the distance from the coast, and negative at sea.
  Grid height;  ///< From 0 to 1.
  Grid dryness;
  std::vector<River> rivers;
};

/// An island whose valleys its own rivers have cut.
Terrain make_terrain();

/// The easiest way over land.
std::vector<Point> find_road(const Terrain& terrain, Point from, Point to);

}  // namespace map
