// A live map whose features change while it runs.

#include <random>
#include <thread>

#include <gmock/gmock.h>

#include "support/batches.hpp"
#include "support/live_maps.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

json capital_at(double x, double y) {
  return with_id(point_of({{"name", "New Capital"}, {"capital", true}, {"population", 9e6}}, x, y),
                 "new");
}

/// Puts or removes features of `all` at random. Most edits are puts if `grows`, and otherwise
/// removals.
void edit_at_random(const json& all, bool grows, std::mt19937& random,
                    std::map<std::size_t, json>& present, LiveMap& map) {
  for (int edit = 0; edit < 700; ++edit) {
    const std::size_t i = random() % all.size();
    const bool is_town = all[i]["id"].is_number();
    if (random() % 4 < (grows ? 1U : 3U)) {
      EXPECT_EQ(map.labels.remove_feature(
                    "map", is_town ? all[i]["id"].dump() : all[i]["id"].get<std::string>()),
                present.erase(i) > 0);
      continue;
    }
    json& feature = present[i] = all[i];
    if (is_town) feature["geometry"]["coordinates"][0] = random() % 640;
    map.labels.put_features("map", feature.dump());
  }
}

json list_of(const std::map<std::size_t, json>& present) {
  json features = json::array();
  for (const auto& [i, feature] : present) features.push_back(feature);
  return features;
}

TEST(LiveEdits, EditsBeforeTheFirstFrameLeaveNoTrace) {
  const json all = crowded_map(1, 1200);
  const MapCamera camera = camera_at(320, 240, 0.7);
  for (const int rounds : {2, 4, 8}) {
    std::map<std::size_t, json> present;
    std::mt19937 random(static_cast<unsigned>(rounds));
    LiveMap edited;
    for (int round = 0; round < rounds; ++round)
      edit_at_random(all, round < 3, random, present, edited);
    EXPECT_EQ(sides_of(edited.rest(camera)), sides_of(LiveMap(list_of(present)).rest(camera)))
        << rounds;
    EXPECT_GT(edited.labels.names().size(), 40U);
  }
}

TEST(LiveEdits, AfterManyEditsNamesAreStillApartAndAboutAsMany) {
  const json all = crowded_map(2, 1200);
  const MapLabelOptions options{.coordinates = MapCoordinates::y_down, .dots = false};
  std::map<std::size_t, json> present;
  std::mt19937 random(1);  // NOLINT(cert-msc*)
  LiveMap edited(json::array(), json::object(), options);
  for (int round = 0; round < 6; ++round) {
    edit_at_random(all, round < 3, random, present, edited);
    const MapCamera camera = camera_at(320, 240, round % 2 == 0 ? 0.7 : -0.4, round > 3 ? 30 : 0);
    expect_names_apart(edited, camera);
    const Sides first = sides_of(edited.labels.names());
    EXPECT_GT(10 * first.size(),
              8 * LiveMap(list_of(present), json::object(), options).rest(camera).size())
        << round;
    // The view is still the same however it is reached.
    edited.rest(camera_at(100, 100, 3, camera.bearing));
    EXPECT_EQ(sides_of(edited.rest(camera)), first);
  }
}

TEST(LiveEdits, EvenTheGreatestTownDisturbsOnlyItsNeighbourhood) {
  LiveMap map(crowded_map(2, 3000));
  for (const double bearing : {0.0, 50.0}) {
    const MapCamera camera{320, 240, 1.2, bearing, 0, 1400, 1000};
    std::size_t near = 0;
    std::size_t far = 0;
    const auto count_changes = [&](Vec2 at, const std::function<void()>& edit) {
      const std::vector<ShownName> before = map.rest(camera);
      edit();
      const std::vector<ShownName> now = map.rest(camera);
      // A name that is not disturbed keeps its label, and so does not fade.
      for (const auto& [some, others] : {std::pair(&before, &now), {&now, &before}}) {
        for (const ShownName& one : *some) {
          if (std::ranges::count(*others, one.label, &ShownName::label) == 0)
            ++(length(Vec2{one.x, one.y} - on_screen(camera, at)) < 200 ? near : far);
        }
      }
    };
    for (int i = 0; i < 6; ++i) {
      const Vec2 at{170 + (60.0 * i), 140 + (35.0 * i)};
      count_changes(at, [&] { map.labels.put_features("map", capital_at(at.x, at.y).dump()); });
      EXPECT_THAT(names_in(map.labels.names()), Contains("New Capital"));
      count_changes(at, [&] { map.labels.remove_feature("map", "new"); });
    }
    EXPECT_GT(map.labels.names().size(), 500U);
    EXPECT_GT(near, 24U);
    EXPECT_LE(far, 12U);
  }
}

