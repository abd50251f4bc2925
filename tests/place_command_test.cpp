#include <gmock/gmock.h>

#include "formats/json_reader.hpp"
#include "place/stamp.hpp"
#include "support/geojson.hpp"
#include "support/maps.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class PlaceCommand : public testing::Test, protected Workspace {
 protected:
  PlaceCommand() {
    write("towns.geojson", collection_of({point_of("Lisboa", 200, 100), point_of("Porto", 200, 140),
                                          point_of("Faro", 900, 9)}));
  }

  Outcome place(const std::string& flags = "") {  // NOLINT(*-nodiscard)
    return run("place towns.geojson --width 400 --height 300 -o s.json " + flags);
  }
  [[nodiscard]] json scene() const { return parse_json({"s.json", read("s.json")}); }
  void change(const std::string& pointer, const json& value) {
    json changed = scene();
    changed[json::json_pointer(pointer)] = value;
    write("s.json", changed.dump(1));
  }
};

TEST_F(PlaceCommand, WritesAnOrdinarySceneAndAPlainDrawingAndReportsWhatItLeftOut) {
  write("land.geojson",
        collection_of({feature_of(json::object(), "Polygon",
                                  {{{100, 50}, {300, 50}, {300, 250}, {100, 250}}})}));
  const Outcome outcome = place("land.geojson");
  EXPECT_EQ(outcome.out, "towns\tFaro\tit is outside the map\t900,9\n");
  EXPECT_THAT(outcome.err,
              HasSubstr("warning: land.geojson: no feature has the property \"name\""));
  EXPECT_THAT(outcome.err, HasSubstr("2 labels placed, 1 left out"));
  EXPECT_THAT(files(), ElementsAre("land.geojson", "s.json", "s.plain.png", "towns.geojson"));
  EXPECT_THAT(shell("mv towns.geojson t && isoglyph render s.json -o s.png && isoglyph render "
                    "s.json -o s.svg")
                  .err,
              Not(HasSubstr("warning")));
  const Bitmap picture = render(load_scene(path("s.json")), {.scale = 2});
  const Pixel sea = pixel_at(picture, 20, 20);
  const Pixel land = pixel_at(picture, 240, 450);
  EXPECT_GT(sea[2], sea[0] + 20);
  EXPECT_GT(land[0], land[2] + 20);
  EXPECT_LT(pixel_at(picture, 400, 200)[0], 60);
  EXPECT_EQ(pixel_at(picture, 394, 204), land);
  EXPECT_THAT(read("s.svg"), HasSubstr(R"(<circle cx="200" cy="100" r="2.1)"));
}

TEST_F(PlaceCommand, TheFileHoldsWhatWasTestedAndDependsOnlyOnTheSeed) {
  write("all.geojson", collection_of(crowded_features(5, 120)));
  const auto text = [&](const std::string& flags) {
    run("place all.geojson --width 640 --height 480 -o s.json " + flags);
    return read("s.json");
  };
  const std::string first = text("--seed 4 --threads 1");
  expect_apart(load_scene(path("s.json")));
  EXPECT_NE(parse_json({"", text("--seed 5")})["labels"], parse_json({"", first})["labels"]);
  std::filesystem::remove(path("s.json"));
  EXPECT_EQ(text("--seed 4 --threads 2"), first);
  run("place -o s.json");
  EXPECT_EQ(read("s.json"), first);
}

TEST_F(PlaceCommand, ChangedLabelsStayAndTheRestFlowRound) {
  place();
  const json before = scene()["labels"];
  // Move the label onto the other label's position.
  change("/labels/0/position", {210, 136});
  const json moved = scene()["labels"][0];
  EXPECT_THAT(place().err, HasSubstr("1 label placed, 1 kept"));
  EXPECT_EQ(scene()["labels"][0], moved);
  EXPECT_NE(scene()["labels"][1]["position"], before[1]["position"]);
  expect_apart(load_scene(path("s.json")));

  change("/labels/1/pinned", true);
  change("/labels/0/pinned", false);
  const json pinned = scene()["labels"][1];
  run("place -o s.json");
  EXPECT_EQ(scene()["labels"], json({pinned, before[0]}));

  change("/place/omit", {"towns/Lisboa@200,100"});
  EXPECT_THAT(place().out, HasSubstr("Lisboa\tit was deleted"));
  EXPECT_EQ(scene()["labels"], json::array({pinned}));
}

TEST_F(PlaceCommand, KeepsCommentsOtherKeysAndChangedStyles) {
  std::filesystem::create_directory(path("look"));
  save_png(bitmap_of(40, 30, [](int, int) { return Pixel{240, 240, 240, 255}; }),
           path("look/paper.png"));
  write("s.json",
        "\xEF\xBB\xBF"
        R"({"background": "look/paper.png", "mine": 1, "labels": [
    // The title.
    {"text": "Portugal", "position": [20, 280]}
  ]})");
  write("look/rules.json",
        R"({"styles": {"town": {"size": 14, "fill": {"texture": "paper.png"}}}})");
  place("--rules look/rules.json");
  EXPECT_THAT(read("s.json"),
              HasSubstr("// The title.\n    {\"text\": \"Portugal\", \"position\": [20, 280]},"));
  EXPECT_EQ(scene()["mine"], 1);
  EXPECT_EQ(scene()["background"], "look/paper.png");
  EXPECT_EQ(scene()["styles"]["town"]["fill"]["texture"], "look/paper.png");

  write("look/rules.json", R"({"styles": {"town": {"size": 15}}})");
  run("place -o s.json");
  EXPECT_EQ(scene()["styles"]["town"]["size"], 15);
  change("/styles/town/size", 30);
  write("look/rules.json", R"({"styles": {"town": {"size": 16}}})");
  EXPECT_THAT(run("place -o s.json").err, HasSubstr("\"town\" was changed in the scene"));
  EXPECT_EQ(load_scene(path("s.json")).labels.at(1).style.size, 30);
  expect_apart(load_scene(path("s.json")));
}

