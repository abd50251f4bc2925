#include "geometry/bend.hpp"

#include <algorithm>
#include <cmath>

namespace isoglyph {
namespace {

constexpr double kNudge = 1e-4;
constexpr double kShortestShare = 1.0 / 64;

Point<Design> mapped(const Bend& bend, Point<Design> p) {
  return Point<Design>() + bend({p.x, p.y});
}

/// The cubic that has the bent segment's ends, and its speeds there.
Segment fitted(Segment segment, const Bend& bend) {
  const auto control = [&](Point<Design> end, Point<Design> image, Point<Design> next) {
    const Vec2 arm = (next - end) * (static_cast<double>(segment.degree) / 3);
    return image + ((mapped(bend, end + (unit(arm) * kNudge)) - image) * (length(arm) / kNudge));
  };
  const Point<Design> start = mapped(bend, segment.start());
  const Point<Design> end = mapped(bend, segment.end());
  return {{start, control(segment.start(), start, segment.points[1]),
           control(segment.end(), end, segment.points.at(segment.degree - 1)), end},
          3};
}

bool is_straight(const Segment& cubic, double tolerance) {
  const Vec2 way = unit(cubic.end() - cubic.start());
  // A short curve may be within the tolerance and still turn, which would leave two corners.
  const double limit = std::min(tolerance, 1e-3 * length(cubic.end() - cubic.start()));
  return std::abs(cross(way, cubic.points[1] - cubic.start())) < limit &&
         std::abs(cross(way, cubic.points[2] - cubic.start())) < limit;
}

void add_bent(const Segment& segment, const Bend& bend, double tolerance, Outline& out) {
  double share = 1;
  for (double from = 0; from < 1;) {
    const double to = std::min(from + share, 1.0);
    const Segment part = to - from == 1 ? segment : part_of(segment, from, to);
    const Segment cubic = fitted(part, bend);
    const bool is_near = std::ranges::all_of(std::array{0.3, 0.7}, [&](double t) {
      return length(point_at(cubic, t) - mapped(bend, point_at(part, t))) <= tolerance;
    });
    if (!is_near && share > kShortestShare) {
      share /= 2;
      continue;
    }
    if (segment.degree == 1 && is_straight(cubic, tolerance)) {
      out.line_to(cubic.end());
    } else {
      out.add(cubic);
    }
    from = to;
  }
  // Exactly, so that contours close.
  out.points.back() = mapped(bend, segment.end());
}

}  // namespace

Affine tangent_map(const Bend& bend, Vec2 at) {
  const Vec2 image = bend(at);
  const auto slope = [&](Vec2 way) { return (bend(at + (way * kNudge)) - image) * (1 / kNudge); };
  return Affine{slope({1, 0}), slope({0, 1}), image} * translation(at * -1);
}

Outline bent(const Outline& outline, const Bend& bend, double tolerance) {
  Outline out{.fill_rule = outline.fill_rule};
  for_each_contour(outline, [&](std::span<const Segment> contour) {
    out.move_to(mapped(bend, contour.front().start()));
    for (const Segment& segment : contour) add_bent(segment, bend, tolerance, out);
  });
  return out;
}

}  // namespace isoglyph
