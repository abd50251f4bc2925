#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/point.hpp"

namespace isoglyph {

/// A verb's value is the degree of its curve, which is also the number of points that it adds.
/// A move adds one.
enum class Verb : std::uint8_t { move, line, quadratic, cubic };

/// Which winding numbers are filled. Clockwise contours count as positive.
enum class FillRule : std::uint8_t { nonzero, evenodd, positive, negative };

/// One Bézier curve, with `degree + 1` points.
struct Segment {
  std::array<Point<Design>, 4> points;
  std::size_t degree = 1;
  std::uint32_t verb = 0;  ///< Its index in the outline; a closing line has its contour's move.

  [[nodiscard]] Point<Design> start() const { return points[0]; }
  [[nodiscard]] Point<Design> end() const { return points[degree]; }
};

/// Contours of Bézier curves. A contour that does not end at its start is closed by a line.
struct Outline {
  std::vector<Verb> verbs;
  std::vector<Point<Design>> points;
  FillRule fill_rule = FillRule::nonzero;

  void move_to(Point<Design> p) {
    verbs.push_back(Verb::move);
    points.push_back(p);
  }
  void line_to(Point<Design> p) {
    verbs.push_back(Verb::line);
    points.push_back(p);
  }
  void quadratic_to(Point<Design> control, Point<Design> p) {
    verbs.push_back(Verb::quadratic);
    points.push_back(control);
    points.push_back(p);
  }
  void cubic_to(Point<Design> first, Point<Design> second, Point<Design> p) {
    verbs.push_back(Verb::cubic);
    points.push_back(first);
    points.push_back(second);
    points.push_back(p);
  }
  /// From the last point, wherever the segment itself starts.
  void add(const Segment& segment) {
    verbs.push_back(static_cast<Verb>(segment.degree));
    for (std::size_t i = 1; i <= segment.degree; ++i) points.push_back(segment.points[i]);
  }
};

/// The union of outlines, each filled by its own rule.
using Shape = std::vector<Outline>;

Point<Design> point_at(const Segment& segment, double t);
/// The curve between two values of its parameter.
Segment part_of(const Segment& segment, double from, double to);
Segment reversed(Segment segment);
/// `segment` is a curve.
Segment as_cubic(const Segment& segment);

/// Unit tangents. Control points that coincide with the end are passed over.
Vec2 start_tangent(const Segment& segment);
Vec2 end_tangent(const Segment& segment);

/// Calls `visit(std::span<const Segment>)` with each contour as it was drawn, open or closed.
/// Segments that are a single point are left out, and so are contours that have no others.
template <class Visit>
void for_each_subpath(const Outline& outline, bool close, const Visit& visit) {
  std::vector<Segment> contour(outline.verbs.size());
  std::size_t count = 0;
  std::uint32_t move = 0;
  const auto finish = [&] {
    if (count == 0) return;
    const Point<Design> end = contour[count - 1].end();
    if (close && end != contour.front().start())
      contour[count++] = {{end, contour.front().start()}, 1, move};
    visit(std::span<const Segment>(contour).first(count));
    count = 0;
  };
  std::size_t next = 0;
  for (std::uint32_t verb = 0; verb < outline.verbs.size(); ++verb) {
    const auto degree = static_cast<std::size_t>(outline.verbs[verb]);
    if (degree == 0) {
      finish();
      move = verb;
      ++next;
      continue;
    }
    // Points past the curve's degree repeat its end, so that no branch depends on the degree.
    const Point<Design>* const from = &outline.points[next - 1];
    const Point<Design>& third = from[std::min<std::size_t>(2, degree)];
    next += degree;
    if (from[degree] == from[0] && from[1] == from[0] && third == from[0]) continue;
    contour[count++] = {{from[0], from[1], third, from[degree]}, degree, verb};
  }
  finish();
}

/// As `for_each_subpath`, with every contour closed.
template <class Visit>
void for_each_contour(const Outline& outline, const Visit& visit) {
  for_each_subpath(outline, true, visit);
}

/// With y up. For an outline, the larger contours decide.
bool runs_clockwise(std::span<const Segment> contour);
bool runs_clockwise(const Outline& outline);

/// The bounds of the curves themselves, not of their control points.
Bounds<Design> tight_bounds(const Outline& outline);
Bounds<Design> tight_bounds(const Shape& shape);

/// The tips of the mitres that a border of `width` grows at convex corners, each cut at
/// `miter_limit` widths from its corner.
Bounds<Design> miter_tips(const Outline& outline, double width, double miter_limit);

}  // namespace isoglyph
