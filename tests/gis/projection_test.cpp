// Maps in any CRS, and at a size for print.

#include "gis_fixture.hpp"
#include "place/fitted_projections.hpp"
#include "place/map_data.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using GisProjection = GisTest;

placing::MapData projected_map(const json& features, const std::string& crs,
                               PlaceOptions::Bounds bounds = {-180, -90, 180, 90}) {
  return placing::load_map(
      {.data = {{.text = collection_of(features)}}, .width = 800, .bounds = bounds, .crs = crs},
      Host());
}

double size_of_all(std::span<const placing::Area> areas) {
  double size = 0;
  for (const placing::Area& area : areas) size += placing::size_of(area);
  return size;
}

TEST_F(GisProjection, PointsAreWhereGdalPutsThem) {
  for (const char* crs : {"EPSG:3035", "epsg:27700", "EPSG:2056", "EPSG:27572", "ESRI:54009",
                          "'+proj=tmerc +lon_0=9 +ellps=GRS80 +units=us-ft'"}) {
    SCOPED_TRACE(crs);
    place(fmt::format("towns.geojson --projection {} --bounds 5,45,16,57 --width 500", crs));
    expect_dot_at(pixel_of(kZurich));
    expect_dot_at(pixel_of(kMalmo));
  }
}

TEST_F(GisProjection, TheMapHoldsItsBoundsAndIsNotStretched) {
  place("towns.geojson --projection EPSG:3035 --bounds -10,35,40,65 --width 600 --height 200");
  const json extent = scene()["georeference"]["extent"];
  const auto side = [&](std::size_t i) { return extent[i].get<double>(); };
  EXPECT_NEAR((side(2) - side(0)) / (side(3) - side(1)), 3, 1e-4);
  // The bottom edge sags most on the central meridian, and the top is highest in a corner.
  EXPECT_NEAR(pixel_of({10, 35}).y, 200, 0.1);
  EXPECT_NEAR(pixel_of({40, 65}).y, 0, 0.1);
  place(
      "towns.geojson --projection EPSG:3035 --extent 4000000,2500000,5000000,4000000 --width 200");
  EXPECT_EQ(scene()["georeference"]["extent"], json({4000000, 2500000, 5000000, 4000000}));
  EXPECT_THAT(refusal("place -o s.json --bounds 4000000,2500000,5000000,4000000"),
              HasSubstr("--extent"));
}

TEST_F(GisProjection, AFittedProjectionStaysAsItWasFitted) {
  place("towns.geojson --projection albers --bounds 0,42,20,60 --width 400");
  const std::string first = read("s.json");
  EXPECT_EQ(scene()["place"]["projection"],
            "+proj=aea +lat_1=45 +lat_2=57 +lat_0=51 +lon_0=10 +datum=WGS84");
  run("place -o s.json");
  EXPECT_EQ(read("s.json"), first);

  json pinned = scene();
  pinned["labels"][0]["pinned"] = true;
  write("s.json", pinned.dump());
  EXPECT_THAT(run("place towns.geojson --projection albers -o s.json").err,
              Not(HasSubstr("warning")));
  EXPECT_EQ(scene()["georeference"], pinned["georeference"]);
  EXPECT_THAT(run("place -o s.json --projection robinson").err, HasSubstr("the map has moved"));
}

TEST_F(GisProjection, EveryFittedNameDrawsTheData) {
  for (const std::string_view name : placing::fitted_projection_names()) {
    const PlacedMap map = place_labels(
        {}, {.data = {{path("towns.geojson")}}, .width = 300, .crs = std::string(name)});
    EXPECT_EQ(map.placed.size(), 2) << name;
  }
  EXPECT_THAT(refusal("place towns.geojson -o s.json --projection alber"),
              HasSubstr("did you mean \"albers\""));
  EXPECT_THAT(refusal("place towns.geojson -o s.json --projection EPSG:99999"),
              HasSubstr("PROJ knows no CRS"));
}

