#pragma once

#include <array>

#include "demo/grid.hpp"

// The positions of things on the island. The terrain, its picture and its features all use them.

namespace map {

inline constexpr Point kCompass{1420, 915};

inline constexpr auto kRange = std::to_array<Point>(
    {{450, 310}, {620, 285}, {800, 265}, {970, 300}, {1090, 400}, {1130, 520}});
inline constexpr auto kHills = std::to_array<Point>({{400, 660}, {530, 740}, {610, 850}});

struct Town {
  const char* name = "";
  Point at;
  int rank = 0;
};
/// The first town is the capital.
inline constexpr auto kTowns = std::to_array<Town>({{"Kingsmouth", {910, 628}, 1},
                                                    {"Westhaven", {408, 500}, 2},
                                                    {"Southwick", {758, 893}, 2},
                                                    {"Saltby", {1262, 803}, 3},
                                                    {"Ashmouth", {1237, 247}, 2},
                                                    {"Threeford", {703, 443}, 3},
                                                    {"Gullcliff", {330, 296}, 3},
                                                    {"Dawnwatch", {1420, 420}, 3},
                                                    {"Lastlight", {268, 625}, 3},
                                                    {"Frostfirth", {636, 232}, 3},
                                                    {"Northpoint", {1020, 135}, 3}});

/// Trees grow where this is under about 140.
inline double away_from_woods(Point p) {
  return std::min(distance({p.x, 1.7 * p.y}, {575, 1.7 * 545}), 60 + distance(p, {1215, 720})) +
         (45 * noise(p, 45, 3, 700));
}

}  // namespace map