TEST(LiveEdits, ATownGetsTheRoomThatARemovedOneLeaves) {
  LiveMap map(json{capital_at(320, 240), point_of("Hamlet", 321, 240)});
  EXPECT_THAT(names_in(map.rest(camera_at(320, 240, 0))), ElementsAre("New Capital"));
  map.rest(camera_at(320, 240, 5));
  map.labels.remove_feature("map", "new");
  EXPECT_THAT(names_in(map.rest(camera_at(320, 240, -3))), ElementsAre("Hamlet"));
  map.labels.put_features("map", capital_at(320, 240).dump());
  EXPECT_THAT(names_in(map.rest(camera_at(320, 240, -3))), ElementsAre("New Capital"));
}

TEST(LiveEdits, ReplacingALayerKeepsTheLabelsOfWhatIsUnchanged) {
  LiveMap map(json{point_of("Alder", 100, 100), point_of("Birch", 300, 300)});
  const MapCamera camera = camera_at(320, 240, 0);
  const LabelId birch = named(map.rest(camera), "Birch").label;
  map.labels.set_layer("map",
                       collection_of({point_of("Birch", 300, 300), point_of("Cedar", 500, 100)}));
  const std::vector<ShownName> names = map.rest(camera);
  EXPECT_THAT(names_in(names), ElementsAre("Birch", "Cedar"));
  EXPECT_EQ(names[0].label, birch);
  EXPECT_EQ(names[0].id, "#0");
  EXPECT_FALSE(map.labels.remove_layer("other"));
  EXPECT_TRUE(map.labels.remove_layer("map"));
  EXPECT_THAT(map.rest(camera), IsEmpty());
  EXPECT_FALSE(map.batch.contains(birch));
}

TEST(LiveEdits, APinnedNameStaysThroughZoomsAndEdits) {
  LiveMap map(scattered_towns(3, 2000));
  const std::vector<ShownName> before = map.rest(camera_at(320, 240, 3));
  const ShownName pinned =
      *std::ranges::max_element(before, {}, [](const ShownName& one) { return std::stoi(one.id); });
  const Vec2 at = Vec2{320, 240} + (Vec2{pinned.x - 320, pinned.y - 240} * 0.125);
  EXPECT_FALSE(map.labels.set_pinned("map", "none", true));
  ASSERT_TRUE(map.labels.set_pinned("map", pinned.id, true));
  EXPECT_EQ(sides_of(map.rest(camera_at(320, 240, 3))), sides_of(before));

  map.labels.put_features("map", capital_at(at.x + 0.5, at.y).dump());
  for (const MapCamera& camera :
       {camera_at(320, 240, 3), camera_at(320, 240, -2), camera_at(320, 240, 0, 70, 50)}) {
    const std::vector<ShownName> names = map.rest(camera);
    const auto own = std::ranges::find(names, pinned.label, &ShownName::label);
    ASSERT_NE(own, names.end());
    EXPECT_EQ(sides_of({*own}), sides_of({pinned}));
    for (const ShownName& other : names) {
      EXPECT_TRUE(&other == &*own || other.right < own->left || own->right < other.left ||
                  other.bottom < own->top + 6 || own->bottom < other.top + 6)
          << other.name;
    }
  }
  map.labels.set_pinned("map", pinned.id, false);
  const std::vector<ShownName> after = map.rest(camera_at(320, 240, -2));
  EXPECT_THAT(names_in(after), Contains("New Capital"));
  EXPECT_FALSE(sides_of(after).contains(pinned.id));
}

TEST(LiveEdits, APinnedPointThatMovesTakesItsNameAlongAndMovesNoOther) {
  LiveMap map(scattered_towns(4, 1000));
  const MapCamera camera = camera_at(320, 240, 0);
  const Sides before = sides_of(map.rest(camera));
  map.labels.put_features("map", capital_at(20, 200).dump());
  map.labels.set_pinned("map", "new", true);
  const LabelId label = named(map.rest(camera), "New Capital").label;
  for (int x = 40; x < 600; x += 20) {
    map.labels.put_features("map", capital_at(x, 200).dump());
    const std::vector<ShownName> names = map.step(camera);
    EXPECT_EQ(named(names, "New Capital").label, label);
    EXPECT_EQ(named(names, "New Capital").x, x);
    for (const auto& [id, side] : sides_of(names))
      EXPECT_TRUE(id == "new" || before.at(id) == side);
    EXPECT_GT(names.size() + 8, before.size());
  }
}

