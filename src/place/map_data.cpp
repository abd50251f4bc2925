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
  for (const std::string& source : options.data) {
    if (std::ranges::count(options.data, source) > 1)
      fail("{} is given twice", on_one_line(to_source_text("a file's name", source).text, 200));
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

bool is_dot_layer(const std::string& name) { return std::ranges::count(kDotLayers, name) > 0; }

Ground ground_of(Scene::Background background, const View& view) {
  if (!has_image(background)) return {};
  std::erase_if(background.layers, [](const Scene::Layer& layer) {
    return !layer.dots.empty() && is_dot_layer(layer.name);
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
