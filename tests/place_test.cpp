// Where automatic placement puts names, judged by the pixels that they ink.

#include <gmock/gmock.h>

#include <numbers>

#include "support/errors.hpp"
#include "support/geojson.hpp"
#include "support/maps.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Vec2> sampled(int count, const std::function<Vec2(double)>& at) {
  std::vector<Vec2> line;
  for (int i = 0; i <= count; ++i) line.push_back(at(1.0 * i / count));
  return line;
}

/// A ring round a line.
std::vector<Vec2> band_along(const std::vector<Vec2>& line, double half_width) {
  std::vector<Vec2> ring;
  std::vector<Vec2> back;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec2 aside = left_of(unit(line[i] - line[i - 1])) * half_width;
    ring.push_back(line[i] + aside);
    back.push_back(line[i] - aside);
  }
  ring.insert(ring.end(), back.rbegin(), back.rend());
  return ring;
}

TEST(Placing, NoPixelIsInkedByTwoLabels) {
  const std::array rules{
      "{}",
      R"({"styles": {"town": {"halo": {"width": 0.4, "softness": 0.3}, "oblique": 25}, "village": {"preset": "sticker"},
          "river": {"size": 17, "outlines": {"width": 0.1}}, "land": {"shadow": {"offset": [0.2, 0.2]}, "glow": {}}}})"};
  unsigned seed = 0;
  for (const char* some : rules) {
    const json features = crowded_features(++seed, 400);
    const PlacedMap map = place_features(features, {.rules = {.text = some}, .dots = true});
    EXPECT_GT(map.scene.labels.size(), 90);
    EXPECT_GT(map.dropped.size(), 90);
    EXPECT_GT(std::ranges::count_if(map.scene.labels,
                                    [](const Label& label) { return label.path.has_value(); }),
              0);
    expect_apart(map.scene);
    // Every name is placed or reported, and not both.
    const auto repeats = std::ranges::count_if(map.scene.labels, [&](const Label& label) {
      return &*std::ranges::find(map.scene.labels, label.text, &Label::text) != &label;
    });
    EXPECT_EQ(map.scene.labels.size() - static_cast<std::size_t>(repeats) + map.dropped.size(),
              features.size());
  }
}

TEST(Placing, APointsNameIsClearOfEverySymbolAndNearestToItsOwn) {
  json features = crowded_features(3, 250);
  features.erase(features.begin() + 250, features.end());
  const PlacedMap map =
      place_features(features, {.rules = {.text = R"({"rules": [{"symbolRadius": 3}]})"}});
  ASSERT_GT(map.scene.labels.size(), 100);
  const auto inks = ink_of(map.scene.labels, false);
  for (std::size_t i = 0; i < inks.size(); ++i) {
    std::string name = map.scene.labels[i].text;
    std::erase(name, '\n');
    std::erase(name, ' ');
    // By the letters' box, which is what the eye takes for the name.
    const Bounds<Design> box = box_round(inks[i]);
    std::vector<std::pair<double, std::string>> distances;
    for (const json& one : features) {
      const Vec2 at{one["geometry"]["coordinates"][0], one["geometry"]["coordinates"][1]};
      EXPECT_GT(nearest(inks[i], at), 3) << name;
      std::string other = one["properties"]["name"];
      std::erase(other, ' ');
      distances.emplace_back(length({std::max({box.left - at.x, at.x - box.right, 0.0}),
                                     std::max({box.bottom - at.y, at.y - box.top, 0.0})}),
                             other);
    }
    if (map.scene.labels[i].text.find('\n') != std::string::npos) continue;
    EXPECT_EQ(std::ranges::min(distances).second, name);
    EXPECT_LT(std::ranges::min(distances).first, 7);
  }
}

