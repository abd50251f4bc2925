// GeoJSON as it really comes, and its coordinates.

#include "support/geojson.hpp"

#include <gmock/gmock.h>

#include "place/coverage.hpp"
#include "support/errors.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Projection = PlaceOptions::Projection;

PlacedMap place_text(const std::string& text, PlaceOptions options = {}) {
  options.data = {{.text = text}};
  options.dots = true;
  return place_labels({.width = 640, .height = 480}, options);
}

/// Enough of each label to tell whether two maps are the same.
json summary_of(const PlacedMap& map) {
  json all = json::array();
  for (const Label& label : map.scene.labels) {
    const Curve::Point at =
        label.path ? label.path->curve.points[0] : Curve::Point{label.x, label.y};
    all.push_back(
        {label.text, std::round(at.x), std::round(at.y), label.style.size, label.style.spacing});
  }
  return all;
}

Vec2 dot_of(const PlacedMap& map, std::size_t number) {
  const Scene::Dot& dot = map.scene.background.layers.at(0).dots.at(number);
  return {dot.x, dot.y};
}

TEST(GeoJson, AMessyFileGivesWhatACleanOneDoes) {
  const PlacedMap clean = place_text(R"({"type": "FeatureCollection", "features": [
    {"type": "Feature", "properties": {"name": "Ross Sea"}, "geometry": {"type": "Polygon", "coordinates": [
      [[20, 20], [400, 20], [400, 300], [20, 300], [20, 20]], [[100, 100], [100, 220], [320, 220], [320, 100], [100, 100]]]}},
    {"type": "Feature", "properties": {"name": "66"}, "geometry": {"type": "LineString", "coordinates": [[50, 400], [600, 420]]}},
    {"type": "Feature", "properties": {"name": "1.5"}, "geometry": {"type": "Point", "coordinates": [500, 100]}},
    {"type": "Feature", "properties": {"name": "1.5"}, "geometry": {"type": "Point", "coordinates": [500, 200]}}]})");
  const PlacedMap messy = place_text(R"({"type": "FeatureCollection", "crs": null, "features": [
    {"type": "Feature", "properties": {"name": " Ross  Sea\r\n"}, "geometry": {"type": "MultiPolygon", "coordinates": [[], [
      [[20, 20, 0], [20, 300, 0], [400, 300, 0], [400, 300, 0], [400, 20, 0]], [[100, 100], [100, 220], [320, 220], [320, 100]]]]}},
    {"type": "Feature", "properties": {"name": 66}, "geometry": {"type": "GeometryCollection", "geometries": [
      {"type": "MultiLineString", "coordinates": [[["50", "400"], [600, 420]]]}]}},
    {"type": "Feature", "properties": {"name": 1.5}, "geometry": {"type": "MultiPoint", "coordinates": [[500, 100, 9, 9], [500, 200]]}},
    {"type": "Feature", "properties": {"name": "Atlantis"}, "geometry": null},
    {"type": "Feature", "properties": {"name": "Lyonesse"}, "geometry": {"type": "Point", "coordinates": [null, null]}},
    {"type": "Feature", "properties": {"name": null}, "geometry": {"type": "LineString", "coordinates": [[600, 10]]}},
    {"type": "Feature", "properties": null, "geometry": {"type": "Polygon", "coordinates": [[[630, 5], [635, 5]]]}}, null]})");
  EXPECT_EQ(summary_of(clean).size(), 4);
  EXPECT_EQ(summary_of(messy), summary_of(clean));
  ASSERT_EQ(messy.dropped.size(), 2);
  EXPECT_EQ(messy.dropped[0].reason, "it has no geometry");
}

TEST(GeoJson, ForeignMembersAndSmallPixelsDoNotChangeWhatAFileIs) {
  json collection = json::parse(collection_of(
      {point_of("A", 20.5, 30.5), point_of("B", 100.5, 88), point_of("C", 100, 150)}));
  collection["spatialReference"] = {{"wkid", 4326}};
  const PlacedMap map = place_text(collection.dump());
  EXPECT_EQ(map.projection, Projection::pixels);
  EXPECT_EQ(map.placed.size(), 3);
}

