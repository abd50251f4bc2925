// Map data, rules and the record of a placement, each as far as placed names.

#include <nlohmann/json.hpp>

#include "formats/scene_json.hpp"
#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "host/files.hpp"
#include "place/data_files.hpp"
#include "place_file/record.hpp"
#include "place_file/scene_file.hpp"

namespace isoglyph::test {
namespace {

/// Placement relies on what is checked here, whichever reader made the features.
void read_map_file(const std::string& name, const std::string& bytes) {
  Host host({.executor = {.threads = 1}});
  host.add(name, Bytes(bytes));
  for (const placing::Layer& layer : placing::load_layers({.data = {{name}}}, host, {})) {
    for (const placing::Feature& feature : layer.features) {
      // Writing JSON throws for text that is not UTF-8.
      require(feature.properties.dump().starts_with('{'), "properties are not an object");
      require(std::ranges::none_of(feature.areas, &placing::Area::empty), "an area has no ring");
      placing::for_each_part(feature, [](const placing::Polyline& line, bool) {
        require(!line.empty(), "a line has no points");
        for (const Vec2 point : line)
          require(
              std::abs(point.x) <= kLargestCoordinate && std::abs(point.y) <= kLargestCoordinate,
              "a coordinate is out of range");
      });
    }
  }
}

const std::filesystem::path& folder_with_map_data() {
  static const std::filesystem::path kFolder = [] {
    const std::string data = R"([
      {"properties": {"name": "Faro", "pop": 6, "ref": "N2"}, "geometry": {"type": "Point", "coordinates": [-8, 37]}},
      {"properties": {"name": "Tejo", "ref": "A1"}, "geometry": {"type": "LineString", "coordinates": [[-9, 38], [-4, 40]]}},
      {"properties": {"name": "Iberia"}, "geometry": {"type": "Polygon", "coordinates": [[[-9, 36], [1, 37], [2, 43], [-9, 43]]]}}])";
    const std::string rules = nlohmann::json{{"font", plain_font()}}.dump();
    write_file(scratch_folder() / "data.geojson", {&data, 1});
    write_file(scratch_folder() / "rules.json", {&rules, 1});
    return scratch_folder();
  }();
  return kFolder;
}

}  // namespace

/// Rules may follow a form feed.
void try_geojson(const std::string& input) {
  const std::size_t end = std::min(input.find('\f'), input.size());
  nlohmann::json rules = end < input.size()
                             ? parse_json(to_source_text("rules", input.substr(end + 1)))
                             : nlohmann::json::object();
  if (!rules.is_object()) return;
  rules["font"] = plain_font();
  const PlacedMap map = place_labels({.width = 200, .height = 120},
                                     {.data = {{.text = input.substr(0, end)}},
                                      .rules = {.text = rules.dump()},
                                      .projection = static_cast<PlaceOptions::Projection>(end % 5),
                                      .dots = true,
                                      .threads = 1,
                                      .on_warning = [](const std::string&) {}});
  require(map.placed.size() == map.scene.labels.size(), "a label has no feature");
}

void try_csv(const std::string& input) { read_map_file("data.csv", input); }

void try_topojson(const std::string& input) { read_map_file("data.topojson", input); }

/// A scene's file, which is placed again from what it records.
void try_record(const std::string& input) {
  const std::filesystem::path& folder = folder_with_map_data();
  const auto only_own_files = [&](const std::filesystem::path& file) {
    if (file.parent_path() != folder && file.lexically_normal() != plain_font())
      fail("{} is not in the folder", file.string());
  };
  const JsonFile file{"scene", folder, [](const std::string&) {}, only_own_files};
  const SourceText source = to_source_text("scene", input);
  const nlohmann::json tree = parse_json(source);
  NamedStyles styles;
  const Scene scene = read_scene({tree, file}, styles);
  const placing::Record record = placing::read_record({tree, file});
  // A large map is valid, and would take all the time.
  if (scene.width == 0 || std::max(scene.width, scene.height) > 256 || scene.height == 0 ||
      record.options.dpi > 200)
    return;
  static const Host kHost({.executor = {.threads = 1}});
  const placing::SceneUpdate update =
      placing::place_in_scene(folder / "scene.json", source.text,
                              {.on_warning = file.on_warning, .host = kHost}, only_own_files);
  try {
    const nlohmann::json written = parse_json({"written", update.text});
    require(placing::read_record({written, file}).options.data.size() == record.options.data.size(),
            "placing has changed the list of data");
  } catch (const Error& error) {
    require(false, error.what());
  }
}

}  // namespace isoglyph::test
