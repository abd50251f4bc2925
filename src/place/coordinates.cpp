#include "place/coordinates.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "gis/gis.hpp"
#include "image/decode.hpp"
#include "place/antimeridian.hpp"

namespace isoglyph::placing {
namespace {

constexpr double kMostLatitude = 90.5;
constexpr double kMostLongitude = 180.5;
constexpr double kMostEastLongitude = 361;

bool lies_within(const Bounds<Design>& extent, double x, double y) {
  return extent.left >= -x && extent.right <= x && extent.bottom >= -y && extent.top <= y;
}

bool box_holds(const Bounds<Design>& box, Vec2 p) {
  return p.x >= box.left && p.x <= box.right && p.y >= box.bottom && p.y <= box.top;
}

std::string describe_feature(const Layer& layer, const Feature& feature,
                             const PlaceOptions& options) {
  const auto name =
      feature.properties.find(options.name_property.empty() ? "name" : options.name_property);
  const bool has_name = name != feature.properties.end() && name->is_string();
  return fmt::format(
      "{}: features[{}]{}", layer.file, &feature - layer.features.data(),
      has_name ? fmt::format(" (\"{}\")", on_one_line(name->get<std::string>(), 60)) : "");
}

/// Counts how many of some layers' positions are valid as degrees.
struct DegreeSurvey {
  std::size_t inside = 0;
  std::size_t outside = 0;
  Bounds<Design> inside_extent;
  bool has_fractions = false;
  const Feature* stray_feature = nullptr;  ///< The first that has a position outside.
  Vec2 stray;
};

DegreeSurvey survey_degrees(std::span<const Layer> layers, double most_longitude) {
  DegreeSurvey survey;
  const auto count = [&](const Feature& feature, Vec2 p) {
    if (std::abs(p.x) <= most_longitude && std::abs(p.y) <= kMostLatitude) {
      ++survey.inside;
      survey.inside_extent.include(Point<Design>{p.x, p.y});
      survey.has_fractions = survey.has_fractions || p.x != std::floor(p.x);
    } else if (survey.outside++ == 0) {
      survey.stray_feature = &feature;
      survey.stray = p;
    }
  };
  for (const Layer& layer : layers) {
    for (const Feature& feature : layer.features) {
      for_each_part(feature, [&](const Polyline& line, bool) {
        for (const Vec2 p : line) count(feature, p);
      });
    }
  }
  return survey;
}

/// Whether a few positions lie far from the rest, and would lie among them with their coordinates
/// swapped or with a decimal point.
bool has_typing_mistake(const DegreeSurvey& survey) {
  const bool are_few = survey.outside == 1 || 4 * survey.outside <= survey.inside;
  // Whole numbers are usual for pixels, so they need more evidence.
  if (survey.outside == 0 || !are_few || survey.inside < (survey.has_fractions ? 1U : 2U))
    return false;
  const Bounds<Design> around = survey.inside_extent.grown(survey.has_fractions ? 30 : 5);
  const Vec2 p = survey.stray;
  if (box_holds(around, p)) return false;
  // The other points may be anywhere on Earth, but a single coordinate out of range is evidence
  // enough.
  const bool has_one_bad = (std::abs(p.x) <= kMostLongitude) != (std::abs(p.y) <= kMostLatitude);
  if (survey.has_fractions && has_one_bad && survey.inside > 1) return true;
  if (box_holds(around, {p.y, p.x})) return true;
  constexpr int kMostDecimals = 8;
  for (int x_shift = 0; x_shift <= kMostDecimals; ++x_shift) {
    for (int y_shift = 0; y_shift <= kMostDecimals; ++y_shift) {
      if ((x_shift == 0 || y_shift == 0 || survey.has_fractions) &&
          box_holds(around, {p.x / std::pow(10, x_shift), p.y / std::pow(10, y_shift)}))
        return true;
    }
  }
  return false;
}

bool are_mistyped_degrees(std::span<const Layer> layers, const PlaceOptions& options) {
  const DegreeSurvey survey = survey_degrees(layers, kMostLongitude);
  const Bounds<Design>& most = survey.inside_extent;
  if (std::min(most.left, most.bottom) < 0 && survey.outside > 0 &&
      4 * survey.outside <= survey.inside)
    return true;
  const bool spreads_over_map = options.height > 0 && 10 * most.width() > options.width &&
                                10 * most.height() > options.height;
  const bool fills_map = options.width > 0 && (2 * most.right > options.width || spreads_over_map);
  return !fills_map && has_typing_mistake(survey);
}

[[noreturn]] void refuse_as_degrees(const Layer& layer, const PlaceOptions& options) {
  const DegreeSurvey survey = survey_degrees({&layer, 1}, kMostEastLongitude);
  const Vec2 p = survey.stray;
  const std::string stray =
      fmt::format("{} has the position ({:.9g}, {:.9g})",
                  describe_feature(layer, *survey.stray_feature, options), p.x, p.y);
  const Bounds<Design> extent = extent_of({&layer, 1});
  if (lies_within(extent, kMostLatitude, kMostLongitude)) {
    fail(
        "{}, and no latitude is past 90. Map data has the longitude first; or if these are pixels, "
        "set the projection to pixels",
        stray);
  }
  if (survey.inside >= survey.outside) {
    fail(
        "{}, though the rest are in degrees. Mend it: a decimal point may be missing, or the "
        "latitude may be first. If these are pixels or projected coordinates, set the projection "
        "to pixels or flat",
        stray);
  }
  fail(
      "{}, and the layer runs from ({:.7g}, {:.7g}) to ({:.7g}, {:.7g}): these are projected "
      "coordinates, not degrees of longitude and latitude. Give their CRS with --data-crs; or set "
      "the projection to flat to draw them as they are, or to pixels if they are the map's own",
      stray, extent.left, extent.bottom, extent.right, extent.top);
}

/// Warns of a point that is valid, but lies far from the others and would lie among them if it were
/// corrected. Only the outermost points need to be tested.
void warn_of_stray_point(const Layer& layer, const PlaceOptions& options) {
  std::vector<std::pair<Vec2, const Feature*>> points;
  for (const Feature& feature : layer.features) {
    for (const Vec2 p : feature.points) points.emplace_back(p, &feature);
  }
  if (points.size() < 3) return;
  for (const Vec2 way : {Vec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
    const auto& outermost =
        *std::ranges::max_element(points, {}, [&](const auto& one) { return dot(one.first, way); });
    Bounds<Design> rest;
    for (const auto& one : points) {
      if (&one != &outermost) rest.include(Point<Design>{one.first.x, one.first.y});
    }
    const double size = std::max(rest.width(), rest.height());
    const Vec2 p = outermost.first;
    const Bounds<Design> among = rest.grown(std::clamp(size, 3.0, 10.0));
    const bool is_swapped =
        box_holds(among, {p.y, p.x}) && !box_holds(rest.grown(std::clamp(2 * size, 6.0, 20.0)), p);
    const bool lacks_point =
        p.x > kMostLongitude && rest.right < kMostLongitude / 2 &&
        (box_holds(among, {p.x / 10, p.y}) || box_holds(among, {p.x / 100, p.y}));
    if (!is_swapped && !lacks_point) continue;
    options.on_warning(fmt::format(
        "{} is at ({:.9g}, {:.9g}), far from the rest; {}",
        describe_feature(layer, *outermost.second, options), p.x, p.y,
        is_swapped ? "its latitude may be first" : "its longitude may lack a decimal point"));
    return;
  }
}

void warn_of_crossings(const Layer& layer, const PlaceOptions& options) {
  const bool map_spans = !options.bounds_are_projected && spans_antimeridian(options.bounds);
  std::string first;
  std::size_t count = 0;
  for (const Feature& feature : layer.features) {
    std::optional<std::pair<double, double>> step;
    for_each_part(feature, [&](const Polyline& line, bool is_ring) {
      if (!step) step = guessed_crossing(line, is_ring, map_spans);
    });
    if (step && count++ == 0)
      first = fmt::format("{} steps from longitude {:g} to {:g}",
                          describe_feature(layer, feature, options), step->first, step->second);
  }
  if (count == 0) return;
  options.on_warning(fmt::format(
      "{}, which is taken to cross the antimeridian{}. If it goes the long way round, add a point "
      "between the two; if it does cross, cut it there or let its longitudes run past 180",
      first, count > 1 ? fmt::format(", as are {} more", count - 1) : ""));
}

}  // namespace

bool could_be_degrees(const Bounds<Design>& extent) {
  return lies_within(extent, kMostEastLongitude, kMostLatitude);
}

bool is_mostly_degrees(const Layer& layer) {
  const DegreeSurvey survey = survey_degrees({&layer, 1}, kMostEastLongitude);
  return survey.inside >= survey.outside;
}

bool looks_like_pixels(std::span<const Layer> layers, const PlaceOptions& options) {
  if (std::ranges::count(layers, kDegreesCrs, &Layer::crs) > 0) return false;
  const Bounds<Design> extent = extent_of(layers);
  if (lies_within(extent, extent.bottom < 0 ? kMostEastLongitude : kMostLongitude, kMostLatitude)) {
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
      !suits(extent.bottom, extent.top, options.height) || are_mistyped_degrees(layers, options))
    return false;
  if (!lies_within(extent, kMostLatitude, kMostLongitude) ||
      (options.width > 0 && 2 * extent.right > options.width))
    return true;
  if (options.width > 0 && options.on_warning)
    options.on_warning(
        "the coordinates are taken as pixels; if they are degrees, GeoJSON has the longitude "
        "first");
  return options.width > 0;
}

void check_degrees(const Layer& layer, const PlaceOptions& options) {
  if (layer.was_converted) return;
  if (!could_be_degrees(extent_of({&layer, 1}))) refuse_as_degrees(layer, options);
  if (!options.on_warning) return;
  warn_of_stray_point(layer, options);
  warn_of_crossings(layer, options);
}

bool spans_antimeridian(const std::optional<PlaceOptions::Bounds>& bounds) {
  if (!bounds) return false;
  // A fitted map of the world may reach past both ends.
  return bounds->east < bounds->west || (bounds->east > 180) != (bounds->west < -180);
}

Bounds<Design> degree_extent_of(std::span<const Layer> layers) {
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
  // The widest band of longitudes that has nothing in it is left out. A map of the whole world is
  // cut where it usually is.
  constexpr double kMinGap = 40;
  Bounds<Design> extent = extent_of(layers);
  extent.left = taken.front().left;
  extent.right = taken.back().right;
  double widest = std::max(360 - extent.width(), kMinGap);
  for (std::size_t i = 1; i < taken.size(); ++i) {
    if (taken[i].left - taken[i - 1].right <= widest) continue;
    widest = taken[i].left - taken[i - 1].right;
    extent.left = taken[i].left;
    extent.right = taken[i - 1].right + 360;
  }
  return extent;
}

}  // namespace isoglyph::placing
