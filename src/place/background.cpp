#include "place/background.hpp"

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/paths.hpp"
#include "gis/access.hpp"
#include "place/coordinates.hpp"
#include "place/data_files.hpp"
#include "place/dots.hpp"
#include "place/fitted_projections.hpp"
#include "scene/background.hpp"

namespace isoglyph::placing {
namespace {

constexpr std::size_t kMaxLocatedImageBytes = std::size_t{1} << 31U;

/// GDAL is loaded only for an image that may have a georeference.
std::optional<Scene::Georeference> locate(const std::filesystem::path& image,
                                          const PlaceOptions& options, const Host& host,
                                          const JsonFile::OnFile& on_file) {
  if (picture_format_of_file(image, Services::of(host)) != PictureFormat::tiff &&
      companions_of(image, host).empty())
    return std::nullopt;
  try {
    Gis& gis = gis_of(host, "reading where " + path_text(image) + " lies");
    return gis.locate_image(read_with_companions(image, kMaxLocatedImageBytes, host, on_file));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::unsupported) throw;
    if (options.on_warning) options.on_warning(error.what());
    return std::nullopt;
  }
}

/// The CRS that the options ask for. Empty if they leave it open.
std::string asked_crs(const PlaceOptions& options) {
  if (options.projection == MapProjection::mercator) return kWebMercatorCrs;
  return options.projection == MapProjection::plate_carree ? kDegreesCrs : options.crs;
}

}  // namespace

void take_georeference(const std::filesystem::path& image, PlaceOptions& options, const Host& host,
                       const JsonFile::OnFile& on_file) {
  if (image.empty() || options.bounds || options.projection == MapProjection::pixels) return;
  const std::optional<Scene::Georeference> place = locate(image, options, host, on_file);
  if (!place) return;
  const auto& [stated, left, bottom, right, top] = *place;
  options.bounds = {left, bottom, right, top};
  options.bounds_are_projected = true;
  if (options.fit != PlaceOptions::Fit::stretch) {
    // The image cannot be widened to fill the page, so the map is as large as fits on it.
    const double aspect = (right - left) / (top - bottom);
    if (options.fit == PlaceOptions::Fit::turn_or_widen &&
        (aspect > 1) != (options.width > options.height))
      std::swap(options.width, options.height);
    const double height = std::min(1.0 * options.height, options.width / aspect);
    options.width = std::max(static_cast<int>(std::round(height * aspect)), 1);
    options.height = std::max(static_cast<int>(std::round(height)), 1);
  }
  options.fit = PlaceOptions::Fit::stretch;
  if (options.projection == MapProjection::flat) return;
  const std::string asked = asked_crs(options);
  const std::string crs =
      stated.empty() && could_be_degrees({left, bottom, right, top}) ? kDegreesCrs : stated;
  if (!crs.empty() && !asked.empty() &&
      (is_fitted_projection(asked) || !gis_of(host, "projecting").is_same_crs(crs, asked))) {
    fail(
        "{} is in the CRS {}, so the map must be too; give no projection, or convert the image "
        "with gdalwarp",
        path_text(image), on_one_line(crs, 60));
  }
  options.crs = crs.empty() ? asked : crs;
  if (!options.crs.empty()) options.projection = MapProjection::crs;
}

std::filesystem::path lowest_image(const Scene::Background& background) {
  for (const FlatLayer& flat_layer : flatten_layers(background)) {
    if (!flat_layer.image.empty()) return flat_layer.image;
  }
  return {};
}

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
    const PictureReader image = flat_layer.open_image(host);
    const double aspect = 1.0 * image.width() / image.height();
    const auto side = [](double length) {
      return static_cast<int>(std::clamp(std::round(length), 1.0, 1e9));
    };
    if (options.width == 0)
      options.width = options.height == 0 ? image.width() : side(options.height * aspect);
    if (options.height == 0) options.height = side(options.width / aspect);
  }
}

bool has_image(const Scene::Background& background) { return !lowest_image(background).empty(); }

void check_image(const Scene::Background& background, const View& view, const PlaceOptions& options,
                 const Host& host) {
  if (options.bounds && !options.bounds_are_projected &&
      to_lower(path_text(options.background.extension())).starts_with(".tif") &&
      locate(options.background, options, host, {})) {
    fail(
        "{} has bounds of its own, so the names would miss it; leave the bounds out, or crop the "
        "image first with gdal_translate -projwin",
        path_text(options.background));
  }
  if (!options.on_warning || !has_image(background)) return;
  warn_of_unused_metadata(background, host, options.on_warning);
  if (view.projection != MapProjection::pixels && !options.bounds)
    options.on_warning(
        "the data is fitted to the map, so it may not match the image; give the image's bounds, "
        "or if the data is in its pixels, set the projection to pixels");
  if (options.background.empty() || view.projection != MapProjection::pixels) return;
  if (const PictureReader image(options.background, host,
                                background.use_image_metadata.value_or(false));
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
