// Streets, icons and shields, and the rules that steer where a name goes.

#include <gmock/gmock.h>

#include "place/map_objects.hpp"
#include "place/properties.hpp"
#include "support/errors.hpp"
#include "support/geojson.hpp"
#include "support/maps.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

constexpr const char* kSquareIcon =
    R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M0 0H10V10H0z"/></svg>)";

PlacedMap place_by_rule(const json& features, const std::string& rule) {
  return place_features(features, {.rules = {.text = R"({"rules": [{)" + rule + "}]}"}});
}

Bounds<Design> box_by_rule(const json& feature, const std::string& rule) {
  return box_round(letters_ink(place_by_rule(json::array({feature}), rule).scene.labels.at(0)));
}

TEST(PlaceRules, AStreetsNameSitsOnItsCentrelineAndFitsItsWidth) {
  const json street = feature_of({{"name", "Bulevardi"}, {"highway", "residential"}, {"w", "9"}},
                                 "LineString", {{100, 200}, {400, 200}});
  const Bounds<Design> usual = box_by_rule(street, "");
  EXPECT_NEAR((usual.bottom + usual.top) / 2, 200, 1);
  const Bounds<Design> narrow = box_by_rule(street, R"("width": "w")");
  EXPECT_NEAR((narrow.bottom + narrow.top) / 2, 200, 1);
  EXPECT_LT(narrow.width(), 0.85 * usual.width());
  // A road's name stands clear of the road, however wide that is.
  EXPECT_NEAR(box_by_rule(street, R"("kind": "road", "width": "6mm")").top, 200 - 11.3 - 3, 2);

  const Workspace folder;
  folder.write("s.geojson", collection_of(street));
  folder.write("r.json", R"({"rules": [{"width": 30}]})");
  folder.run("place s.geojson --rules r.json --width 640 --height 480 -o s.json");
  const Bitmap picture = render(load_scene(folder.path("s.json")));
  EXPECT_EQ(pixel_at(picture, 110, 213), (Pixel{255, 255, 255, 255}));
  EXPECT_LT(pixel_at(picture, 110, 218)[2], 240);
}

TEST(PlaceRules, AStreetThatIsNearlyVerticalIsNamedUpwardsWhicheverWayItLeans) {
  for (const double lean : {-12.0, 0.0, 12.0}) {
    const Workspace folder;
    folder.write("s.geojson",
                 collection_of(feature_of({{"name", "Unioninkatu"}, {"highway", "primary"}},
                                          "LineString", {{300, 40}, {300 + lean, 440}})));
    folder.run("place s.geojson --width 640 --height 480 -o s.json");
    Typesetter typesetter;
    EXPECT_NEAR(typesetter.lay_out(load_scene(folder.path("s.json")).labels.at(0)).glyphs[0].angle,
                -90, 3);
  }
}

TEST(PlaceRules, StylesForRoadsAndTerrainHoldForStreetsAndParks) {
  const PlacedMap map = place_features(
      {feature_of({{"name", "Bulevardi"}, {"highway", "residential"}}, "LineString",
                  {{100, 400}, {400, 400}}),
       square_of({{"name", "Green"}, {"kind", "park"}}, 200, 200, 100)},
      {.rules = {.text = R"({"styles": {"road": {"fill": "red"}, "terrain": {"fill": "blue"}}})"}});
  EXPECT_EQ(label_of(map, "Bulevardi").style.fill.color.red, 1);
  EXPECT_EQ(label_of(map, "Green").style.fill.color.blue, 1);
}

TEST(PlaceRules, AShortStreetTakesASmallerOrShorterName) {
  const auto street = [](double length) {
    return json::array({feature_of(
        {{"name", "Aleksanterinkatu"}, {"short_name", "Aleksi"}, {"highway", "residential"}},
        "LineString", {{100, 200}, {100 + length, 200}})});
  };
  const Label whole = place_features(street(200)).scene.labels.at(0);
  const Label smaller = place_features(street(75)).scene.labels.at(0);
  EXPECT_EQ(smaller.text, whole.text);
  EXPECT_LT(smaller.style.size, whole.style.size);
  EXPECT_THAT(texts_of(place_features(street(40))), ElementsAre("Aleksi"));
}

