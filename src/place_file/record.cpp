#include "place_file/record.hpp"

#include <nlohmann/json.hpp>

#include "base/paths.hpp"
#include "place/data_files.hpp"
#include "place_file/layer_rules.hpp"

namespace isoglyph::placing {

namespace fs = std::filesystem;

std::string path_from(const fs::path& folder, const fs::path& file) {
  // Only the folder is resolved. The file may be a link, and the link's name is the layer's name.
  const fs::path path =
      fs::proximate(fs::absolute(file).parent_path(), fs::absolute(folder / ".")) / file.filename();
  return to_source_text("a file's name", portable_text(path)).text;
}

Record read_record(const JsonValue& scene) {
  using Value = const JsonValue&;
  Record record;
  if (!scene.has("place") || scene["place"].is_null()) return record;
  PlaceOptions& options = record.options;
  const auto file = [](Value v) {
    std::filesystem::path path = v.file().folder / to_path(v.text());
    v.announce(path);
    return path;
  };
  const auto layer = [&](Value v) {
    PlaceOptions::Layer one{file(v.is_object() ? v["file"] : v)};
    for (const auto& companion : companions_of(one.file, v.file().host))
      v.announce(companion.second);
    if (v.is_object())
      v.read({{"file", {}},
              {"name", [&](Value name) { one.name = name.text(); }},
              {"layer", [&](Value name) { one.source_layer = name.text(); }}});
    return one;
  };
  const auto edges = [&](Value v, bool are_projected) {
    const std::vector<JsonValue> sides = v.items();
    if (sides.size() != 4) v.reject("four numbers: west, south, east and north");
    options.bounds = {sides[0].number(), sides[1].number(), sides[2].number(), sides[3].number()};
    options.bounds_are_projected = are_projected;
  };
  scene["place"].read(
      {{"data",
        [&](Value v) {
          std::ranges::transform(v.items(), std::back_inserter(options.data), layer);
        }},
       {"rules", [&](Value v) { options.rules.file = file(v); }},
       {"layers", [&](Value v) { record.layer_rules = read_layer_rules(v); }},
       {"asked", [&](Value v) { record.has_asked_view = v.is_object(); }},
       {"name", [&](Value v) { options.name_property = v.text(); }},
       {"projection", [&](Value v) { set_projection(v.text(), options); }},
       {"dataCrs", [&](Value v) { options.data_crs = v.text(); }},
       {"extent", [&](Value v) { edges(v, true); }},
       {"bounds", [&](Value v) { edges(v, false); }},
       {"dpi", [&](Value v) { options.dpi = v.number(); }},
       {"dots", [&](Value v) { options.dots = v.boolean(); }},
       {"seed",
        [&](Value v) {
          options.seed =
              v.integer(std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
        }},
       {"ignoreDatums", [&](Value v) { record.ignores_datums = v.boolean(); }},
       {"drawing", [&](Value v) { record.drawing = v.text(); }},
       {"omit",
        [&](Value v) {
          for (Value id : v.items()) record.omitted.insert(id.text());
        }},
       {"stamps", [&](Value v) {
          for (const auto& [name, stamp] : v.members()) record.style_stamps[name] = stamp.text();
        }}});
  return record;
}

void write_record(const Record& record, const std::filesystem::path& folder,
                  nlohmann::json& scene) {
  const PlaceOptions& options = record.options;
  nlohmann::json& keys = scene["place"];
  keys["data"] = nlohmann::json::array();
  for (const PlaceOptions::Layer& layer : options.data) {
    const nlohmann::json file = path_from(folder, layer.file);
    nlohmann::json entry{{"file", file}};
    if (!layer.name.empty()) entry["name"] = layer.name;
    if (!layer.source_layer.empty()) entry["layer"] = layer.source_layer;
    keys["data"].push_back(entry.size() == 1 ? file : entry);
  }
  keys["projection"] = options.projection == MapProjection::crs
                           ? std::string_view(options.crs)
                           : kProjectionNames.at(static_cast<std::size_t>(options.projection));
  keys["stamps"] = record.style_stamps;
  for (const char* key :
       {"rules", "name", "dataCrs", "bounds", "extent", "dpi", "dots", "seed", "drawing"})
    keys.erase(key);
  if (!options.data_crs.empty()) keys["dataCrs"] = options.data_crs;
  if (options.dpi > 0) keys["dpi"] = tidy_number(options.dpi);
  if (!options.rules.file.empty()) keys["rules"] = path_from(folder, options.rules.file);
  if (!options.name_property.empty()) keys["name"] = options.name_property;
  if (const auto& b = options.bounds)
    keys[options.bounds_are_projected ? "extent" : "bounds"] = {
        tidy_number(b->west), tidy_number(b->south), tidy_number(b->east), tidy_number(b->north)};
  if (!record.has_asked_view) keys.erase("asked");
  keys.erase("ignoreDatums");
  if (record.ignores_datums) keys["ignoreDatums"] = true;
  if (options.dots) keys["dots"] = *options.dots;
  if (!record.drawing.empty()) keys["drawing"] = record.drawing;
  if (options.seed) keys["seed"] = *options.seed;
}

}  // namespace isoglyph::placing
