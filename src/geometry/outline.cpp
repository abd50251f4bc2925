#include "geometry/outline.hpp"

#include <algorithm>
#include <cmath>

namespace isoglyph {
namespace {

/// Adds the points at which one coordinate of a curve turns round.
void include_extrema(const Segment& segment, double Point<Design>::* axis, Bounds<Design>& bounds) {
  const auto step = [&](std::size_t i) {
    return segment.points[i + 1].*axis - segment.points[i].*axis;
  };
  const auto include = [&](double t) {
    if (t > 0 && t < 1) bounds.include(point_at(segment, t));
  };
  if (segment.degree == 2) {
    if (step(0) * step(1) < 0) include(step(0) / (step(0) - step(1)));
    return;
  }
  if (std::min({step(0), step(1), step(2)}) >= 0 || std::max({step(0), step(1), step(2)}) <= 0) {
    return;
  }
  // The derivative is a t² + 2 b t + c. This form of the roots does not cancel as a nears 0.
  const double a = step(0) - (2 * step(1)) + step(2);
  const double b = step(1) - step(0);
  const double c = step(0);
  const double discriminant = (b * b) - (a * c);
  if (discriminant < 0) return;
  const double q = -(b + std::copysign(std::sqrt(discriminant), b));
  if (a != 0) include(q / a);
  if (q != 0) include(c / q);
}

/// Twice the area of the control polygon: enough to tell which way a contour runs.
double doubled_area(std::span<const Segment> contour) {
  double area = 0;
  const Point<Design> origin = contour.front().start();
  for (const Segment& segment : contour) {
    for (std::size_t i = 0; i < segment.degree; ++i) {
      area += cross(segment.points[i] - origin, segment.points[i + 1] - origin);
    }
  }
  return area;
}

/// De Casteljau's steps, the first `early_steps` of them at `early` and the rest at `late`.
Point<Design> blossom(const Segment& segment, std::size_t early_steps, double early, double late) {
  auto p = segment.points;
  for (std::size_t step = 0; step < segment.degree; ++step) {
    const double t = step < early_steps ? early : late;
    for (std::size_t i = 0; i + step < segment.degree; ++i) {
      p[i] = t == 1 ? p[i + 1] : p[i] + ((p[i + 1] - p[i]) * t);
    }
  }
  return p[0];
}

}  // namespace

Point<Design> point_at(const Segment& segment, double t) { return blossom(segment, 0, t, t); }

Segment part_of(const Segment& segment, double from, double to) {
  Segment part = segment;
  for (std::size_t i = 0; i <= segment.degree; ++i) part.points[i] = blossom(segment, i, to, from);
  return part;
}

Segment reversed(Segment segment) {
  std::ranges::reverse(std::span(segment.points).first(segment.degree + 1));
  return segment;
}

Segment as_cubic(const Segment& segment) {
  if (segment.degree == 3) return segment;
  const auto handle = [&](Point<Design> end) {
    return end + ((segment.points[1] - end) * (2.0 / 3));
  };
  return {{segment.start(), handle(segment.start()), handle(segment.end()), segment.end()}, 3};
}

bool runs_clockwise(std::span<const Segment> contour) { return doubled_area(contour) <= 0; }

bool runs_clockwise(const Outline& outline) {
  double area = 0;
  for_each_contour(outline,
                   [&](std::span<const Segment> contour) { area += doubled_area(contour); });
  return area <= 0;
}

Vec2 start_tangent(const Segment& segment) {
  Vec2 step;
  for (std::size_t i = 1; i <= segment.degree; ++i) {
    step = segment.points[i] - segment.start();
    if (dot(step, step) > 0) break;
  }
  return unit(step);
}

Vec2 end_tangent(const Segment& segment) {
  Vec2 step;
  for (std::size_t i = segment.degree; i-- > 0;) {
    step = segment.end() - segment.points[i];
    if (dot(step, step) > 0) break;
  }
  return unit(step);
}

Bounds<Design> tight_bounds(const Outline& outline) {
  // Well-made fonts have a point on the curve at each extreme, so try the points alone first.
  Bounds<Design> on_curves;
  Bounds<Design> all;
  const Point<Design>* point = outline.points.data();
  // A segment that ends at its start may be a single point, which is left out.
  bool is_plain = true;
  for (const Verb verb : outline.verbs) {
    const auto degree = static_cast<std::ptrdiff_t>(verb);
    if (degree == 0) {
      ++point;
      continue;
    }
    const Point<Design> end = point[degree - 1];
    is_plain = is_plain && end != point[-1];
    on_curves.include(point[-1]);
    on_curves.include(end);
    all.include(point[0]);
    all.include(point[degree / 2]);
    point += degree;
  }
  all.include(on_curves);
  if (is_plain && all == on_curves) return on_curves;

  Bounds<Design> bounds;
  for_each_contour(outline, [&](std::span<const Segment> contour) {
    for (const Segment& segment : contour) {
      bounds.include(segment.start());
      if (segment.degree == 1) continue;
      include_extrema(segment, &Point<Design>::x, bounds);
      include_extrema(segment, &Point<Design>::y, bounds);
    }
  });
  return bounds;
}

Bounds<Design> tight_bounds(const Shape& shape) {
  Bounds<Design> bounds;
  for (const Outline& outline : shape) bounds.include(tight_bounds(outline));
  return bounds;
}

Bounds<Design> miter_tips(const Outline& outline, double width, double miter_limit) {
  const double convex_turn = runs_clockwise(outline) ? -1 : 1;
  Bounds<Design> tips;
  for_each_contour(outline, [&](std::span<const Segment> contour) {
    Vec2 arriving = end_tangent(contour.back());
    for (const Segment& segment : contour) {
      const Vec2 leaving = start_tangent(segment);
      if (cross(arriving, leaving) * convex_turn >= 0) {
        const double cos_squared = (1 + dot(arriving, leaving)) / 2;
        const double widths =
            cos_squared > 0 ? std::min(miter_limit, 1 / std::sqrt(cos_squared)) : miter_limit;
        tips.include(segment.start() + (unit(arriving - leaving) * (width * widths)));
      }
      arriving = end_tangent(segment);
    }
  });
  return tips;
}

}  // namespace isoglyph
