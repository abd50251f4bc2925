#include "place/crs_choice.hpp"

#include "gis/access.hpp"
#include "place/coordinates.hpp"
#include "place/fitted_projections.hpp"
#include "place/reprojection.hpp"
#include "place/view.hpp"

namespace isoglyph::placing {
namespace {

/// A projection's name that is misspelt would otherwise get only PROJ's answer.
CrsInfo describe_map_crs(const std::string& crs, const Host& host) {
  try {
    return gis_of(host, "the projection " + on_one_line(crs, 60)).describe_crs(crs);
  } catch (const Error&) {
    if (crs.find_first_of(":=[{ 0123456789") != std::string::npos) throw;
    std::vector<std::string_view> names = fitted_projection_names();
    names.insert(names.begin(), kProjectionNames.begin(), kProjectionNames.end() - 1);
    fail("the projection \"{}\" is not a CRS such as EPSG:3035, or a known name{}",
         on_one_line(crs, 60), suggest(crs, names));
  }
}

/// Leaves a layer either in degrees or with a projected CRS. Returns whether it has such a CRS.
bool settle_layer_crs(Layer& layer, const PlaceOptions& options, const Host& host) {
  const bool is_stated = !layer.crs.empty();
  if (!is_stated) layer.crs = options.data_crs;
  if (layer.crs.empty() || layer.crs == kDegreesCrs) return false;
  const bool fits_degrees = could_be_degrees(extent_of({&layer, 1}));
  const std::string crs = on_one_line(layer.crs, 60);
  std::string doubt = "its coordinates are too small for that";
  try {
    Gis& gis = gis_of(host, fmt::format("reading projected coordinates ({})", crs));
    if (gis.describe_crs(layer.crs).is_geographic) {
      check_degrees(layer, {.name_property = options.name_property});
      convert_to_degrees(layer, gis);
      return false;
    }
    if (!fits_degrees) return true;
  } catch (const Error& error) {
    const bool is_unknown =
        error.code() == ErrorCode::unsupported || error.code() == ErrorCode::not_found;
    if (!is_unknown) throw;
    if (!fits_degrees || !is_stated) fail(error.code(), "{}: {}", layer.file, error.what());
    doubt = "that is not known here";
  }
  if (is_stated && options.on_warning)
    options.on_warning(fmt::format("{} states the CRS {}, but {}, so it is read as degrees",
                                   layer.file, crs, doubt));
  layer.crs = kDegreesCrs;
  return false;
}

/// For a flat map, which is in the CRS that its layers agree on.
std::string shared_crs(std::span<const Layer> layers, const PlaceOptions& options) {
  std::string crs = options.data_crs;
  for (const Layer& layer : layers) {
    if (layer.crs.empty() || layer.crs == crs) continue;
    if (!crs.empty()) return "";
    crs = layer.crs;
  }
  return crs;
}

/// Coordinates that are not degrees, in a file that states no CRS, are most likely the map's.
void assume_map_crs(Layer& layer, const PlaceOptions& options) {
  if (!layer.crs.empty() || is_mostly_degrees(layer)) return;
  layer.crs = options.crs;
  if (options.on_warning)
    options.on_warning(
        fmt::format("{} states no CRS, so it is taken to be in the map's, {}; if it is not, give "
                    "its CRS with --data-crs",
                    layer.file, on_one_line(options.crs, 60)));
}

}  // namespace

PlaceOptions settle_crs(std::span<Layer> layers, PlaceOptions options, const Host& host) {
  using enum MapProjection;
  MapProjection& projection = options.projection;
  if (projection == automatic && !options.crs.empty()) projection = crs;
  if ((projection == crs) == options.crs.empty())
    fail("a map has either a CRS or one of the other projections");
  if (projection == flat) options.crs = shared_crs(layers, options);
  if (projection == pixels || projection == flat) return options;
  if (projection == crs && !is_fitted_projection(options.crs) &&
      describe_map_crs(options.crs, host).is_geographic) {
    projection = plate_carree;
    options.crs.clear();
  }
  for (Layer& layer : layers) {
    if (!settle_layer_crs(layer, options, host)) continue;
    if (projection == automatic) std::tie(projection, options.crs) = std::pair(crs, layer.crs);
    if (layer.crs != options.crs) convert_to_degrees(layer, gis_of(host, "projecting"));
  }
  const bool has_known_crs = projection == crs && !is_fitted_projection(options.crs);
  for (Layer& layer : layers) {
    if (has_known_crs) assume_map_crs(layer, options);
  }
  if (options.bounds && options.bounds_are_projected && !has_known_crs &&
      projection != plate_carree) {
    if (projection != automatic || std::ranges::all_of(layers, is_mostly_degrees))
      fail(
          "the map's edges are in projected coordinates, but nothing says in which CRS; set the "
          "projection to that CRS, such as EPSG:3857");
    projection = flat;
  }
  return options;
}

}  // namespace isoglyph::placing
