#include "place/view.hpp"

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formats/georeference_json.hpp"
#include "gis/access.hpp"
#include "image/decode.hpp"
#include "place/antimeridian.hpp"
#include "place/coordinates.hpp"
#include "place/fitted_projections.hpp"

namespace isoglyph::placing {
namespace {

/// Data that is nearer to a pole than this does not get Mercator by default.
constexpr double kFarLatitude = 80;
constexpr int kDefaultSide = 1600;
/// The margin round the data, for the names at its edge.
constexpr double kFitMarginPixels = 48;
/// Round the outline of the whole world, as a share of its width.
constexpr double kWorldMarginShare = 0.01;
/// How far the map of a single point reaches, in a CRS, whose unit is a metre or a foot.
constexpr double kLonePointReach = 50'000;
/// How far a projected line may stray from its true curve.
constexpr double kCurveTolerancePixels = 0.05;

/// In degrees of the equator.
double northing_of(MapProjection projection, double y) {
  if (projection != MapProjection::mercator) return y;
  return std::asinh(std::tan(std::clamp(y, -89.9, 89.9) * kDegree)) / kDegree;
}

double latitude_of(MapProjection projection, double northing) {
  if (projection != MapProjection::mercator) return northing;
  return std::atan(std::sinh(northing * kDegree)) / kDegree;
}

MapProjection guess_projection(std::span<const Layer> layers, const Bounds<Design>& extent,
                               const PlaceOptions& options) {
  if (!options.bounds && looks_like_pixels(layers, options)) return MapProjection::pixels;
  const double furthest = options.bounds ? std::max(-options.bounds->south, options.bounds->north)
                                         : std::max(-extent.bottom, extent.top);
  return furthest > kFarLatitude ? MapProjection::plate_carree : MapProjection::mercator;
}

void complete_size(View& view, double aspect) {
  if (view.width == 0 && view.height == 0) (aspect >= 1 ? view.width : view.height) = kDefaultSide;
  const double width = view.width > 0 ? view.width : std::round(view.height * aspect);
  const double height = view.height > 0 ? view.height : std::round(view.width / aspect);
  require_drawable_size("the map", width, height);
  view.width = std::max(static_cast<int>(width), 1);
  view.height = std::max(static_cast<int>(height), 1);
}

void turn_to_suit(double aspect, const PlaceOptions& options, View& view) {
  if (options.fit == PlaceOptions::Fit::turn_or_widen && view.width > 0 && view.height > 0 &&
      (aspect > 1) != (view.width > view.height))
    std::swap(view.width, view.height);
}

/// Sets bounds round a middle, whose y is a northing.
void centre_view(Vec2 middle, double per_pixel, View& view) {
  // No more digits than a hundredth of a pixel needs.
  const double steps = std::pow(10, std::ceil(std::log10(100 / per_pixel)) + 1);
  const auto tidy = [&](double value) { return rounded(value, std::max(steps, 1.0)); };
  const Vec2 half = Vec2{view.width / 2.0, view.height / 2.0} * per_pixel;
  view.bounds = {tidy(middle.x - half.x), tidy(latitude_of(view.projection, middle.y - half.y)),
                 tidy(middle.x + half.x), tidy(latitude_of(view.projection, middle.y + half.y))};
}

/// Shows all of `extent`, whose y are northings, and more along one axis if the map's size needs
/// it.
void widen_view(const Bounds<Design>& extent, const PlaceOptions& options, View& view) {
  turn_to_suit(extent.width() / extent.height(), options, view);
  complete_size(view, extent.width() / extent.height());
  centre_view({(extent.left + extent.right) / 2, (extent.bottom + extent.top) / 2},
              std::max(extent.width() / view.width, extent.height() / view.height), view);
}

void fit(Bounds<Design> extent, const PlaceOptions& options, View& view) {
  if (view.projection == MapProjection::mercator) {
    for (double* y : {&extent.bottom, &extent.top})
      *y = northing_of(view.projection, std::clamp(*y, -kMercatorEdge, kMercatorEdge));
  }
  if (std::max(extent.width(), extent.height()) < 1e-5)
    extent = extent.grown(view.projection == MapProjection::crs ? kLonePointReach : 0.5);
  turn_to_suit(extent.width() / std::max(extent.height(), 1e-9), options, view);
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
  centre_view(middle, per_pixel, view);
}

std::string text_of_bounds(const PlaceOptions::Bounds& b) {
  return fmt::format("the bounds {:g} {:g} {:g} {:g}", b.west, b.south, b.east, b.north);
}

/// The bounds as a box whose right side is east of its left.
Bounds<Design> checked_bounds(const PlaceOptions::Bounds& given, bool are_degrees, bool has_crs) {
  Bounds<Design> box{given.west, given.south, given.east, given.north};
  if (are_degrees && box.right < box.left) box.right += 360;
  if (!(std::min(box.width(), box.height()) > 1e-7) || !std::isfinite(box.width() + box.height()))
    fail("{} hold nothing; their order is west, south, east, north", text_of_bounds(given));
  // A fit may reach past the world, though never with its middle.
  if (are_degrees &&
      (std::abs(box.bottom + box.top) > 180 || std::abs(box.left + box.right) > 1440))
    fail("{} are not degrees; {}", text_of_bounds(given),
         has_crs ? "give the edges in the CRS's own units with --extent"
                 : "set the projection to flat for projected coordinates, or to pixels for an "
                   "image's own");
  return box;
}

void take_bounds(const PlaceOptions::Bounds& given, const PlaceOptions& options, View& view) {
  Bounds<Design> box = checked_bounds(given, view.is_in_degrees(), false);
  for (double* y : {&box.bottom, &box.top}) {
    if (view.projection == MapProjection::mercator && std::abs(*y) == 90)
      *y = std::copysign(kMercatorEdge, *y);
  }
  view.bounds = {box.left, box.bottom, box.right, box.top};
  for (double* y : {&box.bottom, &box.top}) *y = northing_of(view.projection, *y);
  if (!(box.height() > 1e-7))
    fail("{} hold nothing; their order is west, south, east, north", text_of_bounds(given));
  if (options.fit != PlaceOptions::Fit::stretch) {
    widen_view(box, options, view);
    return;
  }
  complete_size(view, box.width() / box.height());
  // Some stretch is allowed in plate carrée, where it only amounts to choosing a standard parallel.
  const double stretch = (box.width() / box.height()) / (1.0 * view.width / view.height);
  if ((stretch < 0.95 || stretch > (view.projection == MapProjection::plate_carree ? 1.8 : 1.05)) &&
      options.on_warning) {
    options.on_warning(
        fmt::format("{} are stretched to fill the map; at this width, their height is {:.0f}",
                    text_of_bounds(given), view.height / stretch));
  }
}

Bounds<Design> extent_of_areas(std::span<const Area> areas) {
  Bounds<Design> extent;
  for (const Area& area : areas) extent.include(extent_of(area.front()));
  return extent;
}

Bounds<Design> projected_extent_of(const Layer& layer, Reprojector& reprojector) {
  Bounds<Design> extent;
  for (const Feature& feature : layer.features) {
    for (const Vec2 point : feature.points) {
      if (const std::optional<Vec2> at = reprojector.project(point))
        extent.include(Point<Design>{at->x, at->y});
    }
    for (const Polyline& line : feature.lines) {
      for (const Polyline& part : reprojector.project(unwrapped(line, false)))
        extent.include(extent_of(part));
    }
    for (const Area& area : feature.areas)
      extent.include(extent_of_areas(reprojector.project(unwrapped(Area{area.front()}))));
  }
  return extent;
}

/// What a box of degrees covers on the map. Its sides get more points, since they curve.
std::vector<Area> projected_box(const Bounds<Design>& degrees, Reprojector& reprojector) {
  constexpr int kSteps = 32;
  const Polyline corners =
      ring_around({degrees.left, std::max(degrees.bottom, -90.0),
                   std::min(degrees.right, degrees.left + 360), std::min(degrees.top, 90.0)});
  Polyline ring;
  for (std::size_t side = 0; side < corners.size(); ++side) {
    const Vec2 way = corners[(side + 1) % corners.size()] - corners[side];
    for (int i = 0; i < kSteps; ++i) ring.push_back(corners[side] + (way * (1.0 * i / kSteps)));
  }
  return reprojector.project(Area{ring});
}

bool is_whole_world(std::span<const Layer> layers, const PlaceOptions& options) {
  if (std::ranges::count(layers, options.crs, &Layer::crs) > 0) return false;
  const Bounds<Design> degrees = degree_extent_of(layers);
  return degrees.width() > 320 && degrees.bottom < -45 && degrees.top > 45;
}

void choose_view_in_crs(std::span<const Layer> layers, const PlaceOptions& options, Gis& gis,
                        std::optional<Reprojector>& made, View& view) {
  std::optional<Bounds<Design>> degrees;
  if (options.bounds && !options.bounds_are_projected)
    degrees = checked_bounds(*options.bounds, true, true);
  if (is_fitted_projection(view.crs))
    view.crs = fitted_crs(view.crs, degrees ? *degrees : degree_extent_of(layers));
  Reprojector& reprojector = made.emplace(gis, view.crs);
  if (options.bounds && !degrees) {
    take_bounds(*options.bounds, options, view);
  } else if (options.bounds && degrees) {
    const std::vector<Area> pieces = projected_box(*degrees, reprojector);
    const Bounds<Design> extent = extent_of_areas(pieces);
    if (pieces.size() > 1 && degrees->width() < 180 && options.on_warning)
      options.on_warning(
          fmt::format("{} cross the line where {} cuts the world, so the map shows both sides; "
                      "choose mercator, or a projection that is fitted, such as equal-earth",
                      text_of_bounds(*options.bounds), on_one_line(view.crs, 60)));
    if (!extent.has_area())
      fail("{} are outside all that {} can show; choose a projection for that region",
           text_of_bounds(*options.bounds), on_one_line(view.crs, 60));
    widen_view(extent, options, view);
  } else if (is_whole_world(layers, options)) {
    const Bounds<Design> extent = extent_of_areas(reprojector.world());
    widen_view(extent.grown(kWorldMarginShare * extent.width()), options, view);
  } else {
    Bounds<Design> extent;
    for (const Layer& layer : layers)
      extent.include(layer.crs == options.crs ? extent_of({&layer, 1})
                                              : projected_extent_of(layer, reprojector));
    if (extent.width() < 0)
      fail("the data is outside all that {} can show; choose a projection for its region",
           on_one_line(view.crs, 60));
    fit(extent, options, view);
  }
  const PlaceOptions::Bounds& b = view.bounds;
  reprojector.focus_on({b.west, b.south, b.east, b.north},
                       kCurveTolerancePixels * (b.east - b.west) / view.width);
}

}  // namespace

double View::zoom() const {
  constexpr double kEquatorMetres = 40'075'017;
  if (projection == MapProjection::pixels) return 0;
  const double pixels_per_unit = width / (bounds.east - bounds.west);
  if (!is_in_degrees() && crs.empty()) return std::log2(pixels_per_unit);
  return std::log2(pixels_per_unit * (is_in_degrees() ? 360 : kEquatorMetres) / kEarthPixels);
}

Vec2 View::operator()(Vec2 at) const {
  to_pixels({&at, 1});
  return at;
}

void View::to_pixels(std::span<Vec2> points) const {
  if (projection == MapProjection::pixels) return;
  const double top = northing_of(projection, bounds.north);
  const double span = top - northing_of(projection, bounds.south);
  for (Vec2& at : points) {
    at = {(at.x - bounds.west) / (bounds.east - bounds.west) * width,
          (top - northing_of(projection, at.y)) / span * height};
  }
}

std::optional<Scene::Georeference> View::georeference() const {
  const auto& [west, south, east, north] = bounds;
  if (is_in_degrees())
    return georeference_of_degrees({west, south, east, north},
                                   projection == MapProjection::mercator);
  if (crs.empty()) return std::nullopt;
  return Scene::Georeference{crs, west, south, east, north};
}

void set_projection(std::string_view name, PlaceOptions& options) {
  std::string lower = to_lower(name);
  std::ranges::replace_if(lower, [](char c) { return c == ' ' || c == '_'; }, '-');
  if (lower == "web-mercator") lower = "mercator";
  if (lower == "plate-carrée" || lower == "equirectangular") lower = "plate-carree";
  const auto known = std::ranges::find(kProjectionNames.begin(), kProjectionNames.end() - 1, lower);
  options.projection = static_cast<MapProjection>(known - kProjectionNames.begin());
  options.crs.clear();
  if (options.projection == MapProjection::crs)
    options.crs = is_fitted_projection(lower) ? lower : std::string(name);
}

View choose_view(std::span<const Layer> layers, const PlaceOptions& options, const Host& host,
                 std::optional<Reprojector>& reprojector) {
  if (options.width < 0 || options.height < 0) fail("a map's width and height cannot be negative");
  const Bounds<Design> extent = extent_of(layers);
  if (extent.width() < 0) fail("no feature has a geometry, so there is nothing to place");
  View view{.projection = options.projection,
            .width = options.width,
            .height = options.height,
            .crs = options.crs};
  if (view.projection == MapProjection::automatic)
    view.projection = guess_projection(layers, extent, options);
  for (const Layer& layer : layers) {
    if (view.is_in_degrees() || (view.projection == MapProjection::crs && layer.crs != view.crs))
      check_degrees(layer, options);
  }
  if (view.projection == MapProjection::pixels) {
    if (options.bounds) fail("pixels need no bounds; for a part of them, the projection is flat");
    if (view.width == 0 || view.height == 0)
      fail("the coordinates are pixels, so give the map's width and height, or its background");
    complete_size(view, 1);
    view.bounds = {0, 1.0 * view.height, 1.0 * view.width, 0};
  } else if (view.projection == MapProjection::crs) {
    choose_view_in_crs(layers, options, gis_of(host, "the projection " + on_one_line(view.crs, 60)),
                       reprojector, view);
  } else if (options.bounds) {
    take_bounds(*options.bounds, options, view);
  } else {
    fit(view.is_in_degrees() ? degree_extent_of(layers) : extent, options, view);
  }
  return view;
}

}  // namespace isoglyph::placing