TEST_F(PlaceCommand, OnceTouchedUpAMapChangesOnlyWhereItMust) {
  write("all.geojson", collection_of(crowded_features(6, 200)));
  run("place all.geojson --width 640 --height 480 -o s.json");
  change("/labels/9/pinned", true);
  const json before = scene()["labels"];
  run("place -o s.json");
  EXPECT_EQ(scene()["labels"], before);

  change("/labels/-", {{"text", "Note"}, {"size", 20}, {"position", {300, 240}}});
  run("place -o s.json");
  const json after = scene()["labels"];
  const auto changed = std::ranges::count_if(
      before, [&](const json& label) { return std::ranges::count(after, label) == 0; });
  EXPECT_GT(changed, 0);
  EXPECT_LT(changed, before.size() / 6);
  expect_apart(load_scene(path("s.json")));
}

TEST_F(PlaceCommand, APinnedLabelKeepsItsFeatureWhenTheDataChanges) {
  place();
  change("/labels/0/pinned", true);
  const auto texts_after = [&](const std::string& file, const json& features) {
    write(file, collection_of(features));
    run("place " + file + " -o s.json");
    std::vector<std::string> texts;
    std::ranges::transform(load_scene(path("s.json")).labels, std::back_inserter(texts),
                           &Label::text);
    return texts;
  };
  EXPECT_THAT(texts_after("towns.geojson", point_of("Lisbon", 200, 100)), ElementsAre("Lisboa"));
  EXPECT_THAT(texts_after("towns.geojson", point_of("Lisboa", 203, 100)), ElementsAre("Lisboa"));
  EXPECT_THAT(texts_after("renamed.geojson", point_of("Lisboa", 200, 100)), ElementsAre("Lisboa"));
  texts_after("towns.geojson", {point_of("Lisboa", 50, 250), point_of("Lisboa", 200, 100)});
  EXPECT_EQ(scene()["labels"].size(), 2);
  EXPECT_EQ(scene()["labels"][1]["feature"], "towns/Lisboa@50,250");
  write("towns.geojson", collection_of(point_of("Faro", 300, 250)));
  EXPECT_THAT(place().err, HasSubstr("a label stays whose feature is not on the map"));
}

