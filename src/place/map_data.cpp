#include "place/map_data.hpp"

#include "base/parallel.hpp"
#include "base/services.hpp"
#include "place/coordinates.hpp"
#include "place/crs_choice.hpp"
#include "place/data_files.hpp"
#include "place/project.hpp"

namespace isoglyph::placing {
namespace {

void project_layers(std::span<Layer> layers, const PlaceOptions& options, View& view,
                    std::optional<Reprojector>& reprojector) {
  const bool map_spans = !options.bounds_are_projected && spans_antimeridian(options.bounds);
  for (Layer& layer : layers) {
    if (reprojector && layer.crs != options.crs) {
      for (Feature& feature : layer.features) project(feature, view, &*reprojector, map_spans);
      continue;
    }
    parallel_for(layer.features.size(),
                 [&](std::size_t i) { project(layer.features[i], view, nullptr, map_spans); });
  }
  if (!reprojector) return;
  if (reprojector->has_torn_shapes() && options.on_warning)
    options.on_warning(
        "this projection has a break at which shapes are not cut, so some are drawn across the "
        "map; cut the data there first");
  outline_world(view, *reprojector);
}

/// Data that is in an image's own pixels is treated as pixels, even if the image has a world file.
PlaceOptions in_pixels_if_off_image(std::span<const Layer> layers, const PlaceOptions& options) {
  if (!options.bounds || !options.bounds_are_projected || options.background.empty() ||
      !options.data_crs.empty() ||
      std::ranges::any_of(layers, [](const Layer& layer) { return !layer.crs.empty(); }))
    return options;
  const Bounds<Design> data = extent_of(layers);
  const PlaceOptions::Bounds& image = *options.bounds;
  const bool meets_image = data.left <= image.east && data.right >= image.west &&
                           data.bottom <= image.north && data.top >= image.south;
  PlaceOptions unlocated = options;
  unlocated.bounds.reset();
  unlocated.bounds_are_projected = false;
  unlocated.crs.clear();
  unlocated.projection = MapProjection::pixels;
  return !meets_image && looks_like_pixels(layers, unlocated) ? unlocated : options;
}

}  // namespace

MapData load_map(const PlaceOptions& options, const Host& host, const JsonFile::OnFile& on_file,
                 bool ignores_datums, const Rules& more_rules) {
  if (options.data.empty()) fail("there is no data to take the names from");
  MapData map;
  map.rules = load_rules(options.rules, options.on_warning, on_file, host);
  std::vector<Layer> layers = load_layers(options, host, on_file);
  check_rules(map.rules, layers, options.on_warning);
  map.rules.list.insert(map.rules.list.end(), more_rules.list.begin(), more_rules.list.end());
  for (const auto& [name, style] : more_rules.styles.items()) map.rules.styles[name] = style;
  for (Layer& layer : layers) {
    if (!ignores_datums || layer.crs.empty() || layer.crs == kDegreesCrs ||
        options.projection == MapProjection::flat || !could_be_degrees(extent_of({&layer, 1})))
      continue;
    layer.crs = kDegreesCrs;
    map.has_ignored_datum = true;
  }
  const PlaceOptions settled = settle_crs(layers, in_pixels_if_off_image(layers, options), host);
  std::optional<Reprojector> reprojector;
  map.view = choose_view(layers, settled, host, reprojector);
  if (const Box area = map.area_for_labels();
      map.rules.margin_pixels > 2 && std::min(area.width(), area.height()) <= 0)
    fail("{}: the margin leaves nothing of the map", map.rules.file);
  project_layers(layers, settled, map.view, reprojector);
  map.objects =
      collect_objects(std::move(layers), map.rules, options, map.view.zoom(), map.dropped);
  if (map.objects.empty() && !map.dropped.empty() && options.on_warning)
    options.on_warning("no feature is on the map; check its bounds and its projection");
  return map;
}

PlacedMap placed_map(Scene scene, MapData map, PlacementResult placement) {
  PlacedMap result{std::move(scene), {}, std::move(map.dropped), map.view.projection};
  if (result.projection != MapProjection::pixels) result.bounds = map.view.bounds;
  result.bounds_are_projected = result.projection == MapProjection::crs;
  // A scene in pixels keeps the georeference that its author gave it.
  if (result.projection != MapProjection::pixels)
    result.scene.georeference = map.view.georeference();
  for (PlacementResult::Named& named : placement.labels) {
    result.placed.emplace_back(std::move(named.names)).label = result.scene.labels.size();
    result.scene.labels.push_back(std::move(named.label));
  }
  std::ranges::move(placement.dropped, std::back_inserter(result.dropped));
  result.faults = std::move(placement.faults);
  return result;
}

}  // namespace isoglyph::placing