TEST(PlaceRules, LevelOffsetAndSpacing) {
  const json slope = area_of("Slope", {{100, 60}, {180, 60}, {540, 420}, {460, 420}});
  EXPECT_GT(box_by_rule(slope, "").height(), 100);
  EXPECT_LT(box_by_rule(slope, R"("level": true)").height(), 20);
  const json river = feature_of("River", "LineString", {{100, 60}, {400, 420}});
  EXPECT_GT(box_by_rule(river, "").height(), 20);
  for (const Vec2 p : letters_ink(place_by_rule({river}, R"("level": true)").scene.labels.at(0)))
    EXPECT_NEAR(std::abs(cross(unit({300, 360}), p - Vec2{100, 60})), 17, 15.5);
  EXPECT_LT(box_by_rule(river, R"("level": true)").height(), 11);

  const json wide = rectangle_of("Wide", 20, 200, 620, 280);
  EXPECT_GT(place_by_rule({wide}, "").scene.labels.at(0).style.spacing, 2);
  EXPECT_EQ(place_by_rule({wide}, R"("maxSpacing": 0.3)").scene.labels.at(0).style.spacing, 0.3);
  EXPECT_EQ(place_by_rule({wide}, R"("maxSpacing": 0)").scene.labels.at(0).style.spacing, 0);

  const json town = point_of("Oslo", 300, 200);
  const auto gap = [&](const char* rule) {
    return nearest(letters_ink(place_by_rule({town}, rule).scene.labels.at(0)), {300, 200});
  };
  EXPECT_NEAR(gap(R"("offset": 12)") - gap(""), 12, 1.5);
  const Bounds<Design> shifted = box_by_rule(town, R"("offset": [-40, "15pt"])");
  EXPECT_NEAR((shifted.left + shifted.right) / 2, 260, 1);
  EXPECT_NEAR((shifted.bottom + shifted.top) / 2, 220, 1);
  EXPECT_NEAR(box_by_rule(wide, R"("offset": [0, 9])").top - box_by_rule(wide, "").top, 9, 0.1);
  EXPECT_THAT(error_of([&] { gap(R"("offset": [1, 2, 3])"); }), HasSubstr("a pair as in"));
}

class PlaceIcons : public testing::Test, protected Workspace {
 protected:
  PlaceIcons() {
    std::filesystem::create_directory(path("look"));
    write("look/icon.svg", kSquareIcon);
  }
  Scene place(const json& features, const std::string& rules) {
    write("m.geojson", collection_of(features));
    write("look/rules.json", R"({"rules": [)" + rules + "]}");
    const Outcome outcome =
        run("place m.geojson --rules look/rules.json --width 640 --height 480 -o s.json");
    EXPECT_THAT(outcome.err, testing::Not(HasSubstr("warning")));
    return load_scene(path("s.json"));
  }
};

TEST_F(PlaceIcons, APointsIconIsCentredOnItAndKeptClearOf) {
  const Scene scene = place({point_of("Museum", 100, 100), point_of(json::object(), 300, 100)},
                            R"({"icon": "icon.svg", "symbolRadius": 10})");
  ASSERT_EQ(scene.labels.size(), 3);
  expect_apart(scene);
  const Bounds<Design> icon = box_round(letters_ink(scene.labels[0]));
  EXPECT_NEAR(icon.left, 90.5, 1);
  EXPECT_NEAR(icon.top, 109.5, 1);
  EXPECT_NEAR(nearest(letters_ink(scene.labels[1]), {100, 100}), 16, 4);
  EXPECT_LT(nearest(letters_ink(scene.labels[2]), {300, 100}), 1);
  EXPECT_THAT(read("s.json"), HasSubstr(R"("icon": "look/icon.svg")"));
  EXPECT_THAT(read("s.json"), testing::Not(HasSubstr("\"dots\": [")));

  json crowd = crowded_features(8, 300);
  crowd.erase(crowd.begin() + 300, crowd.end());
  const Scene crowded = place(crowd, R"({"icon": "icon.svg"})");
  EXPECT_GT(crowded.labels.size(), 200);
  expect_apart(crowded);
}

TEST(PlaceShields, ARoadGetsOnlyItsFirstSixteenNumbers) {
  std::string numbers;
  for (int i = 1; i <= 5000; ++i) numbers += fmt::format("{};;", i);
  const std::vector<std::string> kept = placing::shield_numbers_of({{{"ref", numbers}}}, {{"ref"}});
  ASSERT_EQ(kept.size(), 16U);
  EXPECT_EQ(kept.back(), "16");
}

