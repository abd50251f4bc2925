#include "place/record.hpp"

#include <zlib.h>

#include "place/map_styles.hpp"

namespace isoglyph::placing {

Record read_record(const JsonValue& scene) {
  using Value = const JsonValue&;
  Record record;
  if (!scene.has("place") || scene["place"].is_null()) return record;
  PlaceOptions& options = record.options;
  const auto file = [](Value v) {
    const std::filesystem::path path = v.file().folder / v.text();
    v.announce(path);
    return path.string();
  };
  scene["place"].read({{"data",
                        [&](Value v) {
                          std::ranges::transform(v.items(), std::back_inserter(options.data), file);
                        }},
                       {"rules", [&](Value v) { options.rules = file(v); }},
                       {"name", [&](Value v) { options.name_property = v.text(); }},
                       {"projection",
                        [&](Value v) {
                          options.projection = static_cast<Projection>(
                              v.choice({"auto", "pixels", "mercator", "plate-carree", "flat"}));
                        }},
                       {"bounds",
                        [&](Value v) {
                          const std::vector<JsonValue> sides = v.items();
                          if (sides.size() != 4)
                            v.reject("four numbers: west, south, east and north");
                          options.bounds = {sides[0].number(), sides[1].number(), sides[2].number(),
                                            sides[3].number()};
                        }},
                       {"dots", [&](Value v) { options.dots = v.boolean(); }},
                       {"seed",
                        [&](Value v) {
                          options.seed = v.integer(std::numeric_limits<int>::min(),
                                                   std::numeric_limits<int>::max());
                        }},
                       {"omit",
                        [&](Value v) {
                          for (Value id : v.items()) record.omitted.insert(id.text());
                        }},
                       {"stamps", [&](Value v) {
                          for (const auto& [name, stamp] : v.members())
                            record.style_stamps[name] = stamp.text();
                        }}});
  return record;
}

void write_record(const Record& record, const std::filesystem::path& folder,
                  nlohmann::json& scene) {
  const PlaceOptions& options = record.options;
  nlohmann::json& keys = scene["place"];
  keys["data"] = nlohmann::json::array();
  for (const std::string& file : options.data) keys["data"].push_back(path_from(folder, file));
  keys["projection"] = kProjectionNames.at(static_cast<std::size_t>(options.projection));
  keys["stamps"] = record.style_stamps;
  for (const char* key : {"rules", "name", "bounds", "dots", "seed"}) keys.erase(key);
  if (!options.rules.empty()) keys["rules"] = path_from(folder, options.rules);
  if (!options.name_property.empty()) keys["name"] = options.name_property;
  if (const auto& b = options.bounds)
    keys["bounds"] = {tidy_number(b->west), tidy_number(b->south), tidy_number(b->east),
                      tidy_number(b->north)};
  if (options.dots) keys["dots"] = true;
  if (options.seed) keys["seed"] = *options.seed;
}

std::string stamp_of(nlohmann::json keys) {
  if (keys.is_object()) {
    keys.erase("stamp");
    keys.erase("pinned");
  }
  // By value, since a formatter may write 12 as 12.0.
  std::string text;
  const nlohmann::json flat = keys.flatten();
  for (const auto& [path, value] : flat.items())
    text += path + (value.is_number() ? fmt::format("={}", value.get<double>()) : value.dump());
  return fmt::format("{:08x}",
                     crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

bool stays(const nlohmann::json& label) {
  if (!label.contains("feature")) return true;
  return label.contains("pinned") ? label["pinned"] == true
                                  : label.value("stamp", "") != stamp_of(label);
}

void set_pinned(nlohmann::json& label, bool is_pinned) {
  label.erase("pinned");
  if (is_pinned) {
    label["pinned"] = true;
  } else {
    label["stamp"] = stamp_of(label);
  }
}

nlohmann::json tidy_number(double value) {
  if (value == std::floor(value) && std::abs(value) < 1e15) return static_cast<std::int64_t>(value);
  return value;
}

}  // namespace isoglyph::placing
