#include "support/reference.hpp"

#include <algorithm>
#include <cmath>

namespace isoglyph::test {

Reference::Reference(const Shape& shape, const Projection& projection) {
  constexpr int kLinesPerCurve = 48;
  for (const Outline& outline : shape) {
    Layer& layer = layers_.emplace_back(Layer{{}, outline.fill_rule});
    for_each_contour(outline, [&](std::span<const Segment> contour) {
      Vec2 arriving = end_tangent(contour.back());
      for (const Segment& segment : contour) {
        const Vec2 leaving = start_tangent(segment);
        if (dot(arriving, leaving) < std::cos(std::acos(-1.0) - 3)) {
          corners_.push_back({to_texels(segment.start(), projection), arriving, leaving});
        }
        arriving = end_tangent(segment);
        const int count = segment.degree == 1 ? 1 : kLinesPerCurve;
        const auto at = [&](int i) {
          return to_texels(
              i == count ? segment.end() : point_at(segment, static_cast<double>(i) / count),
              projection);
        };
        for (int i = 0; i < count; ++i) layer.lines.push_back({at(i), at(i + 1)});
      }
    });
  }
  for (const Layer& layer : layers_) {
    for (const Line line : layer.lines) find_boundary(line);
  }
}

void Reference::find_boundary(Line line) {
  const Vec2 step = line.to - line.from;
  if (step == Vec2{}) return;
  std::vector<double> cuts{0, 1};
  for (const Layer& layer : layers_) {
    for (const Line other : layer.lines) {
      const double from_side = cross(step, other.from - line.from);
      const double to_side = cross(step, other.to - line.from);
      const bool starts_on_line = std::abs(from_side) < 1e-9 * length(step);
      if (!starts_on_line && from_side * to_side >= 0) continue;
      const double share = starts_on_line ? 0 : from_side / (from_side - to_side);
      const Point<Texel> meeting = other.from + ((other.to - other.from) * share);
      const double t = dot(meeting - line.from, step) / dot(step, step);
      if (t > 1e-9 && t < 1 - 1e-9) cuts.push_back(t);
    }
  }
  std::ranges::sort(cuts);
  const Vec2 aside = unit(left_of(step)) * 1e-7;
  for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
    if (cuts[i + 1] - cuts[i] < 1e-6) continue;
    const Point<Texel> middle = line.from + (step * ((cuts[i] + cuts[i + 1]) / 2));
    if (inside(middle + aside) != inside(middle - aside)) {
      boundary_.push_back({line.from + (step * cuts[i]), line.from + (step * cuts[i + 1])});
    }
  }
}

bool Reference::inside(Point<Texel> p) const {
  return std::ranges::any_of(layers_, [&](const Layer& layer) {
    int clockwise = 0;
    for (const auto [from, to] : layer.lines) {
      if ((from.y <= p.y) == (to.y <= p.y)) continue;
      const double x = from.x + ((p.y - from.y) * (to.x - from.x) / (to.y - from.y));
      if (x > p.x) clockwise += to.y < from.y ? 1 : -1;
    }
    if (layer.rule == FillRule::evenodd) return clockwise % 2 != 0;
    return (clockwise > 0 && layer.rule != FillRule::negative) ||
           (clockwise < 0 && layer.rule != FillRule::positive);
  });
}

double Reference::distance(Point<Texel> p) const {
  double squared = 1e18;
  for (const auto [from, to] : boundary_) {
    const double t = std::clamp(dot(p - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
    const Vec2 gap = p - (from + ((to - from) * t));
    squared = std::min(squared, dot(gap, gap));
  }
  return inside(p) ? std::sqrt(squared) : -std::sqrt(squared);
}

double Reference::mitered_distance(Point<Texel> p) const {
  const double round = distance(p);
  double nearest = std::abs(round);
  for (const auto [at, arriving, leaving] : corners_) {
    if (dot(p - at, arriving) < 0 || dot(p - at, leaving) > 0) continue;
    const double mitered = std::max({std::abs(cross(arriving, p - at)),
                                     std::abs(cross(leaving, p - at)), (length(p - at) - 1) / 2});
    if (mitered < nearest && inside(at + (unit(arriving - leaving) * 1e-3)) == (round > 0))
      nearest = mitered;
  }
  return std::copysign(nearest, round);
}

}  // namespace isoglyph::test