TEST(GeoJson, ARingThatScribblesOverTheMapCoversWhatItsEdgesSay) {
  // Each pair of teeth cancels out, and there are more edges in a row than cells.
  placing::Area area{{{2, 2}, {30, 2}, {30, 30}, {2, 30}}};
  for (int i = 0; i < 400; ++i)
    area[0].insert(area[0].end(), {{2, 2}, {30 - (i * 0.05), 30}, {2, 2}});
  double covered = 0;
  for (const placing::CoveredRun& run : placing::coverage_of({&area, 1}, {{}, 1, 32, 32}))
    covered += run.share * static_cast<double>(run.end - run.from);
  EXPECT_NEAR(covered, 28 * 28, 0.5);
}

TEST(GeoJson, ShapesWithNoSizeAreNamedOrReported) {
  const PlacedMap map = place_features(
      {feature_of("Speck", "Polygon", {{{300, 200}}}),
       feature_of("Flat", "Polygon", {{{100, 100}, {200, 100}, {150, 100}}}),
       feature_of("Stub", "LineString", {{50, 50}, {50, 50}}),
       feature_of("Back", "LineString", {{50, 400}, {400, 400}, {50, 400}}),
       feature_of("Far", "LineString", {{-1e11, 300}, {1e11, 300}}), point_of("\u200b", 9, 9),
       feature_of("Bow", "Polygon", {{{400, 20}, {600, 180}, {600, 20}, {400, 180}}}),
       point_of(std::string(1001, 'a'), 5, 5)});
  std::set<std::string> names;
  for (const Label& label : map.scene.labels) names.insert(label.text);
  EXPECT_THAT(names, ElementsAre("BOW", "Back", "FLAT", "Far", "SPECK"));
  EXPECT_EQ(map.dropped.size(), 3);
  expect_apart(map.scene);
}

TEST(GeoJson, BoundsAreTheMapsEdges) {
  const std::string text = collection_of({point_of("Oslo", 10, 60)});
  const PlaceOptions::Bounds bounds{-30, 0, 50, 70};
  const Vec2 even =
      dot_of(place_text(text, {.projection = Projection::plate_carree, .bounds = bounds}), 0);
  EXPECT_NEAR(even.x, 320, 0.06);
  EXPECT_NEAR(even.y, 480.0 / 7, 0.06);
  // EPSG:3857 has 60 degrees at 8,399,737.89 m, and 70 at 11,068,715.66 m.
  EXPECT_NEAR(dot_of(place_text(text, {.bounds = bounds}), 0).y,
              480 * (1 - (8399737.89 / 11068715.66)), 0.06);
  const Vec2 flat = dot_of(
      place_text(collection_of({point_of("Mill", 500100, 4000300)}),
                 {.projection = Projection::flat, .bounds = {{500000, 4000000, 500640, 4000480}}}),
      0);
  EXPECT_EQ(flat, (Vec2{100, 180}));
}

TEST(GeoJson, WithNoBoundsTheDataIsFittedEvenAcrossTheAntimeridian) {
  const PlacedMap map =
      place_text(collection_of({point_of("Suva", 178.4, -18.1), point_of("Apia", -171.8, -13.8)}));
  EXPECT_EQ(map.projection, Projection::mercator);
  EXPECT_EQ(map.scene.labels.size(), 2);
  EXPECT_NEAR(dot_of(map, 0).x, 48, 1);
  EXPECT_NEAR(dot_of(map, 1).x, 592, 1);
  EXPECT_NEAR(dot_of(place_text(collection_of({point_of("Alone", 3, 4)})), 0).x, 320, 1);
  EXPECT_EQ(place_text(collection_of({point_of("Mill", 300, 400)})).projection, Projection::pixels);
}