TEST(Placing, ALoneTownIsAtElevenPixelsToTheUpperRightOrElseWhereItFits) {
  const PlacedMap map = place_features({point_of("Lisboa", 300, 200), point_of("Porto", 636, 3)});
  ASSERT_THAT(texts_of(map), ElementsAre("Lisboa", "Porto"));
  EXPECT_EQ(map.scene.labels[0].style.size, 11);
  const auto inks = ink_of(map.scene.labels, false);
  EXPECT_GT(box_round(inks[0]).left, 300);
  EXPECT_LT(box_round(inks[0]).top, 200);
  EXPECT_LT(box_round(inks[1]).right, 636);
  EXPECT_GT(box_round(inks[1]).bottom, 3);
}

TEST(Placing, TownsGrowWithTheirRank) {
  json features;
  for (int i = 0; i < 20; ++i)
    features.push_back(point_of({{"name", "Town"}, {"rank", 100 + i}}, 100, 20 + (22 * i)));
  const std::vector<Label> labels = place_features(features).scene.labels;
  ASSERT_EQ(labels.size(), 20);
  EXPECT_TRUE(std::ranges::is_sorted(labels, std::greater(),
                                     [](const Label& label) { return label.style.size; }));
  EXPECT_TRUE(std::ranges::is_sorted(labels, {}, &Label::y));
  EXPECT_GT(labels.front().style.size, labels.back().style.size + 2);
}

TEST(Placing, OnlyALesserDotGivesWayAndOnlyIfPlacementDrawsIt) {
  json features = json::array({point_of({{"name", "Metropolis"}, {"rank", 1}}, 320, 240)});
  for (int x = -12; x <= 12; ++x) {
    for (int y = -4; y <= 4; ++y) {
      if (x != 0 || y != 0)
        features.push_back(
            point_of({{"name", "Suburb"}, {"rank", 5}}, 320 + (8 * x), 240 + (8 * y)));
    }
  }
  const PlacedMap drawn = place_features(features, {.dots = true});
  ASSERT_EQ(drawn.scene.labels.at(0).text, "Metropolis");
  EXPECT_THAT(drawn.dropped,
              testing::Contains(testing::Field(&PlacedMap::Dropped::reason,
                                               "its dot gave way to \"Metropolis\"")));
  const std::vector<Vec2> ink = ink_of({drawn.scene.labels[0]}, false)[0];
  std::size_t dots = 0;
  for (const Scene::Layer& layer : drawn.scene.background.layers) {
    for (const Scene::Dot& dot : layer.dots) EXPECT_GT(nearest(ink, {dot.x, dot.y}), dot.radius);
    dots += layer.dots.size();
  }
  EXPECT_GT(dots, 100);

  const PlacedMap given = place_features(features);
  EXPECT_EQ(given.dropped.at(0).name, "Metropolis");
  EXPECT_THAT(given.dropped[0].reason, HasSubstr("clear of the other symbols"));
}

TEST(Placing, ALineIsNamedBesideItsCalmestStretchAndUpright) {
  // It runs leftwards, and is calm only between 380 and 480.
  const std::vector<Vec2> line = sampled(600, [](double t) {
    const double x = 620 - (600 * t);
    return Vec2{x,
                240 + (20 * std::sin(x / 90)) +
                    (std::clamp((std::abs(x - 430) - 50) / 20, 0.0, 1.0) * 14 * std::sin(x / 5))};
  });
  const PlacedMap map = place_features({feature_of("Meander", "LineString", coordinates_of(line))},
                                       {.rules = {.text = R"({"rules": [{"repeat": 0}]})"}});
  ASSERT_THAT(texts_of(map), ElementsAre("Meander"));
  const std::vector<Vec2> ink = ink_of(map.scene.labels, false)[0];
  EXPECT_GT(box_round(ink).left, 370);
  EXPECT_LT(box_round(ink).right, 490);
  const double gap =
      nearest(ink, std::ranges::min(line, {}, [&](Vec2 p) { return nearest(ink, p); }));
  EXPECT_GT(gap, 1.5);
  EXPECT_LT(gap, 6);
  Typesetter typesetter;
  const Layout& layout = typesetter.lay_out(map.scene.labels[0]);
  for (const Layout::Glyph& glyph : layout.glyphs) EXPECT_LT(std::abs(glyph.angle), 20);
  EXPECT_GT(std::abs(layout.glyphs.front().angle - layout.glyphs.back().angle), 2);
  EXPECT_THAT(layout.fonts[0], HasSubstr("Italic"));
}

