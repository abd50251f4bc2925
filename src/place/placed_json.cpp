#include "place/placed_json.hpp"

#include "place/record.hpp"
#include "scene/placement_json.hpp"
#include "scene/svg_label.hpp"

namespace isoglyph::placing {

nlohmann::json to_json(const Placement::Named& named, const Style& style) {
  const Label& label = named.label;
  nlohmann::json keys{{"text", label.text}, {"style", named.style}, {"feature", named.id}};
  write_placement({.style = style}, label, keys);
  if (const auto& path = label.path) {
    keys["path"] = {{"along", keys["path"]},
                    {"offset", tidy_number(path->offset)},
                    {"smoothing", tidy_number(path->smoothing.value_or(1))}};
  }
  keys["stamp"] = stamp_of(keys);
  return keys;
}

nlohmann::json to_json(const Scene::Layer& layer) {
  nlohmann::json keys{{"name", layer.name}, {"color", to_hex(layer.color)}};
  for (const Scene::Dot& dot : layer.dots)
    keys["dots"].push_back({tidy_number(dot.x), tidy_number(dot.y), tidy_number(dot.radius)});
  return keys;
}

}  // namespace isoglyph::placing
