#include "place/map_data.hpp"

#include "base/paths.hpp"
#include "base/services.hpp"
#include "place/geojson.hpp"
#include "place/project.hpp"

namespace isoglyph::placing {

MapData load_map(const PlaceOptions& options, const Host& host, const JsonFile::OnFile& on_file) {
  if (options.data.empty()) fail("there is no GeoJSON to take the names from");
  MapData map;
  if (const PlaceOptions::Rules& rules = options.rules;
      !rules.file.empty() || !rules.text.empty()) {
    const SourceText source = rules.file.empty() ? to_source_text("the rules", rules.text)
                                                 : Services::of(host).read_text(rules.file);
    map.rules = read_rules(
        source, {source.name, rules.file.parent_path(), options.on_warning, on_file, host});
  }
  std::vector<Layer> layers;
  for (const PlaceOptions::Layer& source : options.data) {
    if (!source.file.empty() &&
        std::ranges::count(options.data, source.file, &PlaceOptions::Layer::file) > 1)
      fail("{} is given twice", path_text(source.file));
    layers.push_back(load_layer(source, host));
  }
  check_rules(map.rules, layers, options.on_warning);
  map.view = choose_view(layers, options);
  if (const Box area = map.area_for_labels();
      map.rules.margin_pixels > 2 && std::min(area.width(), area.height()) <= 0)
    fail("{}: the margin leaves nothing of the map", map.rules.file);
  for (Layer& layer : layers) {
    for (Feature& feature : layer.features) project(feature, map.view);
  }
  map.objects = collect_objects(std::move(layers), map.rules, options, map.dropped);
  if (map.objects.empty() && !map.dropped.empty() && options.on_warning)
    options.on_warning("no feature is on the map; check its bounds and its projection");
  return map;
}

PlacedMap placed_map(Scene scene, MapData map, PlacementResult placement) {
  PlacedMap result{std::move(scene), {}, std::move(map.dropped), map.view.projection};
  if (result.projection != MapProjection::pixels) result.bounds = map.view.bounds;
  for (PlacementResult::Named& named : placement.labels) {
    result.placed.emplace_back(std::move(named.names)).label = result.scene.labels.size();
    result.scene.labels.push_back(std::move(named.label));
  }
  std::ranges::move(placement.dropped, std::back_inserter(result.dropped));
  result.faults = std::move(placement.faults);
  return result;
}

}  // namespace isoglyph::placing
