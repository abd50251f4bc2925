// A name must not seem to belong to something else. Each test judges by the pixels that are inked.

#include <gmock/gmock.h>

#include <random>

#include "support/geojson.hpp"
#include "support/maps.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

double share_where(const std::vector<Vec2>& ink, const std::function<bool(Vec2)>& test) {
  return static_cast<double>(std::ranges::count_if(ink, test)) / static_cast<double>(ink.size());
}

double length_of_leader(const Label& label) {
  return std::hypot(label.leader.front().x - label.leader.back().x,
                    label.leader.front().y - label.leader.back().y);
}

/// A land that fills the map left of `coast`, but for a hole of 30 x 30 pixels at 300, 240.
json land_round_a_hole(double coast) {
  return feature_of("Surrounding", "Polygon",
                    {coordinates_of({{0, 0}, {coast, 0}, {coast, 480}, {0, 480}}),
                     coordinates_of({{285, 225}, {315, 225}, {315, 255}, {285, 255}})});
}

TEST(TruePlacement, AnAreaTakesEachResortOnlyWhenTheOneBeforeFails) {
  const json both_names{{"name", "Rhode Island"}, {"abbrev", "R.I."}};
  const auto label_in = [](const json& features, const char* rules = "{}") {
    const PlacedMap map = place_features(features, {.rules = {.text = rules}});
    expect_apart(map.scene);
    EXPECT_THAT(map.faults, IsEmpty());
    return label_of(map, "Rhode Island");
  };
  EXPECT_EQ(label_in({square_of(both_names, 300, 240, 26)}).text, "RHODE\nISLAND");

  const Label abbreviated = label_in({square_of(both_names, 300, 240, 15)});
  EXPECT_EQ(abbreviated.text, "R.I.");
  EXPECT_LT(box_round(letters_ink(abbreviated)).right, 315);

  const json small = square_of("Rhode Island", 300, 240, 15);
  const Label at_sea = label_in({small, land_round_a_hole(315.5)});
  EXPECT_THAT(at_sea.leader, IsEmpty());
  EXPECT_EQ(share_where(letters_ink(at_sea), [](Vec2 p) { return p.x < 285; }), 0);
  EXPECT_LT(nearest(letters_ink(at_sea), {315, 240}), 8);

  const Label inland = label_in({small, land_round_a_hole(640)});
  ASSERT_EQ(inland.leader.size(), 2);
  EXPECT_LT(std::max(std::abs(inland.leader[1].x - 300), std::abs(inland.leader[1].y - 240)), 14);
  EXPECT_LT(nearest(letters_ink(inland), {inland.leader[0].x, inland.leader[0].y}), 9);
  EXPECT_LT(length_of_leader(inland), 3 * inland.style.size);

  for (const char* rules :
       {R"({"rules": [{"leader": false}]})", R"({"rules": [{"inside": true}]})"}) {
    const PlacedMap map =
        place_features({small, land_round_a_hole(640)}, {.rules = {.text = rules}});
    EXPECT_THAT(texts_of(map), ElementsAre("SURROUNDING"));
    EXPECT_EQ(map.dropped.at(0).cause, PlacedMap::Dropped::Cause::does_not_fit);
  }
}

TEST(TruePlacement, LeadersAreShortAndCrossNothing) {
  std::mt19937 random(3);
  json features = json::array({rectangle_of("Empire", 0, 0, 640, 480)});
  std::vector<Vec2> middles;
  for (int i = 0; i < 36; ++i) {
    middles.push_back({200.0 + (45 * (i % 6)) + static_cast<double>(random() % 20),
                       130.0 + (38 * std::floor(i / 6.0)) + static_cast<double>(random() % 20)});
    features.push_back(
        square_of("Duchy " + std::to_string(i), middles.back().x, middles.back().y, 4));
  }
  const PlacedMap map = place_features(features);
  // The ink of a leader counts as its label's.
  expect_apart(map.scene);
  EXPECT_GT(map.placed.size(), 30);
  for (const PlacedMap::Placed& placed : map.placed) {
    if (placed.name == "Empire") continue;
    const Label& label = map.scene.labels[placed.label];
    ASSERT_EQ(label.leader.size(), 2) << placed.name;
    EXPECT_LE(length_of_leader(label), 7.1 * label.style.size);
    const Vec2 middle = middles.at(std::stoul(placed.name.substr(6)));
    EXPECT_LT(length(Vec2{label.leader[1].x, label.leader[1].y} - middle), 5.7) << placed.name;
  }
}