TEST_F(PlaceIcons, ARoadsNumbersRepeatOnLevelShields) {
  const json road =
      feature_of({{"name", "Coast Road"}, {"ref", "E12; 45"}, {"highway", "motorway"}},
                 "LineString", {{20, 20}, {620, 460}});
  const Scene plain =
      place({road}, R"({"shield": {"name": "ref", "color": "#008000"}, "repeat": 300})");
  expect_apart(plain);
  std::multiset<std::string> texts;
  for (const Label& label : plain.labels) {
    texts.insert(label.text);
    if (label.text == "Coast Road") continue;
    const Bounds<Design> box = box_round(letters_ink(label));
    const Vec2 middle{(box.left + box.right) / 2, (box.bottom + box.top) / 2};
    EXPECT_LT(std::abs(cross(unit({600, 440}), middle - Vec2{20, 20})), 1.5);
    EXPECT_LT(box.height(), 16);
    EXPECT_EQ(pixel_at(render(plain), static_cast<int>(box.left) + 1, static_cast<int>(middle.y)),
              (Pixel{0, 128, 0, 255}));
  }
  EXPECT_EQ(texts.count("\u00A0E12\u00A0"), 2);
  EXPECT_EQ(texts.count("\u00A045\u00A0"), 2);
  EXPECT_GT(texts.count("Coast Road"), 0);

  const std::string drawn =
      R"({"name": null, "shield": {"name": "ref", "icon": "icon.svg"}, "repeat": 0})";
  const auto expect_numbers_on_plates = [](const Scene& scene) {
    ASSERT_EQ(scene.labels.size(), 4);
    for (std::size_t i = 0; i < 4; i += 2) {
      const Bounds<Design> plate = box_round(letters_ink(scene.labels[i]));
      const Bounds<Design> number = box_round(letters_ink(scene.labels[i + 1]));
      EXPECT_GT(number.left - plate.left, 2);
      EXPECT_NEAR(number.left - plate.left, plate.right - number.right, 1.5);
      EXPECT_NEAR(number.bottom - plate.bottom, plate.top - number.top, 1.5);
    }
  };
  expect_numbers_on_plates(place({road}, drawn));
  // A number that is pinned keeps its plate under it.
  json scene = json::parse(read("s.json"));
  scene["labels"][1]["pinned"] = true;
  write("s.json", scene.dump());
  expect_numbers_on_plates(place({road}, drawn));
  EXPECT_THAT(run("render s.json --report").out, HasSubstr("0 colliding"));
  EXPECT_THAT(run("place -o s.json").err, HasSubstr("2 kept"));
  scene = json::parse(read("s.json"));
  scene["labels"][0]["pinned"] = false;
  write("s.json", scene.dump());
  EXPECT_THAT(run("place -o s.json").err, testing::Not(HasSubstr("kept")));
}

TEST(PlaceRules, NumbersAreReadAsTablesWriteThem) {
  const auto count = [](const char* text) { return placing::count_in({{"n", text}}, "n"); };
  for (const char* text : {"545000", "545,000", "545 000", "545\u00A0000", "545\u202F000",
                           "545.000", "545'000", "5,45,000", " 545,000.0 ", "545.000,0", "5.45e5"})
    EXPECT_EQ(count(text), 545000) << text;
  EXPECT_EQ(count("1.234.567"), 1234567);
  EXPECT_EQ(count("1,5"), 1.5);
  EXPECT_EQ(count("0,125"), 0.125);
  EXPECT_EQ(placing::number_in({{"n", "1.250"}}, "n"), 1.25);
  for (const char* text : {"", "many", "12 34", "1,2,3", "545k", "2in", "1,000,00"})
    EXPECT_EQ(count(text), std::nullopt) << text;

  std::vector<std::string> warnings;
  const PlacedMap map = place_features(
      {point_of({{"name", "Small"}, {"population", 900}}, 100, 100),
       point_of({{"name", "Large"}, {"population", "545,000"}}, 100, 200),
       point_of({{"name", "Vague"}, {"population", "about 5k"}, {"em", "big"}}, 100, 300)},
      {.rules = {.text = R"({"rules": [{"size": "em"}]})"},
       .on_warning = [&](const std::string& one) { warnings.push_back(one); }});
  EXPECT_EQ(map.scene.labels.at(0).text, "Large");
  EXPECT_THAT(warnings,
              UnorderedElementsAre(HasSubstr(R"(features[2]: "population" is "about 5k")"),
                                   HasSubstr(R"("em" is "big")")));
}

TEST(PlaceRules, ANameThatIsLeftOutIsNoFormulaInASpreadsheet) {
  const Workspace folder;
  folder.write("@t.geojson", collection_of({point_of("Here", 200, 150), point_of("=1+1", 900, 9),
                                            point_of("\"=1+1\"", 901, 9), point_of("-5", 902, 9)}));
  EXPECT_EQ(folder.run("place @t.geojson --width 400 --height 300 -o s.json").out,
            "'@t\t'=1+1\tit is outside the map\t900,9\n"
            "'@t\t'\"=1+1\"\tit is outside the map\t901,9\n"
            "'@t\t-5\tit is outside the map\t902,9\n");
}

TEST(PlaceRules, ASceneFileHoldsLeadersColumnsAndLanguages) {
  const Workspace folder;
  const json features{rectangle_of("Empire", 0, 0, 640, 480), square_of("Duchy", 320, 100, 4),
                      rectangle_of({{"name", "奈良県"}, {"lang", "ja"}}, 40, 40, 90, 440)};
  const std::string rules = R"({"rules": [{"language": "lang"}]})";
  folder.write("all.geojson", collection_of(features));
  folder.write("r.json", rules);
  folder.run("place all.geojson --rules r.json --width 640 --height 480 -o s.json");
  const Scene scene = load_scene(folder.path("s.json"));
  expect_apart(scene);
  EXPECT_EQ(scene.labels.at(1).leader.size() + scene.labels.at(2).leader.size(), 2);
  const Label& column = *std::ranges::find(scene.labels, "奈良県", &Label::text);
  EXPECT_EQ(column.writing_mode, Label::WritingMode::vertical);
  EXPECT_EQ(column.style.language, "ja");
}

}  // namespace
}  // namespace isoglyph::test