TEST(GeoJson, AShapeAcrossTheAntimeridianIsTheSameHoweverItIsWritten) {
  const auto summary = [](const json& area, const json& line) {
    return summary_of(
        place_text(collection_of({feature_of("Fiji", "MultiPolygon", area),
                                  feature_of("Cable", "MultiLineString", line)}),
                   {.projection = Projection::plate_carree, .bounds = {{160, -30, -160, 0}}}));
  };
  const json running_on =
      summary({{{{170, -20}, {190, -20}, {190, -10}, {170, -10}}}}, {{{175, -25}, {185, -25}}});
  ASSERT_EQ(running_on.size(), 2);
  EXPECT_NEAR(running_on[0][1].get<double>(), 320, 10);
  EXPECT_EQ(
      summary({{{{170, -20}, {-170, -20}, {-170, -10}, {170, -10}}}}, {{{175, -25}, {-175, -25}}}),
      running_on);
  EXPECT_EQ(summary({{{{170, -20},
                       {180, -20},
                       {-180, -20},
                       {-170, -20},
                       {-170, -10},
                       {-180, -10},
                       {180, -10},
                       {170, -10}}}},
                    {{{175, -25}, {180, -25}, {-180, -25}, {-175, -25}}}),
            running_on);
  EXPECT_EQ(summary({{{{170, -20}, {180, -20}, {180, -10}, {170, -10}}},
                     {{{-180, -20}, {-170, -20}, {-170, -10}, {-180, -10}}}},
                    {{{175, -25}, {180, -25}}, {{-180, -25}, {-175, -25}}}),
            running_on);
}

TEST(GeoJson, ALongStepIsStraightUnlessACrossingIsGuessedAndWarnedOf) {
  std::string warnings;
  const auto name_on_map = [&](const json& feature, PlaceOptions::Bounds bounds) {
    warnings.clear();
    const PlacedMap map = place_text(collection_of(feature),
                                     {.projection = Projection::plate_carree,
                                      .bounds = bounds,
                                      .on_warning = [&](const auto& one) { warnings += one; }});
    if (map.scene.labels.empty()) return std::string("nowhere");
    return map.scene.labels[0].text;
  };
  const PlaceOptions::Bounds greenwich{-40, -30, 40, 30};
  const PlaceOptions::Bounds pacific{140, -30, -140, 30};
  EXPECT_EQ(
      name_on_map(area_of("Box", {{-140, -20}, {140, -20}, {140, 20}, {-140, 20}}), greenwich),
      "BOX");
  EXPECT_EQ(warnings, "");
  EXPECT_EQ(name_on_map(feature_of("Line", "LineString", {{-179.9, 0}, {179.9, 0}}), greenwich),
            "Line");
  EXPECT_EQ(warnings, "");
  const json route = feature_of("Route", "LineString", {{140, 10}, {-122, 20}});
  EXPECT_EQ(name_on_map(route, greenwich), "Route");
  EXPECT_EQ(name_on_map(route, pacific), "Route");
  EXPECT_THAT(warnings, HasSubstr("(\"Route\") steps from longitude 140 to -122"));
  const json track =
      feature_of("Track", "LineString", {{160, 0}, {179.9, 0}, {-179.9, 0}, {-160, 0}});
  EXPECT_EQ(name_on_map(track, greenwich), "nowhere");
  EXPECT_THAT(warnings, HasSubstr("taken to cross the antimeridian"));
}