TEST(LiveEdits, APinnedAreaKeepsItsNameWhereItWouldNotFit) {
  LiveMap map(with_id(square_of("Mercia", 320, 240, 100), "m"));
  ASSERT_THAT(names_in(map.rest(camera_at(320, 240, 0))), ElementsAre("Mercia"));
  map.labels.set_pinned("map", "m", true);
  for (const double zoom : {0.0, -4.0, 1.0})
    EXPECT_THAT(names_in(map.rest(camera_at(320, 240, zoom))), ElementsAre("Mercia"));
  map.labels.set_layer("map", with_id(square_of("Mercia", 320, 240, 100), "m").dump());
  EXPECT_THAT(names_in(map.rest(camera_at(320, 240, -4))), ElementsAre("Mercia"));
  map.labels.set_pinned("map", "m", false);
  EXPECT_THAT(map.rest(camera_at(320, 240, -4)), IsEmpty());
  EXPECT_THAT(map.warnings, IsEmpty());
}

TEST(LiveEdits, ABudgetOrAnExecutorChangesOnlyHowLongItTakes) {
  const json features = crowded_map(5, 1500);
  const MapCamera camera = camera_at(320, 240, 1.3, 20);
  const Sides expected = sides_of(LiveMap(features).rest(camera));
  for (const bool use_executor : {false, true}) {
    std::vector<std::jthread> threads;
    const Executor executor{
        [&](std::function<void()> task) { threads.emplace_back(std::move(task)); }, 2};
    LiveMap map(
        features, json::object(),
        {.coordinates = MapCoordinates::y_down, .fade_seconds = 0, .use_executor = use_executor},
        {.executor = executor});
    int frames = 0;
    while (!map.labels.update({camera, 0, 0})) {
      if (++frames == 3) map.labels.put_features("map", features[0].dump());
      std::this_thread::yield();
    }
    EXPECT_EQ(sides_of(map.labels.names()), expected);
    EXPECT_GT(frames, 1);
    EXPECT_EQ(threads.empty(), !use_executor);
  }
}

TEST(LiveEdits, AnEditInEveryFrameDoesNotKeepTheNamesAway) {
  const json features = crowded_map(5, 600);
  const MapCamera camera = camera_at(320, 240, 0.4);
  const std::size_t expected = LiveMap(features).rest(camera).size();
  LiveMap map(features);
  int frames = 0;
  for (; frames < 5000 && map.labels.names().size() + 8 <= expected; ++frames) {
    const json army = with_id(point_of({{"name", "Army"}}, 300 + (frames % 9), 200), "army");
    map.labels.put_features("units", army.dump());
    map.labels.set_pinned("units", "army", frames % 3 == 0);
    if (frames % 5 == 0) map.labels.remove_layer("units");
    map.labels.put_features("map",
                            features[static_cast<std::size_t>(frames) % features.size()].dump());
    map.labels.update({camera, frames / 60.0, 0});
  }
  EXPECT_GT(frames, 10);
  EXPECT_GT(map.labels.names().size() + 8, expected);
  map.labels.remove_layer("units");
  EXPECT_THAT(names_in(map.rest(camera)), Not(Contains("Army")));
  expect_names_apart(map, camera);
}

TEST(LiveEdits, AnEmptyViewGetsItsFirstNamesEarlyAndTheyStay) {
  LiveMap map(crowded_map(5, 1500));
  const MapCamera camera = camera_at(320, 240, 1.3);
  while (map.labels.names().empty()) map.labels.update({camera, 0, 0});
  const Sides first = sides_of(map.labels.names());
  const Sides all = sides_of(map.rest(camera));
  EXPECT_LT(2 * first.size(), all.size());
  for (const auto& [id, side] : first) EXPECT_TRUE(all.contains(id)) << id;
}

TEST(LiveEdits, ANewLayerKeepsBothFeaturesOfOneId) {
  LiveMap map(json::array({with_id(point_of({{"name", "First"}}, 200, 240), 36),
                           with_id(point_of({{"name", "Second"}}, 400, 240), 36)}));
  const std::vector<ShownName> names = map.rest(camera_at(320, 240, 0));
  EXPECT_EQ(named(names, "First").id, "36");
  EXPECT_EQ(named(names, "Second").id, "#1");
  EXPECT_THAT(map.warnings, ElementsAre(testing::HasSubstr("several features have the id \"36\"")));
}