TEST(Placing, ALineThatMeandersAllTheWayIsNamedAlongItsEnvelope) {
  const std::vector<Vec2> line =
      sampled(600, [](double t) { return Vec2{20 + (600 * t), 240 + (18 * std::sin(60 * t))}; });
  const PlacedMap map = place_features(feature_of("Meander", "LineString", coordinates_of(line)));
  ASSERT_FALSE(map.scene.labels.empty());
  EXPECT_NEAR(box_round(ink_of(map.scene.labels, false)[0]).top, 219, 4);
}

TEST(Placing, PiecesOfOneNameAreJoinedAndLongLinesRepeatIt) {
  // Each piece is shorter than the name, and they come in any order and direction.
  json pieces;
  for (int i = 0; i < 30; ++i) {
    const double x = 20 + (20 * (i * 7 % 30));
    pieces.push_back(
        feature_of("Great River", "LineString",
                   i % 2 == 0 ? json{{x, 200}, {x + 19, 200}} : json{{x + 19, 200}, {x, 200}}));
  }
  EXPECT_THAT(texts_of(place_features(pieces)), ElementsAre("Great River"));
  const PlacedMap repeated =
      place_features(pieces, {.rules = {.text = R"({"rules": [{"repeat": 200}]})"}});
  std::vector<double> lefts;
  for (const auto& ink : ink_of(repeated.scene.labels, false)) lefts.push_back(box_round(ink).left);
  std::ranges::sort(lefts);
  ASSERT_EQ(lefts.size(), 3);
  EXPECT_NEAR(lefts[1] - lefts[0], 200, 50);
  EXPECT_NEAR(lefts[2] - lefts[1], 200, 50);
  EXPECT_THAT(place_features({pieces[0]}).dropped.at(0).reason, HasSubstr("shorter than its name"));
}

TEST(Placing, AnAreasNameCurvesInsideItAndSuggestsItsExtent) {
  const auto circle = [](double from, double to, double radius) {
    return sampled(80, [=](double t) {
      const double angle = std::lerp(from, to, t);
      return Vec2{320, 240} + (Vec2{std::cos(angle), std::sin(angle)} * radius);
    });
  };
  const double turn = 2 * std::numbers::pi;
  const std::vector<std::vector<std::vector<Vec2>>> shapes{
      {band_along(circle(-2.9, -0.2, 200), 28)},
      {band_along(circle(0.2, 2.9, 200), 28)},
      {band_along(
          sampled(80,
                  [&](double t) { return Vec2{30 + (580 * t), 240 + (60 * std::sin(turn * t))}; }),
          24)},
      {circle(0, turn, 225), circle(0, turn, 165)},
      {{{-900, 180}, {600, 180}, {600, 300}, {-900, 300}}}};
  for (const auto& rings : shapes) {
    json coordinates;
    for (const auto& ring : rings) coordinates.push_back(coordinates_of(ring));
    const PlacedMap map = place_features({feature_of("Große Marsch", "Polygon", coordinates)});
    ASSERT_THAT(texts_of(map), ElementsAre("GROSSE MARSCH"));
    const std::vector<Vec2> ink = ink_of(map.scene.labels, false)[0];
    EXPECT_TRUE(std::ranges::all_of(ink, [&](Vec2 p) {
      return encloses(rings[0], p) && (rings.size() == 1 || !encloses(rings[1], p));
    }));
    EXPECT_GT(std::max(box_round(ink).width(), box_round(ink).height()), 280)
        << &rings - shapes.data();
    EXPECT_GT(map.scene.labels[0].style.spacing, 0.4);
    expect_apart(map.scene);
  }
}