TEST(TruePlacement, AnAreasNameMovesBeforeAGreatTownIsLost) {
  const json montana = rectangle_of("Montana", 20, 20, 280, 180);
  const double alone = label_of(place_features({montana}), "Montana").y;
  const PlacedMap map = place_features(
      {montana, point_of({{"name", "Helena"}, {"rank", 1}}, 110, 100)}, {.dots = true});
  EXPECT_THAT(texts_of(map), UnorderedElementsAre("MONTANA", "Helena"));
  EXPECT_NEAR(label_of(map, "Montana").y, alone, 25);
  expect_apart(map.scene);
}

TEST(TruePlacement, CitiesOfAMillionAreNamedEvenInACrowd) {
  json features = json::array({rectangle_of("Land", 0, 0, 640, 480)});
  for (int i = 0; i < 7; ++i)
    features.push_back(
        point_of({{"name", "Megalopolis " + std::to_string(i)}, {"population", 2e6 - i}},
                 300 + (9 * (i % 3)), 230 + (9 * std::floor(i / 3.0))));
  const PlacedMap map = place_features(features, {.dots = true});
  EXPECT_THAT(map.dropped, IsEmpty());
  EXPECT_TRUE(std::ranges::any_of(map.scene.labels, [](auto& one) { return !one.leader.empty(); }));
  expect_apart(map.scene);
}

TEST(TruePlacement, ATownsNameKeepsToItsSideOfABorderAndOfACoast) {
  // The border at x = 320 and the coast at y = 400 pass through a crowd.
  json features{rectangle_of("West", 0, 0, 320, 400), rectangle_of("East", 320, 0, 640, 400)};
  std::mt19937 random(1);
  std::map<std::string, Vec2> towns;
  for (int i = 0; i < 120; ++i) {
    const auto along = static_cast<double>(random() % 380);
    const auto across = static_cast<double>(random() % 50);
    const Vec2 at = i % 2 == 0 ? Vec2{295.5 + across, 10 + along} : Vec2{1.6 * along, 399 - across};
    towns["Town " + std::to_string(i)] = at;
    features.push_back(point_of({{"name", "Town " + std::to_string(i)}, {"rank", i}}, at.x, at.y));
  }
  const PlacedMap map = place_features(features, {.dots = true});
  EXPECT_GT(map.placed.size(), 55);
  int cut = 0;
  for (const PlacedMap::Placed& placed : map.placed) {
    if (!towns.contains(placed.name)) continue;
    const std::vector<Vec2> ink = letters_ink(map.scene.labels[placed.label]);
    const bool is_west = towns[placed.name].x < 320;
    EXPECT_LT(share_where(ink, [&](Vec2 p) { return p.y < 400 && (p.x < 320) != is_west; }), 0.5)
        << placed.name;
    if (std::abs(share_where(ink, [](Vec2 p) { return p.y < 400; }) - 0.5) < 0.25) ++cut;
  }
  EXPECT_LE(cut, 1);
}

TEST(TruePlacement, ARangeIsNamedAlongItselfEvenIfItIsThinOrInPieces) {
  const json range{{"name", "Dinaric Alps"}, {"kind", "range"}};
  json pieces = json::array();
  for (const double t : {0.0, 70.0, 110.0, 200.0})
    pieces.push_back(json::array({coordinates_of(
        {{200 + t, 100 + t}, {212 + t, 100 + t}, {212 + t, 112 + t}, {200 + t, 112 + t}})}));
  for (const json& feature : {area_of(range, {{200, 100}, {206, 100}, {412, 312}, {406, 312}}),
                              feature_of(range, "MultiPolygon", pieces)}) {
    const PlacedMap map = place_features({feature});
    const std::vector<Vec2> ink = letters_ink(label_of(map, "Dinaric Alps"));
    EXPECT_EQ(share_where(ink, [](Vec2 p) { return std::abs(p.x - p.y - 101) > 20; }), 0);
    EXPECT_GT(box_round(ink).width(), 80);
    EXPECT_THAT(map.faults, IsEmpty());
  }
}

