#include "place/map_data.hpp"

#include "place/geojson.hpp"
#include "place/project.hpp"
#include "scene/backdrop.hpp"

namespace isoglyph::placing {

void take_size(const Scene& scene, PlaceOptions& options) {
  if (options.width == 0 && options.height == 0) {
    options.width = scene.width;
    options.height = scene.height;
  }
  for (const Sheet& sheet : sheets_of(scene.background)) {
    if (sheet.image.empty() || (options.width != 0 && options.height != 0)) continue;
    const PictureReader image(sheet.image);
    const double aspect = 1.0 * image.width() / image.height();
    const auto side = [](double length) {
      return static_cast<int>(std::clamp(std::round(length), 1.0, 1e9));
    };
    if (options.width == 0)
      options.width = options.height == 0 ? image.width() : side(options.height * aspect);
    if (options.height == 0) options.height = side(options.width / aspect);
  }
}

MapData load_map(const PlaceOptions& options, const JsonFile::OnFile& on_file) {
  if (options.data.empty()) fail("there is no GeoJSON to take the names from");
  MapData map;
  if (!options.rules.empty()) {
    const bool is_text = is_json_text(options.rules);
    const SourceText source =
        is_text ? to_source_text("the rules", options.rules) : read_source_text(options.rules);
    map.rules = read_rules(
        source, {source.name, is_text ? "" : std::filesystem::path(options.rules).parent_path(),
                 options.on_warning, on_file});
  }
  std::vector<Layer> layers;
  for (const PlaceOptions::Layer& source : options.data) {
    if (!source.file.empty() &&
        std::ranges::count(options.data, source.file, &PlaceOptions::Layer::file) > 1)
      fail("{} is given twice", source.file.string());
    layers.push_back(load_layer(source));
  }
  check_rules(map.rules, layers, options.on_warning);
  map.view = choose_view(layers, options);
  if (const Box area = map.area_for_labels();
      map.rules.margin_pixels > 2 && std::min(area.width(), area.height()) <= 0)
    fail("{}: the margin leaves nothing of the map", map.rules.file);
  for (Layer& layer : layers) {
    for (Feature& feature : layer.features) project(feature, map.view);
  }
  map.subjects = find_subjects(std::move(layers), map.rules, options, map.dropped);
  if (map.subjects.empty() && !map.dropped.empty() && options.on_warning)
    options.on_warning("no feature is on the map; check its bounds and its projection");
  return map;
}

bool has_image(const Scene::Background& background) {
  return std::ranges::any_of(sheets_of(background),
                             [](const Sheet& sheet) { return !sheet.image.empty(); });
}

void check_image(const Scene::Background& background, const View& view,
                 const PlaceOptions& options) {
  if (!options.on_warning || !has_image(background)) return;
  if (view.projection != Projection::pixels && !options.bounds)
    options.on_warning(
        "the data is fitted to the map, so it may not match the image; give the image's bounds");
  if (view.projection != Projection::pixels || options.background.empty()) return;
  if (const PictureReader image(options.background);
      image.width() != view.width || image.height() != view.height) {
    options.on_warning(
        fmt::format("the image is stretched from {} x {} to the map's {} x {}, and the coordinates "
                    "are taken as the map's",
                    image.width(), image.height(), view.width, view.height));
  }
}

PlacedMap placed_map(Scene scene, MapData map, Placement placement) {
  const std::size_t kept = scene.labels.size();
  PlacedMap result{std::move(scene),    kept,           {}, std::move(map.dropped),
                   map.view.projection, map.view.bounds};
  for (Placement::Named& named : placement.labels) {
    result.scene.labels.push_back(std::move(named.label));
    result.features.push_back(std::move(named.id));
  }
  std::ranges::move(placement.dropped, std::back_inserter(result.dropped));
  return result;
}

Ground ground_of(Scene::Background background, const View& view) {
  if (!has_image(background)) return {};
  std::erase_if(background.layers, [](const Scene::Layer& layer) {
    return !layer.dots.empty() && std::ranges::count(kDotLayers, layer.name) > 0;
  });
  const double scale = Ground::scale_for(view.width, view.height);
  const auto side = [&](int pixels) {
    return std::max(static_cast<int>(std::lround(pixels * scale)), 1);
  };
  const Knockout whole;
  return {compose_maps(sheets_of(background),
                       {nullptr, side(view.width), side(view.height), 0, scale}, {&whole, 1})[0],
          view.width};
}

}  // namespace isoglyph::placing
