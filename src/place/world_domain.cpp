#include "place/world_domain.hpp"

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formats/georeference_json.hpp"

namespace isoglyph::placing {
namespace {

/// Past the pole, so that a region's edge never runs along a shape's.
constexpr double kBeyondPole = 91;
/// A cap is repeated this many times to either side, for shapes that go round the world.
constexpr int kCapTurns = 2;

bool is_method(std::string_view method, std::string_view methods) {
  return std::ranges::count(split(methods, ' '), method) > 0;
}

std::optional<double> crs_parameter(const CrsInfo& crs, const std::string& name) {
  const auto found = crs.parameters.find(name);
  return found == crs.parameters.end() ? std::nullopt : parse_real(found->second);
}

/// How far from its centre, in degrees, a projection is drawn. 0 if it has no such centre.
double cap_radius_of(std::string_view method, const CrsInfo& crs) {
  if (method == "ortho") return 89.9;
  // The point opposite the centre is the whole rim.
  if (is_method(method, "laea aeqd")) return 178;
  // These grow without limit.
  if (is_method(method, "stere sterea ups")) return 120;
  if (method == "gnom") return 70;
  if (is_method(method, "geos nsper tpers")) {
    constexpr double kEarthRadiusMetres = 6378137;
    const double height = std::max(crs_parameter(crs, "h").value_or(0), 1e4);
    return 0.99 * std::acos(kEarthRadiusMetres / (kEarthRadiusMetres + height)) / kDegree;
  }
  // Projections for one country, which fold over far from it.
  const bool is_local = method.empty() || is_method(method,
                                                    "omerc somerc krovak nzmg labrd cass gstmerc "
                                                    "col_urban alsk gs48 gs50 lee_os mil_os");
  return is_local ? 30 : 0;
}

double angle_between_places(Vec2 a, Vec2 b) {
  const double cosine =
      (std::sin(a.y * kDegree) * std::sin(b.y * kDegree)) +
      (std::cos(a.y * kDegree) * std::cos(b.y * kDegree) * std::cos((a.x - b.x) * kDegree));
  return std::acos(std::clamp(cosine, -1.0, 1.0)) / kDegree;
}

/// The circle round a place on the globe, with longitudes that do not jump.
Polyline circle_on_globe(Vec2 centre, double radius) {
  const Vec2 latitude{std::cos(centre.y * kDegree), std::sin(centre.y * kDegree)};
  const auto at = [&](double bearing) {
    const double out = std::cos(radius * kDegree);
    const double north = std::sin(radius * kDegree) * std::cos(bearing * kDegree);
    const double east = std::sin(radius * kDegree) * std::sin(bearing * kDegree);
    const double up = (out * latitude.y) + (north * latitude.x);
    return Vec2{centre.x + (std::atan2(east, (out * latitude.x) - (north * latitude.y)) / kDegree),
                std::asin(std::clamp(up, -1.0, 1.0)) / kDegree};
  };
  Polyline circle{at(0)};
  for (double bearing = 0, step = 1; bearing < 360;) {
    Vec2 next = at(std::min(bearing + step, 360.0));
    const double turn = std::remainder(next.x - circle.back().x, 360);
    // Near a pole, a short step spans many degrees of longitude.
    if (std::abs(turn) > 2 && step > 1e-4) {
      step /= 2;
      continue;
    }
    next.x = circle.back().x + turn;
    circle.push_back(next);
    bearing += step;
    step = std::min(2 * step, 1.0);
  }
  return circle;
}

/// How far inside its cut a map must end, so that no point lands on the far side. A shift of datum
/// moves the cut a little.
double inset_from_cut(double meridian, CrsTransform& transform) {
  constexpr double kStep = 0.2;
  const auto is_smooth = [&](double inset, double side, double latitude) {
    Polyline points;
    for (const double in : {0.0, kStep, 2 * kStep})
      points.push_back({meridian + (side * (180 - inset - in)), latitude});
    transform.from_degrees(points);
    return !(length(points[0] - points[1]) > 10 * length(points[1] - points[2]));
  };
  for (const double inset : {0.0, 1e-6, 0.01}) {
    const auto holds_at = [&](double y) {
      return is_smooth(inset, -1, y) && is_smooth(inset, 1, y);
    };
    if (std::ranges::all_of(std::array{-84.0, -60.0, -20.0, 20.0, 60.0, 84.0}, holds_at))
      return inset;
  }
  return 0.1;
}

Polyline moved_east(Polyline line, double degrees) {
  for (Vec2& point : line) point.x += degrees;
  return line;
}
Area moved_east(Area area, double degrees) {
  for (Polyline& ring : area) ring = moved_east(std::move(ring), degrees);
  return area;
}

Bounds<Design> shape_extent(const Polyline& line) { return extent_of(line); }
Bounds<Design> shape_extent(const Area& area) { return extent_of(area.front()); }

}  // namespace

Polyline ring_around(const Bounds<Design>& box) {
  return {
      {box.left, box.bottom}, {box.right, box.bottom}, {box.right, box.top}, {box.left, box.top}};
}

WorldDomain::WorldDomain(const CrsInfo& crs, CrsTransform& transform) {
  const auto found = crs.parameters.find("proj");
  const std::string method = found == crs.parameters.end() ? "" : found->second;
  const auto number = [&](const char* name) { return crs_parameter(crs, name); };
  Vec2 centre{number("lon_0").value_or(number("lonc").value_or(0)) + crs.prime_meridian,
              number("lat_0").value_or(0)};
  if (method.empty()) centre = crs.middle_of_use;
  if (method == "utm") centre.x = (6 * number("zone").value_or(30.5)) - 183;
  if (method == "ups") {
    Polyline poles{{0, 89}, {0, -89}};
    transform.from_degrees(poles);
    centre.y = length(poles[0]) < length(poles[1]) ? 90 : -90;
  }
  if (const double radius = cap_radius_of(method, crs); radius > 0) {
    set_cap(centre, radius);
    return;
  }
  if (is_method(method, "utm tmerc etmerc")) {
    // On the equator it grows without limit, 90 degrees from its meridian.
    add_box({centre.x - 60, -90, centre.x + 60, 90});
    return;
  }
  const double half = 180 - inset_from_cut(centre.x, transform);
  Bounds<Design> box{centre.x - half, -90, centre.x + half, 90};
  if (is_method(method, "igh imoll")) {
    // Goode's lobes.
    constexpr double kGap = 1e-6;
    constexpr auto kLobes = std::to_array<Bounds<Design>>({{-180, 0, -40, 90},
                                                           {-40, 0, 180, 90},
                                                           {-180, -90, -100, 0},
                                                           {-100, -90, -20, 0},
                                                           {-20, -90, 80, 0},
                                                           {80, -90, 180, 0}});
    for (const Bounds<Design>& lobe : kLobes)
      add_box({centre.x + lobe.left + kGap, lobe.bottom + kGap, centre.x + lobe.right - kGap,
               lobe.top - kGap});
    return;
  }
  if (is_method(method, "merc webmerc cc"))
    box = {box.left, -kMercatorEdge, box.right, kMercatorEdge};
  if (method == "lcc") {
    // The pole that the cone opens towards is at infinity.
    const double first = number("lat_1").value_or(centre.y);
    const bool is_northern = first + number("lat_2").value_or(first) > 0;
    (is_northern ? box.bottom : box.top) = is_northern ? -60 : 60;
  }
  add_box(box);
}

void WorldDomain::add_box(const Bounds<Design>& box) {
  boxes_.push_back(box);
  Polyline& outline = outlines_.emplace_back(ring_around(box));
  outline.push_back(outline.front());
}

void WorldDomain::set_cap(Vec2 centre, double radius) {
  cap_centre_ = centre;
  cap_radius_ = radius;
  const Polyline& rim = outlines_.emplace_back(circle_on_globe(centre, radius));
  const bool holds_north = 90 - centre.y < radius;
  const bool holds_south = 90 + centre.y < radius;
  const Polyline ring(rim.begin(), rim.end() - 1);
  if (holds_north != holds_south) {
    // The rim is a wave that runs round the world, and the cap is all on one side of it.
    const double turn = std::copysign(360, rim.back().x - rim.front().x);
    Polyline band;
    for (int i = -kCapTurns - 1; i <= kCapTurns + 1; ++i)
      std::ranges::copy(moved_east(ring, turn * i), std::back_inserter(band));
    const double pole = holds_north ? kBeyondPole : -kBeyondPole;
    band.insert(band.end(), {{band.back().x, pole}, {band.front().x, pole}});
    cap_regions_.push_back({std::move(band)});
    return;
  }
  // A cap that holds both poles is the world with a hole.
  const double reach = 360 * (kCapTurns + 2);
  if (holds_north)
    cap_regions_.push_back(
        {ring_around({centre.x - reach, -kBeyondPole, centre.x + reach, kBeyondPole})});
  for (int i = -kCapTurns; i <= kCapTurns; ++i)
    (holds_north ? cap_regions_[0] : cap_regions_.emplace_back())
        .push_back(moved_east(ring, 360.0 * i));
}

std::optional<Vec2> WorldDomain::clip(Vec2 point) const {
  point.y = std::clamp(point.y, -90.0, 90.0);
  if (boxes_.empty() && angle_between_places(point, cap_centre_) <= cap_radius_) return point;
  for (const Bounds<Design>& box : boxes_) {
    const double middle = (box.left + box.right) / 2;
    // A point that is on the cut goes to the map's edge.
    const double x = middle + std::remainder(point.x - middle, 360);
    if (std::abs(x - middle) <= (box.width() / 2) + 0.1 && point.y >= box.bottom - 1e-5 &&
        point.y <= box.top + 1e-5)
      return Vec2{std::clamp(x, box.left, box.right), point.y};
  }
  return std::nullopt;
}

template <class Shape, class Cut>
std::vector<Shape> WorldDomain::clip_shape(Shape shape, const Cut& cut) const {
  const Bounds<Design> extent = shape_extent(shape);
  const Vec2 middle{(extent.left + extent.right) / 2, (extent.bottom + extent.top) / 2};
  std::vector<Shape> parts;
  const auto add_cut = [&](const Shape& moved, const Area& region) {
    std::ranges::move(cut(moved, region), std::back_inserter(parts));
  };
  if (boxes_.empty()) {
    const double away = angle_between_places(middle, cap_centre_);
    const double reach = (extent.width() + extent.height()) / 2;
    if (away - reach > cap_radius_) return {};
    if (away + reach <= cap_radius_) return {std::move(shape)};
    shape = moved_east(std::move(shape), 360 * std::round((cap_centre_.x - middle.x) / 360));
    for (const Area& region : cap_regions_) add_cut(shape, region);
  }
  for (const Bounds<Design>& box : boxes_) {
    if (extent.top < box.bottom || extent.bottom > box.top) continue;
    constexpr int kMostCopies = 3;
    const double first = 360 * std::ceil((box.left - extent.right) / 360);
    for (int i = 0; i < kMostCopies && extent.left + first + (360 * i) <= box.right; ++i) {
      const double shift = first + (360 * i);
      const bool is_inside = extent.left + shift >= box.left && extent.right + shift <= box.right &&
                             extent.bottom >= box.bottom && extent.top <= box.top;
      if (is_inside) return {moved_east(std::move(shape), shift)};
      add_cut(moved_east(shape, shift), {ring_around(box)});
    }
  }
  return parts;
}

std::vector<Area> WorldDomain::clip(Area area, Gis& gis) const {
  return clip_shape(std::move(area), [&](const Area& moved, const Area& region) {
    return gis.clip_polygon(moved, region);
  });
}

std::vector<Polyline> WorldDomain::clip(Polyline line, Gis& gis) const {
  return clip_shape(std::move(line), [&](const Polyline& moved, const Area& region) {
    return gis.clip_line(moved, region);
  });
}

}  // namespace isoglyph::placing
