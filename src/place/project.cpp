#include "place/project.hpp"

#include "place/antimeridian.hpp"
#include "place/clipping.hpp"

namespace isoglyph::placing {
namespace {

Polyline to_pixels(Polyline line, double shift, const View& view) {
  for (Vec2& point : line) point.x += shift;
  view.to_pixels(line);
  return line;
}

/// The multiples of 360 degrees that bring part of a line onto the map. A map that is wider than
/// the world shows the line only once.
std::vector<double> shifts_for(const Polyline& line, const View& view) {
  if (!view.is_in_degrees()) return {0};
  const double middle = (view.bounds.west + view.bounds.east) / 2;
  const double half = std::min(view.bounds.east - middle, 180.0);
  const auto [west, east] = std::ranges::minmax(line, {}, &Vec2::x);
  const double inset = west.x < east.x ? 1e-6 : 0;
  std::vector<double> shifts;
  constexpr std::size_t kMaxCopies = 3;
  for (double turn = std::ceil((middle - half - east.x + inset) / 360);
       west.x + (360 * turn) + inset <= middle + half && shifts.size() < kMaxCopies; ++turn)
    shifts.push_back(360 * turn);
  return shifts;
}

void add_area(Area given, const View& view, Feature& feature) {
  if (view.is_in_degrees()) given = unwrapped(std::move(given));
  feature.whole_area += std::abs(signed_area(to_pixels(given.front(), 0, view)));
  for (const double shift : shifts_for(given.front(), view)) {
    Area area;
    for (const Polyline& ring : given) {
      Polyline cut = cut_ring(to_pixels(ring, shift, view), view.box().grown(kBleedPixels));
      if (cut.empty() && area.empty()) break;
      if (!cut.empty()) area.push_back(std::move(cut));
    }
    if (!area.empty()) feature.areas.push_back(std::move(area));
  }
}

void add_cut_line(const Polyline& line, const View& view, std::vector<Polyline>& lines) {
  for (const double shift : shifts_for(line, view))
    std::ranges::move(cut_line(to_pixels(line, shift, view), view.box().grown(kBleedPixels)),
                      std::back_inserter(lines));
}

/// Takes lines and areas from degrees to the map's CRS.
void reproject_shapes(Feature& feature, Reprojector& reprojector, bool map_spans_antimeridian) {
  for (Polyline& line : std::exchange(feature.lines, {})) {
    line = unwrapped(line, false, map_spans_antimeridian);
    if (reprojector.may_show(extent_of(line)))
      std::ranges::move(reprojector.project(std::move(line)), std::back_inserter(feature.lines));
  }
  std::vector<Area> areas = std::exchange(feature.areas, {});
  for (Area& area : areas) area = unwrapped(std::move(area));
  // All the pieces count towards how much of a land is on the map.
  if (std::ranges::none_of(
          areas, [&](const Area& one) { return reprojector.may_show(extent_of(one[0])); }))
    return;
  for (Area& area : areas)
    std::ranges::move(reprojector.project(std::move(area)), std::back_inserter(feature.areas));
}

}  // namespace

void outline_world(View& view, Reprojector& reprojector) {
  Feature world;
  for (Area& piece : reprojector.world()) add_area(std::move(piece), view, world);
  const Box outer = view.box().grown(kBleedPixels);
  double covered = 0;
  for (const Area& piece : world.areas) covered += size_of(piece);
  if (covered < (outer.width() * outer.height()) - 1) view.world = std::move(world.areas);
  // Where the projection itself is cut at the antimeridian, that line is the world's outline.
  const std::optional<Vec2> west = reprojector.project(Vec2{179.999, 0});
  const std::optional<Vec2> east = reprojector.project(Vec2{-179.999, 0});
  constexpr double kCutMetres = 1e5;
  if (west && east && length(*west - *east) > kCutMetres) return;
  for (const Polyline& part : reprojector.project(Polyline{{180, -90}, {180, 90}}))
    add_cut_line(part, view, view.antimeridian);
}

void project(Feature& feature, const View& view, Reprojector* reprojector,
             bool map_spans_antimeridian) {
  std::optional<Vec2> first;
  if (!feature.areas.empty())
    std::tie(feature.given_geometry, first) = std::pair(Geometry::area, feature.areas[0][0][0]);
  if (!feature.lines.empty())
    std::tie(feature.given_geometry, first) = std::pair(Geometry::line, feature.lines[0][0]);
  if (!feature.points.empty())
    std::tie(feature.given_geometry, first) = std::pair(Geometry::point, feature.points[0]);
  for (const Vec2 given : std::exchange(feature.points, {})) {
    const std::optional<Vec2> own = reprojector != nullptr ? reprojector->project(given) : given;
    if (!own) continue;
    for (const double shift : shifts_for({given}, view)) {
      const Vec2 at = view({own->x + shift, own->y});
      if (at.x < 0 || at.y < 0 || at.x > view.width || at.y > view.height) continue;
      feature.points.push_back(at);
      feature.anchors.push_back(given);
      break;
    }
  }
  if (first) feature.anchors.push_back(*first);
  if (reprojector != nullptr) reproject_shapes(feature, *reprojector, map_spans_antimeridian);
  for (Polyline& line : std::exchange(feature.lines, {})) {
    if (view.is_in_degrees()) line = unwrapped(line, false, map_spans_antimeridian);
    add_cut_line(line, view, feature.lines);
  }
  for (Area& area : std::exchange(feature.areas, {})) add_area(std::move(area), view, feature);
}

}  // namespace isoglyph::placing