TEST(GisShapes, AStraightLineBecomesItsTrueCurve) {
  // Seen from the pole, a parallel is a circle.
  const placing::MapData map = projected_map(
      feature_of("Sixty", "LineString", {{-80, 60}, {80, 60}}), "EPSG:3995", {-180, 60, 180, 90});
  const placing::Polyline& line = map.objects.at(0).lines.at(0);
  double whole = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    EXPECT_NEAR(length(((line[i] + line[i - 1]) * 0.5) - Vec2{400, 400}), 400, 0.15);
    whole += length(line[i] - line[i - 1]);
  }
  EXPECT_NEAR(whole, 400 * 160 * std::numbers::pi / 180, 1);
}

TEST(GisShapes, KeepTheirShareOfAnEqualAreaWorldWhereverItIsCut) {
  const auto band = [](double degrees, double south, double north) {
    const auto height = [](double y) { return std::sin(y * std::numbers::pi / 180) / 2; };
    return degrees / 360 * (height(north) - height(south));
  };
  const json shapes{area_of("Cap", {{-180, -60}, {-180, -90}, {180, -90}, {180, -60}, {0, -60}}),
                    area_of("Cut", {{-50, 10}, {-10, 10}, {-10, 50}, {-50, 50}}),
                    area_of("Pacific", {{170, -20}, {-170, -20}, {-170, 0}, {170, 0}})};
  const std::map<std::string, double> shares{
      {"Cap", band(360, -90, -60)}, {"Cut", band(40, 10, 50)}, {"Pacific", band(20, -20, 0)}};
  // The last two have a shape at the point opposite their centre.
  for (const std::string method :
       {"eqearth +lon_0=150", "moll", "igh", "aea +lat_1=20 +lat_2=60 +lon_0=-210",
        "laea +lat_0=-90", "laea +lat_0=90", "laea +lat_0=-30 +lon_0=150"}) {
    const placing::MapData map = projected_map(shapes, "+R=6371000 +proj=" + method);
    ASSERT_EQ(map.objects.size(), 3) << method;
    for (const placing::MapObject& object : map.objects)
      EXPECT_NEAR(size_of_all(object.areas) / size_of_all(map.view.world), shares.at(object.name),
                  0.001)
          << method << ' ' << object.name;
  }
}

TEST(GisShapes, KeepTheirAreaWhenTheyComeFromAPolarCrs) {
  // The antimeridian runs down from the origin. One square has a side on it, and one holds the
  // pole.
  const json squares{area_of("Beside", {{0, -2e6}, {1e6, -2e6}, {1e6, -3e6}, {0, -3e6}}),
                     area_of("Other", {{0, -2e6}, {-1e6, -2e6}, {-1e6, -3e6}, {0, -3e6}}),
                     area_of("Pole", {{-5e5, -5e5}, {5e5, -5e5}, {5e5, 5e5}, {-5e5, 5e5}})};
  const placing::MapData map = placing::load_map({.data = {{.text = collection_of(squares)}},
                                                  .width = 2000,
                                                  .bounds = {{-180, -90, 180, 90}},
                                                  .crs = "equal-earth",
                                                  .data_crs = "EPSG:6932"},
                                                 Host());
  constexpr double kEarthSquareKilometres = 510.066e6;
  ASSERT_EQ(map.objects.size(), 3);
  for (const placing::MapObject& object : map.objects)
    EXPECT_NEAR(size_of_all(object.areas) / size_of_all(map.view.world) * kEarthSquareKilometres,
                1e6, 1e4)
        << object.name;
}

TEST(GisShapes, TheViewHasTheAntimeridianUnlessThatIsItsEdge) {
  const json town = point_of("Suva", 178.4, -18.1);
  EXPECT_TRUE(projected_map(town, "+proj=moll").view.antimeridian.empty());
  const placing::View view = projected_map(town, "+proj=moll +lon_0=180").view;
  ASSERT_FALSE(view.antimeridian.empty());
  for (const Vec2 point : view.antimeridian[0]) EXPECT_NEAR(point.x, 400, 0.01);
}

