#include "isoglyph/place.hpp"

#include "base/threads.hpp"
#include "place/map_data.hpp"
#include "place/scene_file.hpp"
#include "style/limits.hpp"
#include "style/style_json.hpp"

namespace isoglyph {

PlacedMap place_labels(Scene scene, const PlaceOptions& options) {
  using namespace placing;
  std::ranges::for_each(scene.labels, check_label);
  if (!options.background.empty()) scene.background = {.image = options.background};
  PlaceOptions sized = options;
  take_size(scene, sized);
  MapData map = load_map(sized);
  scene.width = map.view.width;
  scene.height = map.view.height;
  NamedStyles styles;
  const nlohmann::json made = styles_for(map.subjects, map.rules, {}, {});
  const JsonFile file{map.rules.file};
  for (const auto& [name, style] : JsonValue(made, file, "styles").members())
    read_style(style, styles[name]);

  Placement placement;
  with_threads(options.threads, [&] {
    placement = place({map.area_for_labels(),
                       map.subjects,
                       &styles,
                       scene.labels,
                       {},
                       {},
                       ground_of(scene.background, map.view),
                       options.dots,
                       options.seed.value_or(0)});
  });
  const std::size_t kept = scene.labels.size();
  for (Placement::Named& named : placement.labels) scene.labels.push_back(std::move(named.label));
  std::ranges::move(placement.dots, std::back_inserter(scene.background.layers));
  std::ranges::move(placement.dropped, std::back_inserter(map.dropped));
  return {std::move(scene), kept, std::move(map.dropped), map.view.projection, map.view.bounds};
}

PlacedMap place_labels_in_file(const std::filesystem::path& scene, const PlaceOptions& options) {
  OutputFiles outputs;
  PlacedMap map;
  with_threads(options.threads, [&] { map = placing::place_in_file(scene, options, outputs); });
  outputs.commit();
  return map;
}

}  // namespace isoglyph
