#include "support/geojson.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace isoglyph::test {

using nlohmann::json;

json feature_of(json properties, const char* type, json coordinates) {
  return {
      {"type", "Feature"},
      {"properties", properties.is_string() ? json{{"name", properties}} : std::move(properties)},
      {"geometry", {{"type", type}, {"coordinates", std::move(coordinates)}}}};
}

json point_of(json properties, double x, double y) {
  return feature_of(std::move(properties), "Point", {x, y});
}

json coordinates_of(const std::vector<Vec2>& line) {
  json all = json::array();
  for (const Vec2 p : line) all.push_back({p.x, p.y});
  return all;
}

json area_of(json properties, const std::vector<Vec2>& ring) {
  // Compilers differ on whether braces round one value make a list.
  return feature_of(std::move(properties), "Polygon", json::array({coordinates_of(ring)}));
}

std::string collection_of(const json& features) {
  return json{{"type", "FeatureCollection"},
              {"features", features.is_array() ? features : json::array({features})}}
      .dump();
}

json crowded_features(unsigned seed, int towns) {
  std::mt19937 random(seed);
  const auto below = [&](unsigned end) { return static_cast<double>(random() % end); };
  constexpr std::array kWords{"Ay",    "Jøgy",    "Wolf",          "São Tiago", "Ípswich",
                              "fjord", "القاهرة", "Port-of-Spain", "東京"};
  int count = 0;
  const auto name = [&] {
    return std::string(kWords.at(random() % kWords.size())) + std::to_string(++count);
  };
  json all;
  for (int i = 0; i < towns; ++i)
    all.push_back(
        point_of({{"name", name()}, {"rank", below(9)}}, below(6400) / 10, below(4800) / 10));
  for (int i = 0; i < 5; ++i) {
    std::vector<Vec2> line{{below(640), below(480)}};
    for (double angle = below(6); line.size() < 150; angle += (below(100) - 50) / 170)
      line.push_back(line.back() + (Vec2{std::cos(angle), std::sin(angle)} * 4));
    all.push_back(feature_of(name(), "LineString", coordinates_of(line)));
  }
  for (int i = 0; i < 4; ++i) {
    const Vec2 corner{160.0 * i, 0};
    all.push_back(area_of(name(), {corner + Vec2{-60, 0}, corner + Vec2{100, 0},
                                   corner + Vec2{220, 480}, corner + Vec2{60, 480}}));
  }
  return all;
}

PlacedMap place_features(const json& features, PlaceOptions options, Scene scene) {
  options.data = {{.text = collection_of(features), .name = "all"}};
  if (options.projection == PlaceOptions::Projection::automatic && !options.bounds)
    options.projection = PlaceOptions::Projection::pixels;
  scene.width = 640;
  scene.height = 480;
  return place_labels(std::move(scene), options);
}

std::vector<std::vector<Vec2>> ink_of(std::vector<Label> labels, bool with_halos) {
  Typesetter typesetter;
  CpuRenderer renderer(1);
  std::vector<std::vector<Vec2>> all;
  for (Label& label : labels) {
    if (!with_halos) label.style.halo = {};
    const DrawList& list = typesetter.prepare({&label, 1});
    Bounds<Design> box;
    for (const DrawList::Vertex& vertex : list.vertices)
      box.include(Point<Design>{vertex.position[0], vertex.position[1]});
    CpuTarget target{nullptr,
                     static_cast<int>(box.width()) + 2,
                     static_cast<int>(box.height()) + 2,
                     0,
                     1,
                     std::floor(box.left),
                     std::floor(box.bottom)};
    std::vector<std::uint8_t> pixels(static_cast<std::size_t>(4L * target.width * target.height));
    target.pixels = pixels.data();
    renderer.draw(list, target);
    std::vector<Vec2>& ink = all.emplace_back();
    const std::uint8_t* alpha = pixels.data() + 3;
    for (int y = 0; y < target.height; ++y) {
      for (int x = 0; x < target.width; ++x, alpha += 4) {
        if (*alpha > 0) ink.push_back({target.left + x + 0.5, target.top + y + 0.5});
      }
    }
  }
  return all;
}

double nearest(const std::vector<Vec2>& ink, Vec2 point) {
  return length(std::ranges::min(ink, {}, [&](Vec2 p) { return length(p - point); }) - point);
}

Bounds<Design> box_round(const std::vector<Vec2>& ink) {
  Bounds<Design> box;
  for (const Vec2 p : ink) box.include(Point<Design>{p.x, p.y});
  return box;
}

bool encloses(const std::vector<Vec2>& ring, Vec2 p) {
  bool is_inside = false;
  Vec2 a = ring.back();
  for (const Vec2 b : ring) {
    if ((a.y > p.y) != (b.y > p.y) && p.x < std::lerp(a.x, b.x, (p.y - a.y) / (b.y - a.y)))
      is_inside = !is_inside;
    a = b;
  }
  return is_inside;
}

std::vector<std::string> texts_of(const PlacedMap& map) {
  std::vector<std::string> texts;
  std::ranges::transform(map.scene.labels, std::back_inserter(texts), &Label::text);
  return texts;
}

json square_of(json properties, double x, double y, double half) {
  return area_of(
      std::move(properties),
      {{x - half, y - half}, {x + half, y - half}, {x + half, y + half}, {x - half, y + half}});
}

json rectangle_of(json properties, double left, double top, double right, double bottom) {
  return area_of(std::move(properties),
                 {{left, top}, {right, top}, {right, bottom}, {left, bottom}});
}

const Label& label_of(const PlacedMap& map, const std::string& name) {
  const auto found = std::ranges::find_if(map.placed, [&](const PlacedMap::Placed& one) {
    return one.name == name && !one.feature.ends_with("#icon");
  });
  if (found == map.placed.end()) throw std::runtime_error(name + " is not placed");
  return map.scene.labels.at(found->label);
}

std::vector<Vec2> letters_ink(Label label) {
  label.leader.clear();
  return ink_of({std::move(label)}, false)[0];
}

void expect_apart(const Scene& scene) {
  std::vector<const Label*> owners(static_cast<std::size_t>(1L * scene.width * scene.height));
  const Label* label = scene.labels.data();
  for (const std::vector<Vec2>& ink : ink_of(scene.labels, true)) {
    ASSERT_GT(ink.size(), 20) << label->text;
    for (const Vec2 p : ink) {
      ASSERT_TRUE(p.x > 0 && p.y > 0 && p.x < scene.width && p.y < scene.height)
          << label->text << " leaves the map";
      const Label*& owner = owners[static_cast<std::size_t>((std::floor(p.y) * scene.width) + p.x)];
      ASSERT_EQ(owner, nullptr) << label->text << " shares a pixel with " << owner->text;
      owner = label;
    }
    ++label;
  }
}

}  // namespace isoglyph::test
