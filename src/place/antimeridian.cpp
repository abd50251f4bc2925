#include "place/antimeridian.hpp"

namespace isoglyph::placing {
namespace {

/// A step of this many degrees of longitude is taken as a short step across the antimeridian.
constexpr double kCrossingStep = 300;
/// The limit is higher for a ring's step along a parallel, which may be the side of a large box.
constexpr double kCrossingBoxSide = 330;
/// A step that is this close to a whole turn runs from one side of the world to the other.
constexpr double kWorldEdgeSlack = 1;

/// The multiple of 360 degrees to subtract from the longitudes, from point `i` on.
double jump_before(const Polyline& line, std::size_t i, bool is_ring, bool map_spans_antimeridian) {
  const auto at = [&](std::size_t index) { return line[index % line.size()]; };
  const std::size_t to = i + line.size();
  const double step = at(to).x - at(to - 1).x;
  if (std::abs(step) <= 180) return 0;
  const double least = is_ring && at(to).y == at(to - 1).y ? kCrossingBoxSide : kCrossingStep;
  if (std::abs(step) < least && (is_ring || !map_spans_antimeridian)) return 0;
  const double jump = std::copysign(360, step);
  if (std::abs(step - jump) > kWorldEdgeSlack) return jump;
  // A step of a whole turn is an edge of the world, such as Antarctica's southern edge or the
  // equator, unless the line only passes through the antimeridian.
  const bool has_more = is_ring ? line.size() > 2 : i >= 2 || i + 1 < line.size();
  const bool follows_meridian =
      is_ring && has_more && (at(to - 2).x == at(to - 1).x || at(to + 1).x == at(to).x);
  return has_more && !follows_meridian ? jump : 0;
}

/// `shift` is what a ring's longitudes have gained when it is back at its start.
void close_round_pole(double shift, Polyline& ring) {
  if (shift == 0) return;
  const auto [south, north] = std::ranges::minmax(ring, {}, &Vec2::y);
  const double pole = std::copysign(90, south.y + north.y);
  const Vec2 start = ring.front();
  ring.insert(ring.end(), {{start.x + shift, start.y}, {start.x + shift, pole}, {start.x, pole}});
}

}  // namespace

Polyline unwrapped(const Polyline& line, bool is_ring, bool map_spans_antimeridian) {
  Polyline result = line;
  double shift = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    shift -= jump_before(line, i, is_ring, map_spans_antimeridian);
    result[i].x += shift;
  }
  if (is_ring) close_round_pole(shift - jump_before(line, 0, true, false), result);
  return result;
}

void unwrap_short_steps(Polyline& line, bool is_ring) {
  const auto turns = [](Vec2 from, Vec2 to) { return 360 * std::round((from.x - to.x) / 360); };
  for (std::size_t i = 1; i < line.size(); ++i) line[i].x += turns(line[i - 1], line[i]);
  if (is_ring) close_round_pole(turns(line.back(), line.front()), line);
}

std::optional<std::pair<double, double>> guessed_crossing(const Polyline& line, bool is_ring,
                                                          bool map_spans_antimeridian) {
  for (std::size_t i = is_ring ? 0 : 1; i < line.size(); ++i) {
    const double from = line[(i == 0 ? line.size() : i) - 1].x;
    const double step = std::abs(line[i].x - from);
    if (step > 180 && std::abs(step - 360) > 1e-6 &&
        jump_before(line, i, is_ring, map_spans_antimeridian) != 0)
      return std::pair(from, line[i].x);
  }
  return std::nullopt;
}

Area unwrapped(Area area) {
  for (Polyline& ring : area) ring = unwrapped(ring, true);
  const double middle = bounds_of(area.front()).middle().x;
  for (Polyline& hole : std::span(area).subspan(1)) {
    const double shift = 360 * std::round((middle - bounds_of(hole).middle().x) / 360);
    for (Vec2& point : hole) point.x += shift;
  }
  return area;
}

}  // namespace isoglyph::placing
