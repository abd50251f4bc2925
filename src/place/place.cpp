#include "isoglyph/place.hpp"

#include "base/parallel.hpp"
#include "base/services.hpp"
#include "formats/style_json.hpp"
#include "place/background.hpp"
#include "place/map_data.hpp"
#include "place/map_styles.hpp"
#include "style/limits.hpp"

namespace isoglyph {
namespace {

void take_image(const std::filesystem::path& image, Scene::Background& background) {
  if (!background.image.empty() || background.layers.empty()) {
    background.image = image;
    return;
  }
  auto layer = background.layers.begin() + placing::layer_for_image(background);
  if (layer == background.layers.end() || layer->image.empty())
    layer = background.layers.emplace(layer);
  layer->image = image;
}

}  // namespace

PlacedMap place_labels(Scene scene, const PlaceOptions& options) {
  using namespace placing;
  std::ranges::for_each(scene.labels, check_label);
  if (!options.background.empty()) take_image(options.background, scene.background);
  const Host host = host_or_default(options.host);
  PlaceOptions sized = options;
  take_georeference(lowest_image(scene.background), sized, host);
  take_size(scene, sized, host);
  MapData map;
  with_threads(host, options.threads, [&] { map = load_map(sized, host); });
  scene.width = map.view.width;
  scene.height = map.view.height;
  NamedStyles styles;
  const nlohmann::json made = styles_for(map.objects, map.rules, {}, host);
  const JsonFile file{.name = map.rules.file, .folder = map.rules.folder, .host = host};
  for (const auto& [name, style] : JsonValue(made, file, "styles").members())
    read_style(style, styles[name]);

  check_image(scene.background, map.view, sized, host);
  PlacementJob job{map.area_for_labels(), map.objects, &styles, scene.labels};
  job.legibility = legibility_of(scene.background, map.view, host);
  job.draws_dots = options.dots.value_or(false);
  job.seed = options.seed.value_or(0);
  job.on_warning = options.on_warning;
  job.host = &host;
  PlacementResult placement;
  with_threads(host, options.threads, [&] { placement = place(std::move(job)); });
  std::ranges::move(placement.dots, std::back_inserter(scene.background.layers));
  return placed_map(std::move(scene), std::move(map), std::move(placement));
}

}  // namespace isoglyph
