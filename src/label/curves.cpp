#include "label/curves.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "geometry/affine.hpp"
#include "geometry/path_data.hpp"
#include "style/limits.hpp"

namespace isoglyph {
namespace {

std::vector<Vec2> read_path_data(const std::string& data, std::string_view key,
                                 double ems_per_pixel) {
  const PathData path = parse_path_data(data);
  if (path.error_offset) {
    fail(R"({} is not SVG path data from byte {} on; write it as in "M 10 90 Q 50 10 90 90")", key,
         *path.error_offset);
  }
  for (const Point<Design> p : path.outline.points) check_point(key, {p.x, p.y});
  std::vector<Vec2> points;
  for_each_subpath(transformed(path.outline, scaling(ems_per_pixel, ems_per_pixel)), false,
                   [&](std::span<const Segment> segments) {
                     if (!points.empty()) fail("{} has several pieces; keep one, with one M", key);
                     points = to_polyline(segments);
                   });
  return points;
}

}  // namespace

std::vector<Vec2> polyline_of(const Curve& curve, std::string_view key, double pixels_per_em,
                              BetweenPoints between) {
  std::vector<Vec2> points(curve.points.size());
  std::ranges::transform(curve.points, points.begin(),
                         [&](Curve::Point p) { return Vec2{p.x, p.y} * (1 / pixels_per_em); });
  if (points.empty()) {
    points = read_path_data(curve.data, key, 1 / pixels_per_em);
  } else if (between == BetweenPoints::spline) {
    points = to_polyline(spline_through(std::move(points)));
  }
  if (!(length_of(points) > 1e-4)) fail("{} has no length; give it two points that differ", key);
  return points;
}

}  // namespace isoglyph
