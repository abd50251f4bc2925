#include "place/fitted_projections.hpp"

#include <array>

#include <fmt/format.h>

#include "base/numbers.hpp"

namespace isoglyph::placing {
namespace {

constexpr const char* kEqualEarthCrs = "EPSG:8857";

struct FittedProjection {
  /// Which parameters the projection has.
  enum class Family : std::uint8_t { world, conic, centred, utm };

  std::string_view name;
  std::string_view method;  ///< As PROJ calls it, with any parameter that is fixed.
  Family family = Family::world;
};

constexpr auto kFittedProjections = [] {
  using enum FittedProjection::Family;
  return std::to_array<FittedProjection>({{"albers", "aea", conic},
                                          {"lambert-conic", "lcc", conic},
                                          {"lambert-azimuthal", "laea", centred},
                                          {"azimuthal-equidistant", "aeqd", centred},
                                          {"stereographic", "stere", centred},
                                          {"orthographic", "ortho", centred},
                                          {"transverse-mercator", "tmerc", centred},
                                          {"utm", "utm", utm},
                                          {"equal-earth", "eqearth", world},
                                          {"natural-earth", "natearth", world},
                                          {"robinson", "robin", world},
                                          {"mollweide", "moll", world},
                                          {"winkel-tripel", "wintri +lat_1=50.467", world}});
}();

const FittedProjection* find_fitted(std::string_view name) {
  const auto found = std::ranges::find(kFittedProjections, name, &FittedProjection::name);
  return found == kFittedProjections.end() ? nullptr : &*found;
}

/// At a sixth of the map's height from its top and its bottom, as Snyder advises.
std::string standard_parallels(double south, double north) {
  double first = rounded(south + ((north - south) / 6), 100);
  double second = rounded(north - ((north - south) / 6), 100);
  // Parallels that mirror each other make a cylinder, which PROJ refuses as a cone.
  if (std::abs(first + second) < 1) second += 2;
  first = std::clamp(first, -89.0, 89.0);
  second = std::clamp(second, -89.0, 89.0);
  return fmt::format(" +lat_1={:g} +lat_2={:g}", first, second);
}

}  // namespace

std::vector<std::string_view> fitted_projection_names() {
  std::vector<std::string_view> names;
  std::ranges::transform(kFittedProjections, std::back_inserter(names), &FittedProjection::name);
  return names;
}

bool is_fitted_projection(std::string_view name) { return find_fitted(name) != nullptr; }

std::string fitted_crs(std::string_view name, const Bounds<Design>& degrees) {
  using enum FittedProjection::Family;
  const FittedProjection& projection = *find_fitted(name);
  const double south = std::max(degrees.bottom, -90.0);
  const double north = std::min(degrees.top, 90.0);
  const bool goes_round = degrees.width() > 320;
  Vec2 middle{rounded(std::remainder((degrees.left + degrees.right) / 2, 360), 100),
              rounded((south + north) / 2, 100)};
  if (goes_round && degrees.left >= -180.5 && degrees.right <= 180.5) middle.x = 0;
  if (projection.family == utm) {
    const int zone = std::min(static_cast<int>((middle.x + 180) / 6) + 1, 60);
    return fmt::format("EPSG:32{}{:02}", middle.y < 0 ? 7 : 6, zone);
  }
  // This code is the same CRS, and GeoTIFF can hold it.
  if (name == "equal-earth" && middle.x == 0) return kEqualEarthCrs;
  // A band that goes round the world, on one side of the equator, is a map of the pole.
  constexpr double kTropic = 24;
  if (projection.family == centred && goes_round && (south > -kTropic) != (north < kTropic))
    middle.y = std::copysign(90, middle.y);
  return fmt::format("+proj={}{}{} +lon_0={:g} +datum=WGS84", projection.method,
                     projection.family == conic ? standard_parallels(south, north) : "",
                     projection.family == world ? "" : fmt::format(" +lat_0={:g}", middle.y),
                     middle.x);
}

bool is_fit_of(std::string_view name, std::string_view crs) {
  const FittedProjection* projection = find_fitted(name);
  if (projection == nullptr) return false;
  if (crs == kEqualEarthCrs) return name == "equal-earth";
  return projection->family == FittedProjection::Family::utm
             ? crs.starts_with("EPSG:326") || crs.starts_with("EPSG:327")
             : crs.starts_with(fmt::format("+proj={} ", projection->method));
}

}  // namespace isoglyph::placing
