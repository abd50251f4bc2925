#include "place/background.hpp"

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "place/dots.hpp"
#include "scene/background.hpp"

namespace isoglyph::placing {

std::ptrdiff_t layer_for_image(const Scene::Background& background) {
  const auto found = std::ranges::find_if(background.layers, [](const Scene::Layer& layer) {
    return !layer.image.empty() || !layer.dots.empty();
  });
  return found - background.layers.begin();
}

void take_size(const Scene& scene, PlaceOptions& options, const Host& host) {
  if (options.width == 0 && options.height == 0) {
    options.width = scene.width;
    options.height = scene.height;
  }
  for (const FlatLayer& flat_layer : flatten_layers(scene.background)) {
    if (flat_layer.image.empty() || (options.width != 0 && options.height != 0)) continue;
    const PictureReader image(flat_layer.image, host);
    const double aspect = 1.0 * image.width() / image.height();
    const auto side = [](double length) {
      return static_cast<int>(std::clamp(std::round(length), 1.0, 1e9));
    };
    if (options.width == 0)
      options.width = options.height == 0 ? image.width() : side(options.height * aspect);
    if (options.height == 0) options.height = side(options.width / aspect);
  }
}

bool has_image(const Scene::Background& background) {
  return std::ranges::any_of(flatten_layers(background),
                             [](const FlatLayer& flat_layer) { return !flat_layer.image.empty(); });
}

void check_image(const Scene::Background& background, const View& view, const PlaceOptions& options,
                 const Host& host) {
  if (!options.on_warning || !has_image(background)) return;
  if (view.projection != MapProjection::pixels && !options.bounds)
    options.on_warning(
        "the data is fitted to the map, so it may not match the image; give the image's bounds, "
        "or if the data is in its pixels, set the projection to pixels");
  if (view.projection != MapProjection::pixels || options.background.empty()) return;
  if (const PictureReader image(options.background, host);
      image.width() != view.width || image.height() != view.height) {
    options.on_warning(
        fmt::format("the image is stretched from {} x {} to the map's {} x {}, and the coordinates "
                    "are taken as the map's",
                    image.width(), image.height(), view.width, view.height));
  }
}

LegibilityMap legibility_of(Scene::Background background, const View& view, const Host& host) {
  if (!has_image(background)) return {};
  std::erase_if(background.layers, [](const Scene::Layer& layer) {
    return !layer.dots.empty() && std::ranges::count(kDotLayers, layer.name) > 0;
  });
  const double scale = LegibilityMap::scale_for(view.width, view.height);
  const auto side = [&](int pixels) { return scaled_side(pixels, scale); };
  const Knockout whole;
  return {
      compose_maps(flatten_layers(background),
                   {nullptr, side(view.width), side(view.height), 0, scale}, {&whole, 1}, host)[0],
      view.width};
}

}  // namespace isoglyph::placing
