#include "place/antimeridian.hpp"

namespace isoglyph::placing {
namespace {

/// By whole turns: what the step to point `i` must take off its longitude.
double jump_before(const Polyline& line, std::size_t i, bool is_ring) {
  const auto x = [&](std::size_t index) { return line[index % line.size()].x; };
  const std::size_t to = i + line.size();
  const double step = x(to) - x(to - 1);
  // A box's side may well be over half the world long, but a route's leg is not.
  if (std::abs(step) <= (is_ring ? 270 : 180)) return 0;
  const double jump = std::copysign(360, step);
  if (std::abs(step - jump) > 1e-6) return jump;
  // From one side of the map to the other. It is an edge of the world, such as Antarctica's last or
  // the equator, unless the line only passes through.
  const bool has_more = is_ring ? line.size() > 2 : i >= 2 || i + 1 < line.size();
  const bool follows_meridian =
      is_ring && has_more && (x(to - 2) == x(to - 1) || x(to + 1) == x(to));
  return has_more && !follows_meridian ? jump : 0;
}

}  // namespace

Polyline unwrapped(const Polyline& line, bool is_ring) {
  Polyline result{line.front()};
  double shift = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    shift -= jump_before(line, i, is_ring);
    result.push_back({line[i].x + shift, line[i].y});
  }
  if (is_ring) shift -= jump_before(line, 0, true);
  if (is_ring && shift != 0) {
    const auto [south, north] = std::ranges::minmax(line, {}, &Vec2::y);
    const double pole = std::copysign(90, south.y + north.y);
    const Vec2 start = line.front();
    result.insert(result.end(),
                  {{start.x + shift, start.y}, {start.x + shift, pole}, {start.x, pole}});
  }
  return result;
}

}  // namespace isoglyph::placing