TEST(LiveEdits, NamesFadeInWhileTheClockStandsStill) {
  LiveMap map(scattered_towns(2, 40));
  const MapCamera camera = camera_at(320, 240, 0, 0, -1e-9);
  int frames = 0;
  while (!map.labels.update({camera, 0, kNoBudget}) && frames < 100) ++frames;
  EXPECT_THAT(frames, testing::AllOf(testing::Gt(10), testing::Lt(20)));
  LiveMap running(scattered_towns(2, 40));
  running.rest(camera);
  EXPECT_EQ(map.picture(camera).pixels, running.picture(camera).pixels);
}

TEST(LiveEdits, TheBatchMayBeMovedOrDestroyedFirst) {
  auto first = std::make_unique<LiveMap>(point_of({{"name", "Lone"}}, 320, 240));
  std::optional<LabelBatch> batch(std::move(first->batch));
  MapLabels labels = std::move(first->labels);
  first.reset();
  labels.update({camera_at(320, 240, 0), 0, kNoBudget});
  const ShownName name = labels.names().at(0);
  EXPECT_TRUE(batch->remove(name.symbol));
  batch.reset();
  EXPECT_THAT(names_in(labels.names()), ElementsAre("Lone"));
}

TEST(LiveEdits, AnExecutorThatRefusesATaskIsAskedAgain) {
  bool is_full = true;
  const Executor executor{[&](const std::function<void()>& task) {
                            if (std::exchange(is_full, false)) throw std::runtime_error("full");
                            task();
                          },
                          2};
  LiveMap map(point_of({{"name", "Lone"}}, 320, 240), json::object(),
              {.coordinates = MapCoordinates::y_down, .use_executor = true},
              {.executor = executor});
  is_full = true;
  EXPECT_THROW(map.labels.update({camera_at(320, 240, 0)}), std::runtime_error);
  for (int frame = 0; frame < 3; ++frame) map.labels.update({camera_at(320, 240, 0)});
  EXPECT_THAT(names_in(map.labels.names()), ElementsAre("Lone"));
}

TEST(LiveEdits, OnATurnedMapCapitalsDoNotLoseTheirRoomToVillages) {
  int missing = 0;
  for (unsigned seed = 0; seed < 4; ++seed) {
    json towns = scattered_towns(seed, 900);
    for (json& town : towns) town["properties"].erase("capital");
    for (int i = 0; i < 5; ++i)
      towns.push_back(point_of({{"name", fmt::format("Capital {}", i)}, {"capital", true}},
                               240 + (40 * i), 240 + (i % 2 == 0 ? 16 : -16)));
    LiveMap map(towns);
    for (int bearing = 0; bearing < 360; bearing += 45)
      missing += 5 - static_cast<int>(std::ranges::count_if(
                         map.rest(camera_at(320, 240, 0.9, bearing)),
                         [](const ShownName& one) { return one.name.starts_with("Capital"); }));
  }
  EXPECT_LE(missing, 2) << "of 160";
}

TEST(LiveEdits, PrioritiesThatRiseAlongARowNeedNoDeepStack) {
  json towns = json::array();
  for (int i = 0; i < 30'000; ++i)
    towns.push_back(point_of({{"name", "Link"}, {"order", i}}, 12.0 * i, 240));
  LiveMap map(towns, json::parse(R"({"rules": [{"priority": "order", "minZoom": 0}]})"));
  EXPECT_GT(map.rest(camera_at(320, 240, 0)).size(), 10U);
}

TEST(LiveEdits, TownsOfALaterZoomTakeNoRoomFromTheOthers) {
  json towns = json::array({point_of({{"name", "Lone"}, {"order", 0}}, 320, 240)});
  for (int i = 0; i < 500; ++i)
    towns.push_back(
        point_of({{"name", "Shop"}, {"order", 99}, {"from", 8}}, 320 + (i / 100.0), 241));
  LiveMap map(towns, json::parse(R"({"rules": [{"priority": "order", "minZoom": "from"}]})"));
  EXPECT_THAT(names_in(map.rest(camera_at(320, 240, 0))), ElementsAre("Lone"));
  EXPECT_THAT(names_in(map.rest(camera_at(322, 241, 8))),
              testing::AllOf(Contains("Shop"), Not(Contains("Lone"))));
}

}  // namespace
}  // namespace isoglyph::test