TEST(Placing, AStoutAreasNameIsLevelAndGrowsWithItAndATinyOnesStandsBesideIt) {
  const PlacedMap map =
      place_features({square_of("Large", 220, 240, 200), square_of("Small", 520, 100, 45),
                      square_of("Tiny", 520, 400, 3)});
  ASSERT_THAT(texts_of(map), ElementsAre("LARGE", "SMALL", "TINY"));
  const std::vector<Label>& labels = map.scene.labels;
  EXPECT_GT(labels[0].style.size, 1.5 * labels[1].style.size);
  for (const Label& label : labels)
    EXPECT_TRUE(label.rotation == 0 && label.curvature == 0 && !label.path);
  EXPECT_NEAR(labels[0].x, 220, 25);
  EXPECT_NEAR(nearest(ink_of(labels, false)[2], {520, 400}), 7, 3);
}

TEST(Placing, ANameKeepsOutOfTheNeighboursLandWhereItCan) {
  const PlacedMap map =
      place_features({square_of("Neighbour", 410, 200, 100), square_of("Microstate", 305, 200, 5),
                      square_of("Home", 210, 420, 100), square_of("Abroad", 410, 420, 100),
                      point_of("Frontier", 306, 350)});
  for (const char* name : {"MICROSTATE", "Frontier"}) {
    const auto label = std::ranges::find(map.scene.labels, name, &Label::text);
    ASSERT_NE(label, map.scene.labels.end());
    EXPECT_LT(box_round(ink_of({*label}, false)[0]).right, 310) << name;
  }
}

TEST(Placing, ATownMaySitBetweenSpacedLetters) {
  const Label region{
      .text = "OOO", .style = load_style(R"({"size": 40, "spacing": 3})"), .x = 170, .y = 255};
  const PlacedMap map = place_features({point_of("Ulm", 240, 245)}, {}, {{region}});
  ASSERT_THAT(texts_of(map), ElementsAre("OOO", "Ulm"));
  EXPECT_EQ(map.placed.at(0).label, 1);
  const auto inks = ink_of(map.scene.labels, true);
  EXPECT_GT(box_round(inks[1]).bottom, box_round(inks[0]).bottom);
  EXPECT_LT(box_round(inks[1]).top, box_round(inks[0]).top);
  expect_apart(map.scene);
}

TEST(Placing, NamesFlowRoundBentAndWarpedLabelsThatAreThere) {
  const Style style = load_style(R"({"size": 50, "preset": "map"})");
  const Scene scene{
      {{.text = "Arched title",
        .style = style,
        .x = 60,
        .y = 150,
        .rotation = -15,
        .curvature = 0.1},
       {.text = "Warped",
        .style = style,
        .warp = TextWarp{TextWarp::Quad{{{{300, 250}, {600, 200}, {560, 450}, {330, 330}}}}}}}};
  expect_apart(place_features(crowded_features(4, 200), {}, scene).scene);
}

TEST(Placing, CalmGroundWithGoodContrastIsPreferred) {
  const Workspace folder;
  const auto place_on = [&](const std::function<Pixel(int, int)>& east, const char* rules = "") {
    save_png(
        bitmap_of(640, 480,
                  [&](int x, int y) { return x > 312 ? east(x, y) : Pixel{235, 235, 235, 255}; }),
        folder.path("map.png"));
    return place_features({point_of("Lisboa", 310, 200)},
                          {.rules = {.text = rules}, .background = folder.path("map.png")})
        .scene.labels.at(0)
        .align;
  };
  const auto dark = [](int, int) { return Pixel{30, 30, 40, 255}; };
  EXPECT_EQ(place_on([](int, int) { return Pixel{235, 235, 235, 255}; }), Label::Align::left);
  EXPECT_EQ(place_on([](int, int y) {
              return y % 3 == 0 ? Pixel{190, 190, 190, 255} : Pixel{255, 255, 255, 255};
            }),
            Label::Align::right);
  EXPECT_EQ(place_on(dark), Label::Align::right);
  EXPECT_EQ(place_on(dark, R"({"styles": {"town": {"fill": "white"}}})"), Label::Align::left);
}