TEST(GisShapes, TheFarSideOfTheGlobeIsLeftOut) {
  const placing::MapData map = projected_map(
      {point_of("Far", 170, 0), area_of("Half", {{0, -90}, {150, -90}, {150, 90}, {0, 90}}),
       feature_of("Equator", "LineString", {{-180, 0}, {180, 0}})},
      "+proj=ortho +R=6371000");
  ASSERT_EQ(map.dropped.size(), 1);
  EXPECT_EQ(map.dropped[0].name, "Far");
  const double disc = std::numbers::pi * 400 * 400;
  EXPECT_NEAR(size_of_all(map.view.world), disc, disc / 500);
  for (const placing::MapObject& object : map.objects) {
    if (object.name == "Half") {
      EXPECT_NEAR(size_of_all(object.areas), disc / 2, disc / 500);
    } else {
      EXPECT_NEAR(placing::bounds_of(object.lines.at(0)).width(), 800, 1);
    }
  }
  EXPECT_TRUE(
      projected_map(point_of("Near", 9, 50), "EPSG:3035", {0, 40, 20, 60}).view.world.empty());
}

TEST_F(GisProjection, BoundsThatItCannotShowWholeAreReported) {
  EXPECT_THAT(place("towns.geojson --projection EPSG:3857 --bounds 160,-50,-170,-10 --width 200"),
              HasSubstr("cuts the world"));
  EXPECT_THAT(refusal("place -o s.json --projection EPSG:32632 --bounds 160,-50,170,-10"),
              HasSubstr("outside all that EPSG:32632 can show"));
}

TEST_F(GisProjection, DataMayTouchTheEdgeOfItsOwnWorld) {
  write("edge.geojson", collection_of(area_of("Edge", {{150, -85}, {180, -84.352}, {180, -60}})));
  tool("ogr2ogr -t_srs ESRI:54030 edge.gpkg edge.geojson");
  place("edge.gpkg --projection plate-carree --bounds 140,-90,190,-55 --width 400");
  EXPECT_THAT(features(), ElementsAre("edge/Edge"));
  write("off.csv", "name,x,y\nOff,99000000,0\n");
  EXPECT_THAT(refusal("place off.csv --data-crs ESRI:54030 --projection mercator -o s.json"),
              HasSubstr("nowhere on Earth"));
}

TEST_F(GisProjection, LongLinesCannotFillTheMemory) {
  json zigzag = json::array();
  for (int i = 0; i < 40'000; ++i) zigzag.push_back({i % 2 == 0 ? -80 : 80, i % 7});
  write("long.geojson", collection_of(feature_of("Long", "LineString", zigzag)));
  EXPECT_THAT(refusal("place long.geojson --projection ESRI:54008 -o s.json"),
              HasSubstr("limit of 4000000 added points"));
}

TEST_F(GisProjection, APageIsFilledByWideningTheBounds) {
  const std::string map = "towns.geojson --projection plate-carree --bounds 0,45,30,60 ";
  EXPECT_THAT(place(map + "--paper A6 --dpi 48"), Not(HasSubstr("warning")));
  EXPECT_EQ(scene()["width"], 559);
  EXPECT_EQ(scene()["height"], 397);
  expect_dot_at({13 * 559.0 / 30, 198.5 - (3.1 * 559 / 30)});
  run("place -o s.json");
  EXPECT_EQ(read_png("s.plain.png").view().width, 280);
  place(map + "--paper A6-portrait");
  EXPECT_EQ(scene()["width"], 397);
  place(map + "--width 50.8mm --height 72pt");
  EXPECT_THAT((std::array{scene()["width"], scene()["height"]}), ElementsAre(192, 96));
  EXPECT_THAT(refusal("place -o s.json --dpi 90000"), HasSubstr("over the limit"));
}

}  // namespace
}  // namespace isoglyph::test
