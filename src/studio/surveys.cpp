#include "studio/surveys.hpp"

#include <cmath>

#include "host/exports.hpp"
#include "place/area_fits.hpp"
#include "place/data_files.hpp"
#include "place/object_labels.hpp"
#include "place_file/label_keys.hpp"
#include "place_file/record.hpp"
#include "place_file/recorded_map.hpp"

namespace isoglyph {
namespace {

using nlohmann::json;
using placing::MapObject;

constexpr std::size_t kMostSurveyedNames = 20'000;

/// A label beside a point, or near the middle of a line or an area, for the user to drag into
/// place.
Label rough_label(const MapObject& object, const Style& style) {
  Label label = placing::label_for(object, style);
  label.feature = object.id;
  label.align = Label::Align::center;
  Vec2 at = object.point;
  if (!object.areas.empty()) {
    at = placing::bounds_of(std::ranges::max_element(object.areas, {}, placing::size_of)->front())
             .middle();
    if (!object.overrides.size) label.style.size = placing::least_area_name_size(label.style.size);
  } else if (!object.lines.empty()) {
    const placing::Polyline& line =
        *std::ranges::max_element(object.lines, {}, &placing::Polyline::size);
    at = line[line.size() / 2];
  } else {
    label.align = Label::Align::left;
    at.x += object.symbol_radius + (label.style.size / 4);
  }
  label.x = at.x;
  label.y = at.y + (label.style.size / 3);
  return label;
}

/// A map can be edited without its data. It then has no faults, and a warning says why.
std::vector<PlacedMap::Fault> faults_if_known(const Snapshot& scene, json& warnings) {
  if (!scene.content.json.contains("place")) return {};
  try {
    const JsonFile file = scene.file();
    return placing::faults_of(
        scene.content.scene,
        placing::load_recorded_map({scene.content.json, file}, scene.content.scene), scene.host);
  } catch (const Error& error) {
    warnings.push_back(fmt::format("The names are not checked against the data: {}", error.what()));
    return {};
  }
}

}  // namespace

json survey_layers(const Snapshot& scene) {
  const JsonFile file = scene.file();
  const PlaceOptions recorded = placing::read_record({scene.content.json, file}).options;
  json layers = json::array();
  for (std::size_t i = 0; i < recorded.data.size(); ++i) {
    try {
      const PlaceOptions one{.data = {recorded.data[i]}, .name_property = recorded.name_property};
      for (const placing::Layer& layer : placing::load_layers(one, scene.host, file.on_file))
        layers.push_back({{"name", layer.name},
                          {"file", i},
                          {"count", layer.features.size()},
                          {"properties", placing::properties_of(layer)}});
    } catch (const Error& error) {
      layers.push_back({{"name", recorded.data[i].file.filename().string()},
                        {"file", i},
                        {"count", 0},
                        {"properties", json::array()},
                        {"problem", error.what()}});
    }
  }
  return {{"layers", layers}};
}

json survey_names(const Snapshot& scene) {
  const JsonFile file = scene.file();
  placing::MapData map =
      placing::load_recorded_map({scene.content.json, file}, scene.content.scene);
  std::ranges::stable_sort(map.objects, std::greater(), &MapObject::priority);
  json names = json::array();
  for (const MapObject& object : map.objects) {
    const auto style = scene.content.styles.find(placing::style_name_of(object));
    if (object.name.empty() || object.kind == placing::Kind::shield ||
        style == scene.content.styles.end())
      continue;
    names.push_back(placing::keys_of({{}, style->first, rough_label(object, style->second)},
                                     style->second, file.folder));
    if (names.size() == kMostSurveyedNames) break;
  }
  return {{"names", names}};
}

json survey_problems(const Snapshot& scene) {
  const Scene& drawn = scene.content.scene;
  const std::vector<LabelReport> reports =
      export_scene(drawn, {.reports = true, .options = {.host = scene.host}}).reports;
  json problems = json::array();
  json warnings = json::array();
  std::map<std::string, PlacedMap::Fault::Kind> faults;
  for (const PlacedMap::Fault& fault : faults_if_known(scene, warnings))
    faults[fault.feature] = fault.kind;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const LabelReport& report = reports[i];
    for (const std::size_t other : report.collides_with) {
      if (other > i) problems.push_back({{"kind", "overlap"}, {"labels", {i, other}}});
    }
    if (is_faint(report))
      problems.push_back({{"kind", "contrast"},
                          {"labels", json::array({i})},
                          {"contrast", std::floor(report.contrast.value_or(0) * 10) / 10}});
    if (report.leaves_map) problems.push_back({{"kind", "edge"}, {"labels", json::array({i})}});
    if (const auto fault = faults.find(drawn.labels[i].feature); fault != faults.end())
      problems.push_back({{"kind", "fault"},
                          {"labels", json::array({i})},
                          {"fault", static_cast<int>(fault->second)}});
  }
  return {{"problems", problems}, {"warnings", warnings}};
}

}  // namespace isoglyph