TEST(Placing, AnImageGoesOverLayersOfColourAndUnderDots) {
  const Workspace folder;
  save_png({1, 1, {0, 255, 0, 255}}, folder.path("map.png"));
  const Scene::Layer white{.color = {1, 1, 1, 1}};
  const Scene::Layer dots{.color = {1, 0, 0, 1}, .dots = {{10, 10, 5}}};
  const PlacedMap map =
      place_labels({.width = 99, .height = 99, .background = {.layers = {white, dots}}},
                   {.data = {{.text = collection_of({point_of("Ely", 50, 50)}), .name = "towns"}},
                    .projection = PlaceOptions::Projection::pixels,
                    .background = folder.path("map.png")});
  const Bitmap picture = render(map.scene);
  EXPECT_EQ(pixel_at(picture, 90, 90), (Pixel{0, 255, 0, 255}));
  EXPECT_EQ(pixel_at(picture, 10, 10), (Pixel{255, 0, 0, 255}));
  ASSERT_EQ(map.placed.size(), 1);
  EXPECT_EQ(map.placed[0].layer + map.placed[0].name, "townsEly");
  EXPECT_FALSE(map.bounds);
}

TEST(Placing, ARuleMatchesHoweverItsAccentsAreStored) {
  const json features{point_of({{"name", "Évora"}}, 100, 100),
                      point_of({{"name", "Èvora"}}, 100, 200)};
  const PlacedMap map = place_features(
      features,
      {.rules = {.text = R"({"rules": [{"where": {"name": "E\u0301vora"}, "skip": true}]})"}});
  EXPECT_THAT(texts_of(map), ElementsAre("Èvora"));
}

TEST(Placing, RulesPickNamesStylesSizesAndPriorities) {
  const json features{
      point_of({{"name", "Lisbon"}, {"pt", "Lisboa"}, {"use", "port"}, {"em", "18"}}, 100, 100),
      point_of({{"name", "Sintra"}, {"pt", nullptr}, {"people", 9000}}, 100, 200),
      point_of({{"name", "Hamlet"}, {"people", "40"}}, 100, 300),
      square_of("Field", 450, 240, 150)};
  std::vector<std::string> warnings;
  const PlacedMap map = place_features(
      features,
      {.rules = {.text = R"({"font": "Lato", "styles": {"port": {"fill": "blue"}}, "rules": [
      {"name": ["pt", "name"]}, {"where": {"use": ["port", "base"]}, "style": "port", "size": "em"},
      {"where": {"people": {"max": 100}}, "skip": true}, {"where": {"people": 9000}, "priority": 200, "uppercase": true},
      {"geometry": "area", "uppercase": false, "size": 15, "style": {"fill": "lime"}},
      {"layer": "twons"}, {"where": {"peple": 1}, "skip": true}]})"},
       .on_warning = [&](const std::string& one) { warnings.push_back(one); }});
  ASSERT_THAT(texts_of(map), ElementsAre("SINTRA", "Field", "Lisboa"));
  const std::vector<Label>& labels = map.scene.labels;
  EXPECT_THAT(labels[0].style.font, ElementsAre("Lato"));
  EXPECT_EQ(labels[1].style.size, 15);
  EXPECT_EQ(labels[1].style.fill.color.green, 1);
  EXPECT_EQ(labels[2].style.size, 18);
  EXPECT_EQ(labels[2].style.fill.color.blue, 1);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("rules[5]: there is no layer \"twons\""),
                                    HasSubstr("did you mean \"people\"")));
  EXPECT_THAT(error_of([&] {
                place_features(features, {.rules = {.text = R"({"rules": [{"style": "twon"}]})"}});
              }),
              HasSubstr("did you mean \"town\""));
  EXPECT_THAT(error_of([&] {
                place_features(features, {.rules = {.text = R"({"rules": [{"size": -1}]})"}});
              }),
              HasSubstr("rules[0].size"));
}

}  // namespace
}  // namespace isoglyph::test
