#include "geometry/winding.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "geometry/boundary.hpp"
#include "geometry/flatten.hpp"

namespace isoglyph {
namespace {

void add_contour(Outline& outline, std::span<const Segment> contour, bool backwards) {
  outline.move_to(contour.front().start());
  if (backwards) {
    for (const Segment& segment : std::views::reverse(contour)) outline.add(reversed(segment));
  } else {
    for (const Segment& segment : contour) outline.add(segment);
  }
}

/// Puts the bounds' corner at the origin, and makes their longer side `texels` long.
Projection fitted(const Bounds<Design>& bounds, double texels) {
  const double scale = texels / std::max(bounds.width(), bounds.height());
  return {scale, {-bounds.left * scale, -bounds.bottom * scale}};
}

bool encloses(std::span<const Vertex> ring, Point<Texel> p) {
  bool inside = false;
  Point<Texel> from = ring.back().at;
  for (const Vertex& to : ring) {
    const bool upward = to.at.y > p.y;
    if ((from.y > p.y) != upward && (cross(to.at - from, p - from) > 0) == upward) inside = !inside;
    from = to.at;
  }
  return inside;
}

}  // namespace

Outline reversed(const Outline& outline) {
  Outline result{.fill_rule = outline.fill_rule};
  for_each_contour(outline,
                   [&](std::span<const Segment> contour) { add_contour(result, contour, true); });
  return result;
}

Outline wound_by_nesting(const Outline& outline) {
  const Bounds<Design> bounds = tight_bounds(outline);
  if (!bounds.has_area()) return outline;
  const Polygon polygon = flatten(outline, fitted(bounds, 256), 1);
  Outline result{.fill_rule = outline.fill_rule};
  std::size_t index = 0;
  for_each_contour(outline, [&](std::span<const Segment> contour) {
    bool hole = false;
    for (std::size_t other = 0; other < polygon.ring_ends.size(); ++other) {
      const auto is_inside = [&](const Vertex& v) { return encloses(polygon.ring(other), v.at); };
      if (other != index && std::ranges::all_of(polygon.ring(index), is_inside)) hole = !hole;
    }
    add_contour(result, contour, runs_clockwise(contour) == hole);
    ++index;
  });
  return result;
}

Outline merged(const Shape& shape) {
  if (shape.size() == 1 && shape.front().fill_rule == FillRule::nonzero) return shape.front();
  const Bounds<Design> bounds = tight_bounds(shape);
  if (!bounds.has_area()) return {};
  const Projection projection = fitted(bounds, 8192);
  const Polygon boundary = boundary_of(shape, projection, 1);
  Outline result;
  for (std::size_t ring = 0; ring < boundary.ring_ends.size(); ++ring) {
    const auto place = [&](const Vertex& vertex) {
      return Point<Design>{} + ((vertex.at - projection.origin) * (1 / projection.texels_per_unit));
    };
    result.move_to(place(boundary.ring(ring).front()));
    for (const Vertex& vertex : std::views::reverse(boundary.ring(ring))) {
      result.line_to(place(vertex));
    }
  }
  return result;
}

}  // namespace isoglyph