TEST(GeoJson, OneMistypedPointAmongDegreesIsNamed) {
  const json paris = point_of("Paris", 2.35, 48.85);
  const json nantes = point_of("Nantes", -1.55, 47.22);
  for (const Vec2 at :
       {Vec2{4.83, 4576}, {4.83, 457.6}, {483, 45.76}, {483, 4576}, {4835700, 45.76}}) {
    const json lyon = point_of("Lyon", at.x, at.y);
    for (const json& features : {json{paris, lyon}, json{paris, lyon, nantes}})
      EXPECT_THAT(error_of([&] { place_text(collection_of(features)); }),
                  HasSubstr("features[1] (\"Lyon\")"));
  }
  EXPECT_THAT(
      error_of([&] {
        place_text(collection_of({point_of("Osaka", 135.5, 34.7), point_of("Tokyo", 35.7, 139.7)}));
      }),
      HasSubstr("features[1] (\"Tokyo\")"));
  std::string warnings;
  place_text(collection_of({paris, nantes, point_of("Lyon", 45.76, 4.83)}),
             {.on_warning = [&](const std::string& one) { warnings += one; }});
  EXPECT_THAT(warnings, AllOf(HasSubstr("Lyon"), HasSubstr("latitude may be first")));
  EXPECT_EQ(place_text(collection_of(
                           {point_of("A", 20, 20), point_of("B", 50, 50), point_of("C", 300, 200)}))
                .projection,
            Projection::pixels);
}

TEST(GeoJson, FeaturesMayBeOnLinesOfTheirOwn) {
  const std::string first = point_of("Oslo", 10, 60).dump();
  const std::string second = point_of("Bergen", 5, 60).dump();
  EXPECT_EQ(place_text(first + "\r\n\r\n" + second).placed.size(), 2);
  EXPECT_THAT(error_of([&] { place_text(first + "\n" + second + "\n{oops}\n"); }),
              HasSubstr(":3:"));
}

TEST(GeoJson, ARingRoundAPoleHoldsThePole) {
  for (const json& ring : {json{{0, -60}, {80, -61}, {150, -60}, {-150, -61}, {-80, -60}},
                           json{{-180, -60}, {0, -61}, {180, -60}, {180, -90}, {-180, -90}}}) {
    const PlacedMap map =
        place_text(collection_of({feature_of("Ice", "Polygon", json::array({ring}))}),
                   {.bounds = {{-180, -90, 180, 90}}});
    EXPECT_NEAR(map.scene.labels.at(0).y, 447, 12);
    EXPECT_NEAR(map.scene.labels[0].x, 320, 40);
  }
}

TEST(GeoJson, MistakesAreNamed) {
  const auto error = [](const std::string& text, const PlaceOptions& options = {}) {
    return error_of([&] { place_text(text, options); });
  };
  const std::string titled = collection_of({point_of({{"title", "Oslo"}, {"pop", 7}}, 10, 60)});
  EXPECT_THAT(error(titled),
              AllOf(HasSubstr("no feature has the property \"name\""), HasSubstr("pop, title")));
  EXPECT_EQ(place_text(titled, {.name_property = "title"}).scene.labels.at(0).text, "Oslo");
  const std::string metres = collection_of({point_of("Oslo", 1196000, 8380000)});
  EXPECT_THAT(error(metres), HasSubstr("projected coordinates"));
  EXPECT_THAT(error(metres, {.bounds = {{0, 50, 20, 70}}}), HasSubstr("projected coordinates"));
  EXPECT_THAT(error(collection_of({point_of("Sydney", -33.9, 151.2)}),
                    {.projection = Projection::mercator}),
              HasSubstr("longitude first"));
  EXPECT_THAT(error(collection_of({point_of("Oslo", 10, 60)}), {.bounds = {{0, 70, 20, 50}}}),
              HasSubstr("west, south, east, north"));
  EXPECT_THAT(error(R"({"type": "Topology"})"), HasSubstr("TopoJSON"));
  EXPECT_THAT(error(R"({"labels": []})"), HasSubstr("is not GeoJSON"));
  EXPECT_THAT(error(collection_of(json::array())), HasSubstr("nothing to place"));
  EXPECT_THAT(
      error(collection_of({point_of("A", 1, 2), feature_of("B", "Polygon", {{1, 2}, {3, 4}})})),
      AllOf(HasSubstr("features[1]"), HasSubstr("nested")));
  EXPECT_THAT(error(collection_of({feature_of("B", "Linestring", {{1, 2}})})),
              HasSubstr("did you mean \"LineString\""));
}

}  // namespace
}  // namespace isoglyph::test
