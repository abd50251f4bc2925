#pragma once

#include <sstream>

#include <gmock/gmock.h>

#include "formats/json_reader.hpp"
#include "support/geojson.hpp"
#include "support/maps.hpp"

namespace isoglyph::test {

inline constexpr Vec2 kZurich{8.54, 47.37};
inline constexpr Vec2 kMalmo{13, 55.6};

/// A folder that has towns.geojson, with Zürich and Malmö.
class GisTest : public testing::Test, protected Workspace {
 protected:
  GisTest() {
    write("towns.geojson", collection_of({point_of("Zürich", kZurich.x, kZurich.y),
                                          point_of("Malmö", kMalmo.x, kMalmo.y)}));
  }

  /// Runs a shell command that must succeed, and returns its output.
  std::string tool(const std::string& command) const {  // NOLINT(*-nodiscard)
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.err;
    return outcome.out;
  }
  /// Places into a new s.json, and returns the messages.
  std::string place(const std::string& arguments) const {  // NOLINT(*-nodiscard)
    std::filesystem::remove(path("s.json"));
    return run("place -o s.json --dots " + arguments).err;
  }
  [[nodiscard]] nlohmann::json scene() const { return parse_json({"s.json", read("s.json")}); }

  [[nodiscard]] std::vector<std::string> features() const {
    std::vector<std::string> all;
    for (const Label& label : load_scene(path("s.json")).labels)
      all.push_back(label.feature.substr(0, label.feature.rfind('@')));
    std::ranges::sort(all);
    return all;
  }

  /// Where gdaltransform has a place on the map of s.json.
  [[nodiscard]] Vec2 pixel_of(Vec2 degrees) const {
    const Scene map = load_scene(path("s.json"));
    const auto [crs, left, bottom, right, top] = map.georeference.value_or(Scene::Georeference());
    Vec2 at;
    std::istringstream(tool(fmt::format("echo {} {} | gdaltransform -s_srs EPSG:4326 -t_srs '{}'",
                                        degrees.x, degrees.y, crs))) >>
        at.x >> at.y;
    return {(at.x - left) / (right - left) * map.width, (top - at.y) / (top - bottom) * map.height};
  }

  void expect_dot_at(Vec2 pixel) const {
    double nearest = 1e9;
    for (const Scene::Layer& layer : load_scene(path("s.json")).background.layers) {
      for (const Scene::Dot& dot : layer.dots)
        nearest = std::min(nearest, length(Vec2{dot.x, dot.y} - pixel));
    }
    EXPECT_LT(nearest, 0.15) << pixel.x << ", " << pixel.y;
  }
};

}  // namespace isoglyph::test