TEST(TruePlacement, AnArchipelagoIsNamedOnceAcrossItsIslands) {
  json parts = json::array();
  json features = json::array();
  for (int i = 0; i < 6; ++i) {
    features.push_back(square_of("Islands", 120 + (80 * i), 240 + (14 * (i % 2)), 28 - i));
    parts.push_back(features.back()["geometry"]["coordinates"]);
  }
  for (const json& data : {features, json::array({feature_of("Islands", "MultiPolygon", parts)})}) {
    const PlacedMap map = place_features(data);
    ASSERT_THAT(texts_of(map), ElementsAre("ISLANDS"));
    const Bounds<Design> box = box_round(letters_ink(map.scene.labels[0]));
    EXPECT_GT(box.width(), 200);
    EXPECT_NEAR((box.left + box.right) / 2, 320, 40);
  }
}

TEST(TruePlacement, LandsThatOnlyShareANameEachKeepTheirs) {
  json kent = rectangle_of("Kent", 20, 320, 300, 460);
  json other_kent = rectangle_of("Kent", 300, 320, 580, 460);
  kent["id"] = 10001;
  other_kent["id"] = 24029;
  const PlacedMap map = place_features(
      {rectangle_of("Lincoln", 20, 20, 140, 300), rectangle_of("Between", 140, 20, 220, 300),
       rectangle_of("Lincoln", 220, 20, 340, 300), rectangle_of("Further", 340, 20, 420, 300),
       rectangle_of("Lincoln", 420, 20, 540, 300), kent, other_kent});
  EXPECT_THAT(texts_of(map), UnorderedElementsAre("LINCOLN", "LINCOLN", "LINCOLN", "BETWEEN",
                                                  "FURTHER", "KENT", "KENT"));
}

TEST(TruePlacement, ANameThatIsNearerToAnotherLandHasALeader) {
  // Its shore is at the end of an inlet, which is just wide enough for the name.
  const PlacedMap map = place_features(
      {square_of("Connecticut", 100, 240, 10), rectangle_of("North", 0, 0, 400, 228),
       rectangle_of("West", 0, 228, 90, 252), rectangle_of("South", 0, 252, 400, 480)});
  EXPECT_EQ(label_of(map, "Connecticut").leader.size(), 2);
}

TEST(TruePlacement, APointsNameKeepsOutOfTheStreet) {
  const PlacedMap map =
      place_features({feature_of({{"highway", "primary"}}, "LineString", {{0, 192}, {640, 192}}),
                      point_of("Cafe Esplanad", 300, 201)});
  EXPECT_GT(box_round(letters_ink(label_of(map, "Cafe Esplanad"))).bottom, 197);
}

TEST(TruePlacement, ASpacedNameHasNoLooseStopAndKeepsAwayFromAnother) {
  EXPECT_EQ(
      place_features({rectangle_of("Balkan Pen.", 20, 200, 620, 280)}).scene.labels.at(0).text,
      "BALKAN PEN");
  EXPECT_EQ(
      place_features({rectangle_of("Balkan Pen.", 20, 200, 110, 220)}).scene.labels.at(0).text,
      "BALKAN PEN.");

  // Each alone would be centred on the same line.
  const PlacedMap map =
      place_features({rectangle_of("Switzerland", 20, 180, 420, 300),
                      rectangle_of({{"name", "Alps"}, {"kind", "range"}}, 250, 180, 560, 300)});
  const std::vector<Vec2> land = letters_ink(label_of(map, "Switzerland"));
  for (const Vec2 p : letters_ink(label_of(map, "Alps"))) ASSERT_GT(nearest(land, p), 14);
}

TEST(TruePlacement, CapitalsFollowTheNamesLanguage) {
  const PlacedMap map =
      place_features({square_of("Diyarbakır", 110, 110, 100), square_of("Κρήτη", 320, 110, 100),
                      square_of("საქართველო", 530, 110, 100),
                      square_of({{"name", "Mersin"}, {"lang", "tr"}}, 110, 350, 100),
                      square_of("Milano", 320, 350, 100)},
                     {.rules = {.text = R"({"rules": [{"language": "lang"}]})"}});
  EXPECT_THAT(texts_of(map),
              UnorderedElementsAre("DİYARBAKIR", "ΚΡΗΤΗ", "საქართველო", "MERSİN", "MILANO"));
  EXPECT_EQ(label_of(map, "Mersin").style.language, "tr");
}