TEST_F(PlaceCommand, TheUsersLayersAndTheirChangesToTheDotsStay) {
  for (const char* name : {"s.plain.png", "other.png", "roads.png"})
    save_png(bitmap_of(400, 300, [](int, int) { return Pixel{240, 240, 240, 255}; }), path(name));
  const std::string image = read("s.plain.png");
  place("--background s.plain.png --dots");
  change("/background/1/color", "gold");
  change("/background/-", "roads.png");
  const json layers = scene()["background"];
  place("--background s.plain.png --dots");
  run("place -o s.json");
  EXPECT_EQ(scene()["background"], layers);
  EXPECT_EQ(read("s.plain.png"), image);
  run("place -o s.json --background other.png --no-dots");
  EXPECT_EQ(scene()["background"], json({"other.png", "roads.png"}));
}

TEST(Stamp, NeverChanges) {
  // The CRC-32 of: /position/0=1.5/position/1=12/style"town"/text"Zürich"
  const json label = json::parse(
      R"({"text": "Zürich", "style": "town", "position": [1.5, 12.0], "stamp": "x", "pinned": false})");
  EXPECT_EQ(placing::stamp_of(label), "d956ad5a");
}

TEST_F(PlaceCommand, PinsHoldFittedBoundsStill) {
  write("towns.geojson",
        collection_of({point_of("Lisboa", -9.1, 38.7), point_of("Madrid", -3.7, 40.4)}));
  place();
  const json bounds = scene()["place"]["bounds"];
  change("/labels/0/pinned", true);
  write("towns.geojson",
        collection_of({point_of("Lisboa", -9.1, 38.7), point_of("Paris", 2.3, 48.9)}));
  EXPECT_THAT(place().err, Not(HasSubstr("warning")));
  EXPECT_EQ(scene()["place"]["bounds"], bounds);
  EXPECT_THAT(place("--bounds -20,30,20,53").err, HasSubstr("the map has moved"));
}

TEST_F(PlaceCommand, TheLabelsAreNeverWrittenOverTheData) {
  write("towns.geojson", collection_of(point_of("Lisboa", -9.1, 38.7)));
  place();
  const std::string data = read("towns.geojson");
  EXPECT_THAT(refusal("render s.json -o towns.geojson"), HasSubstr("towns.geojson"));
  EXPECT_EQ(read("towns.geojson"), data);
  EXPECT_THAT(refusal("place towns.geojson --paper A4 --width 100mm -o s.json"),
              HasSubstr("--paper gives both"));
}

TEST_F(PlaceCommand, AFailureLeavesEveryFileAsItWas) {
  place();
  const std::string before = read("s.json") + read("s.plain.png") + read("towns.geojson");
  write("bad.geojson", "{\"type\": \n");
  EXPECT_THAT(refusal("place bad.geojson -o s.json"), HasSubstr("bad.geojson:2:1"));
  EXPECT_THAT(refusal("place towns.geojson -o s.json --name title"),
              HasSubstr("the properties there are name"));
  EXPECT_THAT(refusal("place towns.geojson -o s.json --bounds 1,2,3"), HasSubstr("four numbers"));
  EXPECT_THAT(refusal("place towns.geojson -o s.plain.png"), HasSubstr("the output is a scene"));
  write("other.json", read("towns.geojson"));
  EXPECT_THAT(refusal("place towns.geojson -o other.json"), HasSubstr("is not a scene"));
  EXPECT_EQ(read("s.json") + read("s.plain.png") + read("other.json"), before);
}

}  // namespace
}  // namespace isoglyph::test
