#include "place/view.hpp"

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"
#include "place/antimeridian.hpp"

namespace isoglyph::placing {
namespace {

/// Where Web Mercator's square ends.
constexpr double kMercatorEdge = 85.0511287798;
/// Nearer to a pole, Mercator is not chosen unasked.
constexpr double kFarLatitude = 80;
constexpr int kDefaultSide = 1600;
/// Round the data, for the names at its edge.
constexpr double kFitMarginPixels = 48;

/// In degrees of the equator.
double northing_of(MapProjection projection, double y) {
  if (projection != MapProjection::mercator) return y;
  return std::asinh(std::tan(std::clamp(y, -89.9, 89.9) * kDegree)) / kDegree;
}

double latitude_of(MapProjection projection, double northing) {
  if (projection != MapProjection::mercator) return northing;
  return std::atan(std::sinh(northing * kDegree)) / kDegree;
}

/// Calls `visit(line, is_ring)`. A point is a line of one.
template <class Visit>
void for_each_part(const Feature& feature, const Visit& visit) {
  for (const Vec2 point : feature.points) visit(Polyline{point}, false);
  for (const Polyline& line : feature.lines) visit(line, false);
  for (const Area& area : feature.areas) visit(area.front(), true);
}

Bounds<Design> extent_of(const Feature& feature) {
  Bounds<Design> extent;
  for_each_part(feature, [&](const Polyline& line, bool) {
    for (const Vec2 p : line) extent.include(Point<Design>{p.x, p.y});
  });
  return extent;
}

Bounds<Design> extent_of(std::span<const Layer> layers) {
  Bounds<Design> extent;
  for (const Layer& layer : layers) {
    for (const Feature& feature : layer.features) extent.include(extent_of(feature));
  }
  return extent;
}

bool lies_within(const Bounds<Design>& extent, double x, double y) {
  return extent.left >= -x && extent.right <= x && extent.bottom >= -y && extent.top <= y;
}

/// The first feature that is not in degrees, if nearly all are.
std::optional<std::size_t> find_outlier(const Layer& layer) {
  std::vector<std::size_t> outliers;
  for (std::size_t i = 0; i < layer.features.size(); ++i) {
    if (!lies_within(extent_of(layer.features[i]), 361, 90.5)) outliers.push_back(i);
  }
  return !outliers.empty() && 5 * outliers.size() <= layer.features.size() &&
                 !lies_within(extent_of(std::span(&layer, 1)), 90.5, 180.5)
             ? std::optional(outliers[0])
             : std::nullopt;
}

void require_degrees(const Layer& layer) {
  const Bounds<Design> extent = extent_of(std::span(&layer, 1));
  if (lies_within(extent, 361, 90.5)) return;
  if (const std::optional<std::size_t> number = find_outlier(layer)) {
    const Bounds<Design> own = extent_of(layer.features[*number]);
    fail(
        "{}: features[{}] runs from ({:.7g}, {:.7g}) to ({:.7g}, {:.7g}), though most are in "
        "degrees. Mend it; or if these are pixels or projected coordinates, set the projection to "
        "pixels or flat",
        layer.file, *number, own.left, own.bottom, own.right, own.top);
  }
  const std::string range =
      fmt::format("{} runs from ({:.7g}, {:.7g}) to ({:.7g}, {:.7g})", layer.file, extent.left,
                  extent.bottom, extent.right, extent.top);
  if (lies_within(extent, 90.5, 180.5)) {
    fail(
        "{}, and no latitude is past 90. GeoJSON has the longitude first; or if these are pixels, "
        "set the projection to pixels",
        range);
  }
  fail(
      "{}: these are projected coordinates{}, not degrees of longitude and latitude. Set the "
      "projection to flat to draw them as they are, or to pixels if they are the map's own; or "
      "convert them, with ogr2ogr -t_srs EPSG:4326",
      range, layer.crs.empty() ? "" : fmt::format(" ({})", on_one_line(layer.crs, 60)));
}

bool looks_like_pixels(std::span<const Layer> layers, const Bounds<Design>& extent,
                       const PlaceOptions& options) {
  if (lies_within(extent, extent.bottom < 0 ? 361 : 180.5, 90.5)) {
    // Degrees would not fill a map, however small.
    return extent.left >= 0 && extent.bottom >= 0 && extent.right <= options.width &&
           extent.top <= options.height && 2 * extent.right > options.width &&
           2 * extent.top > options.height;
  }
  // Some of a map's features may run well off it.
  const auto suits = [](double from, double to, int side) {
    const double most = side > 0 ? side : kMaxPictureSide;
    return from > -most && from < most && to > 0 && to < 3 * most;
  };
  if (!suits(extent.left, extent.right, options.width) ||
      !suits(extent.bottom, extent.top, options.height))
    return false;
  if (std::min(extent.left, extent.bottom) < 0 &&
      std::ranges::any_of(layers, [](const Layer& one) { return find_outlier(one).has_value(); }))
    return false;
  if (!lies_within(extent, 90.5, 180.5) || (options.width > 0 && 2 * extent.right > options.width))
    return true;
  if (options.width > 0 && options.on_warning)
    options.on_warning(
        "the coordinates are taken as pixels; if they are degrees, GeoJSON has the longitude "
        "first");
  return options.width > 0;
}

MapProjection guess_projection(std::span<const Layer> layers, const Bounds<Design>& extent,
                               const PlaceOptions& options) {
  if (!options.bounds && looks_like_pixels(layers, extent, options)) return MapProjection::pixels;
  const double furthest = options.bounds ? std::max(-options.bounds->south, options.bounds->north)
                                         : std::max(-extent.bottom, extent.top);
  return furthest > kFarLatitude ? MapProjection::plate_carree : MapProjection::mercator;
}

/// Leaves out the widest band of longitudes that has nothing in it, wherever that is.
void fit_longitudes(std::span<const Layer> layers, Bounds<Design>& extent) {
  std::array<Bounds<Design>, 360> degrees;
  const auto include = [&](double x) {
    x -= 360 * std::floor((x + 180) / 360);
    degrees.at(static_cast<std::size_t>(std::clamp(x + 180, 0.0, 359.0)))
        .include(Point<Design>{x, 0});
  };
  for (const Layer& layer : layers) {
    for (const Feature& feature : layer.features)
      for_each_part(feature, [&](const Polyline& given, bool is_ring) {
        const Polyline line = unwrapped(given, is_ring);
        const auto [west, east] = std::ranges::minmax(line, {}, &Vec2::x);
        for (int i = 0; i < std::min(east.x - west.x, 360.0); ++i) include(west.x + i);
        include(east.x);
      });
  }
  std::vector<Bounds<Design>> taken;
  std::ranges::copy_if(degrees, std::back_inserter(taken), [](auto& b) { return b.width() >= 0; });
  // A map of the whole world is cut where it usually is.
  constexpr double kMinGap = 40;
  extent.left = taken.front().left;
  extent.right = taken.back().right;
  double widest = std::max(360 - extent.width(), kMinGap);
  for (std::size_t i = 1; i < taken.size(); ++i) {
    if (taken[i].left - taken[i - 1].right <= widest) continue;
    widest = taken[i].left - taken[i - 1].right;
    extent.left = taken[i].left;
    extent.right = taken[i - 1].right + 360;
  }
}

void complete_size(View& view, double aspect) {
  if (view.width == 0 && view.height == 0) (aspect >= 1 ? view.width : view.height) = kDefaultSide;
  const double width = view.width > 0 ? view.width : std::round(view.height * aspect);
  const double height = view.height > 0 ? view.height : std::round(view.width / aspect);
  require_drawable_size("the map", width, height);
  view.width = std::max(static_cast<int>(width), 1);
  view.height = std::max(static_cast<int>(height), 1);
}

void fit(std::span<const Layer> layers, Bounds<Design> extent, View& view) {
  if (view.is_in_degrees()) fit_longitudes(layers, extent);
  if (view.projection == MapProjection::mercator) {
    for (double* y : {&extent.bottom, &extent.top})
      *y = northing_of(view.projection, std::clamp(*y, -kMercatorEdge, kMercatorEdge));
  }
  if (std::max(extent.width(), extent.height()) < 1e-5) extent = extent.grown(0.5);
  complete_size(view, std::clamp(extent.width() / std::max(extent.height(), 1e-9), 0.25, 4.0));
  const auto inner = [](int side) { return std::max(side - (2 * kFitMarginPixels), 0.7 * side); };
  double per_pixel =
      std::max(extent.width() / inner(view.width), extent.height() / inner(view.height));
  Vec2 middle{(extent.left + extent.right) / 2, (extent.bottom + extent.top) / 2};
  // The world needs no margin.
  if (view.is_in_degrees() && extent.width() > 320 && extent.right <= 180) {
    per_pixel = std::max(360.0 / view.width, extent.height() / view.height);
    middle.x = 0;
    if (view.projection == MapProjection::plate_carree && per_pixel * view.height >= 180)
      middle.y = 0;
  }
  // No more digits than a hundredth of a pixel needs.
  const double steps = std::pow(10, std::ceil(std::log10(100 / per_pixel)) + 1);
  const auto tidy = [&](double value) { return rounded(value, steps); };
  const Vec2 half = Vec2{view.width / 2.0, view.height / 2.0} * per_pixel;
  view.bounds = {tidy(middle.x - half.x), tidy(latitude_of(view.projection, middle.y - half.y)),
                 tidy(middle.x + half.x), tidy(latitude_of(view.projection, middle.y + half.y))};
}

void take_bounds(const PlaceOptions::Bounds& given, const OnWarning& on_warning, View& view) {
  PlaceOptions::Bounds& b = view.bounds = given;
  if (view.is_in_degrees() && b.east < b.west) b.east += 360;
  for (double* y : {&b.south, &b.north}) {
    if (view.projection == MapProjection::mercator && std::abs(*y) == 90)
      *y = std::copysign(kMercatorEdge, *y);
  }
  const Vec2 size{b.east - b.west,
                  northing_of(view.projection, b.north) - northing_of(view.projection, b.south)};
  const std::string text = fmt::format("the bounds {:g} {:g} {:g} {:g}", given.west, given.south,
                                       given.east, given.north);
  if (!(std::min(size.x, size.y) > 1e-7) || !std::isfinite(size.x + size.y))
    fail("{} hold nothing; their order is west, south, east, north", text);
  // A fit may reach past the world, though never with its middle.
  if (view.is_in_degrees() &&
      (std::abs(b.south + b.north) > 180 || std::abs(b.west + b.east) > 1440))
    fail(
        "{} are not degrees; set the projection to flat for projected coordinates, or to pixels "
        "for an image's own",
        text);
  complete_size(view, size.x / size.y);
  // To narrow a plate carrée somewhat is only to choose its standard parallel.
  const double stretch = (size.x / size.y) / (1.0 * view.width / view.height);
  if ((stretch < 0.95 || stretch > (view.projection == MapProjection::plate_carree ? 1.8 : 1.05)) &&
      on_warning) {
    on_warning(
        fmt::format("{} are stretched to fill the map; at this width, their height is {:.0f}", text,
                    view.height / stretch));
  }
}

}  // namespace

Vec2 View::operator()(Vec2 at) const {
  if (projection == MapProjection::pixels) return at;
  const double top = northing_of(projection, bounds.north);
  return {(at.x - bounds.west) / (bounds.east - bounds.west) * width,
          (top - northing_of(projection, at.y)) / (top - northing_of(projection, bounds.south)) *
              height};
}

View choose_view(std::span<const Layer> layers, const PlaceOptions& options) {
  if (options.width < 0 || options.height < 0) fail("a map's width and height cannot be negative");
  const Bounds<Design> extent = extent_of(layers);
  if (extent.width() < 0) fail("no feature has a geometry, so there is nothing to place");
  View view{options.projection, {}, options.width, options.height};
  if (view.projection == MapProjection::automatic)
    view.projection = guess_projection(layers, extent, options);
  if (view.is_in_degrees()) std::ranges::for_each(layers, require_degrees);
  if (view.projection == MapProjection::pixels) {
    if (options.bounds) fail("pixels need no bounds; for a part of them, the projection is flat");
    if (view.width == 0 || view.height == 0)
      fail("the coordinates are pixels, so give the map's width and height, or its background");
    complete_size(view, 1);
    view.bounds = {0, 1.0 * view.height, 1.0 * view.width, 0};
  } else if (options.bounds) {
    take_bounds(*options.bounds, options.on_warning, view);
  } else {
    fit(layers, extent, view);
  }
  return view;
}

}  // namespace isoglyph::placing
