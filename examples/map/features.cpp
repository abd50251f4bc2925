#include "features.hpp"

#include <fstream>
#include <functional>

#include <nlohmann/json.hpp>

#include "demo/places.hpp"

namespace map {
namespace {

using nlohmann::json;
using Test = std::function<bool(Point)>;

json position_of(Point p) { return {std::round(10 * p.x) / 10, std::round(10 * p.y) / 10}; }

json feature_of(json properties, const char* type, json coordinates) {
  return {{"type", "Feature"},
          {"properties", std::move(properties)},
          {"geometry", {{"type", type}, {"coordinates", std::move(coordinates)}}}};
}

json find_towns(const Terrain& /*land*/) {
  json all;
  for (const Town& town : kTowns) {
    all.push_back(
        feature_of({{"name", town.name}, {"rank", town.rank}, {"capital", town.rank == 1}}, "Point",
                   position_of(town.at)));
  }
  // The compass has no name. It is a feature only so that labels keep clear of it.
  all.push_back(feature_of({{"name", nullptr}, {"radius", 100}}, "Point", position_of(kCompass)));
  return all;
}

json find_rivers(const Terrain& land) {
  constexpr std::array kStarts{"Silver", "Withy", "Ash",   "Cold",  "Otter", "Mere",
                               "Rush",   "Elder", "Black", "Swift", "Lark"};
  constexpr std::array kEnds{"water", "bourne", "flow", "rill", "beck"};
  std::vector<River> rivers = land.rivers;
  std::ranges::stable_sort(rivers, std::greater(),
                           [](const River& river) { return river.drained.back(); });
  json all;
  for (std::size_t i = 0; i < std::min<std::size_t>(rivers.size(), 30); ++i) {
    json line;
    for (std::size_t j = 0; j < rivers[i].line.size(); j += 2)
      line.push_back(position_of(rivers[i].line[j]));
    const std::string name =
        std::string(kStarts.at(i % kStarts.size())) + kEnds.at(i % kEnds.size());
    all.push_back(feature_of({{"name", name}, {"rank", i + 1}}, "LineString", line));
  }
  return all;
}

/// Traces the outline of the cells that pass `test`. It begins at the last such cell to the west of
/// `start`.
json outline_of(Point start, const Test& test) {
  constexpr double kStep = 2;
  const auto is_in = [&](Point p) {
    return p.x > 0 && p.y > 0 && p.x < kWidth && p.y < kHeight && test(p);
  };
  while (is_in({start.x - kStep, start.y})) start.x -= kStep;
  const Point first{start.x - (kStep / 2), start.y - (kStep / 2)};
  json ring = json::array();
  Point at = first;
  int steps = 0;
  Point way{0, -kStep};
  do {
    // The inside is on the right hand.
    const Point right{-way.y, way.x};
    const auto ahead = [&](double side) {
      return is_in(
          {at.x + ((way.x + (side * right.x)) / 2), at.y + ((way.y + (side * right.y)) / 2)});
    };
    if (!ahead(1) || ahead(-1)) way = ahead(1) ? Point{-right.x, -right.y} : right;
    at = {at.x + way.x, at.y + way.y};
    if (steps++ % 4 == 0) ring.push_back(position_of(at));
  } while (distance(at, first) > 0);
  ring.push_back(ring.front());
  return json::array({ring});
}

json find_areas(const Terrain& land) {
  json all;
  const auto add = [&](const char* name, const char* kind, Point within, const Test& test) {
    const bool is_sea = kind == std::string_view("sea");
    const auto is_in = [&](Point p) {
      return (is_sea ? land.inland.at(p) < -6 : land.inland.at(p) > 0) && test(p);
    };
    all.push_back(
        feature_of({{"name", name}, {"kind", kind}}, "Polygon", outline_of(within, is_in)));
  };
  const auto round = [](Point middle, double radius) {
    return [=](Point p) { return distance(p, middle) < radius; };
  };
  all.push_back(feature_of({{"name", nullptr}, {"kind", "land"}}, "Polygon",
                           outline_of({340, 300}, [&](Point p) { return land.inland.at(p) > 0; })));
  add("Hoarfrost Mountains", "range", kRange[2], [](Point p) { return distance(p, kRange) < 55; });
  add("Barrow Downs", "range", kHills[1], [](Point p) { return distance(p, kHills) < 45; });
  for (const auto& [name, within] :
       {std::pair("Whispering Wood", Point{575, 545}), {"Oldwold", {1215, 720}}})
    add(name, "wood", within, [](Point p) { return away_from_woods(p) < 145; });
  add("The Amber Waste", "desert", {1290, 520}, [&](Point p) { return land.dryness.at(p) > 0.4; });
  add("Greenmarch", "region", {700, 750},
      [](Point p) { return distance(p, {720, 770}) < 135 && distance(p, kHills) > 40; });
  add("Farholt", "region", {1120, 240},
      [](Point p) { return distance(p, {1140, 250}) < 150 && distance(p, kRange) > 50; });
  add("Hermit’s Rock", "island", {1000, 950}, round({1000, 950}, 70));
  add("Tern Isle", "island", {1400, 170}, round({1400, 170}, 70));
  add("Seal Isle", "island", {205, 850}, round({205, 850}, 70));
  add("The Northern Reach", "sea", {800, 70},
      [](Point p) { return p.x > 480 && p.x < 1100 && p.y > 30 && p.y < 220; });
  add("The Sundering Sea", "sea", {800, 1030},
      [](Point p) { return p.x > 400 && p.x < 1320 && p.y > 985 && p.y < 1070; });
  add("Sea of Evening", "sea", {120, 480},
      [](Point p) { return p.x > 30 && p.x < 250 && p.y > 200 && p.y < 730; });
  add("Gulf of Kings", "sea", {960, 780}, round({960, 760}, 140));
  add("Herring Bay", "sea", {300, 515}, round({315, 515}, 85));
  return all;
}

}  // namespace

void write_features(const Terrain& land, const std::filesystem::path& folder) {
  for (const auto& [name, find] : {std::pair("towns.geojson", &find_towns),
                                   {"rivers.geojson", &find_rivers},
                                   {"areas.geojson", &find_areas}}) {
    std::ofstream file(folder / name);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file << json{{"type", "FeatureCollection"}, {"features", find(land)}} << '\n' << std::flush;
  }
}

}  // namespace map