TEST(TruePlacement, EastAsianNamesStandUprightInColumnsWhereTheFeatureIsSteep) {
  const PlacedMap map = place_features(
      {rectangle_of("奈良県", 40, 40, 90, 440), rectangle_of("三重県", 120, 40, 440, 100),
       area_of("滋賀県", {{480, 40}, {540, 40}, {620, 440}, {560, 440}}),
       feature_of("信濃川", "LineString", {{200, 440}, {230, 150}}),
       feature_of({{"name", "御堂筋"}, {"highway", "primary"}}, "LineString",
                  {{300, 150}, {290, 440}}),
       feature_of("利根川", "LineString", {{330, 300}, {470, 320}})});
  ASSERT_EQ(map.placed.size(), 6);
  expect_apart(map.scene);
  Typesetter typesetter;
  for (const PlacedMap::Placed& placed : map.placed) {
    const Label& label = map.scene.labels[placed.label];
    const Layout& layout = typesetter.lay_out(label);
    for (const Layout::Glyph& glyph : layout.glyphs)
      EXPECT_LT(std::abs(glyph.angle + (label.path ? 0 : label.rotation)), 15) << placed.name;
    const bool is_steep = placed.name != "三重県" && placed.name != "利根川";
    // A layout has y up, so a column's first letter has the greatest y.
    EXPECT_EQ(layout.glyphs.front().y - layout.glyphs.back().y > 1.5, is_steep) << placed.name;
  }
  const Bounds<Design> column = box_round(letters_ink(label_of(map, "奈良県")));
  EXPECT_NEAR((column.left + column.right) / 2, 65, 3);
  const auto off_line = [](Vec2 p, Vec2 from, Vec2 to) { return cross(unit(to - from), p - from); };
  for (const Vec2 p : letters_ink(label_of(map, "御堂筋")))
    EXPECT_LT(std::abs(off_line(p, {300, 150}, {290, 440})), 6.5);
  for (const Vec2 p : letters_ink(label_of(map, "信濃川")))
    EXPECT_NEAR(std::abs(off_line(p, {200, 440}, {230, 150})), 9, 7.5);
}

TEST(TruePlacement, TheReportCountsTheFaultsOfLabelsThatWereMovedByHand) {
  const Workspace folder;
  folder.write(
      "m.geojson",
      collection_of({rectangle_of("West", 0, 0, 200, 200), rectangle_of("East", 200, 0, 400, 200),
                     rectangle_of({{"name", "Alps"}, {"kind", "range"}}, 20, 130, 180, 190),
                     point_of("Basel", 195, 30), point_of("Nice", 300, 195),
                     point_of({{"name", "Milan"}, {"population", 2e6}}, 300, 30)}));
  const std::string command = "place m.geojson --width 400 --height 300 -o s.json --report";
  EXPECT_THAT(folder.run(command).out, testing::Not(HasSubstr("fault\t")));
  json scene = json::parse(folder.read("s.json"));
  json labels = json::array();
  const std::map<std::string, json> positions{
      {"WEST", {300, 70}}, {"ALPS", {300, 160}}, {"Basel", {230, 30}}, {"Nice", {305, 204}}};
  for (json& label : scene["labels"]) {
    if (label["text"] == "Milan")
      scene["place"]["omit"] = nlohmann::json::array({label["feature"]});
    if (!positions.contains(label["text"])) continue;
    label["position"] = positions.at(label["text"]);
    labels.push_back(label);
  }
  scene["labels"] = labels;
  folder.write("s.json", scene.dump());
  const std::string report = folder.run(command).out;
  for (const char* line :
       {"fault\tland named in a neighbour\tm/West@", "fault\tterrain named off itself\tm/Alps@",
        "fault\ttown named abroad\tm/Basel@", "fault\ttown named across a coast\tm/Nice@",
        "fault\tcity of over a million left out\tm/Milan@", "total\ttown named abroad\t1"})
    EXPECT_THAT(report, HasSubstr(line));

  const std::string rendered = folder.run("render s.json --report").out;
  EXPECT_THAT(rendered, HasSubstr("\"Basel\"  town named abroad\n"));
  EXPECT_THAT(rendered, HasSubstr("; town named abroad: 1; town named across a coast: 1;"));
  // A label is still its feature's when the feature has moved a little.
  json data = json::parse(folder.read("m.geojson"));
  data["features"][3]["geometry"]["coordinates"][1] = 31;
  folder.write("m.geojson", data.dump());
  EXPECT_THAT(folder.run("render s.json --report").out, HasSubstr("town named abroad: 1;"));
  std::filesystem::remove(folder.path("m.geojson"));
  EXPECT_THAT(folder.run("render s.json --report").err, HasSubstr("are not checked"));
}

}  // namespace
}  // namespace isoglyph::test
