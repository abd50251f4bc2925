#include "geometry/flatten.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace isoglyph {
namespace {

// Distances are mitred round the bends between chords; small bends keep that within 0.5%.
constexpr double kMaxBendRadians = 0.2;
// Chords shorter than this would only add rounding noise.
constexpr double kShortestChordTexels = 0.02;
// A corner's mitre follows the chord beside it, so that chord is cut short to lie along the
// tangent.
constexpr double kCornerChordShare = 0.125;
constexpr double kFarthestTexels = 1e9;

/// A curve as start + t (a + t (b + t c)).
struct Polynomial {
  Point<Texel> start;
  Vec2 a, b, c;

  [[nodiscard]] Point<Texel> at(double t) const { return start + ((a + (b + c * t) * t) * t); }
  [[nodiscard]] Vec2 acceleration(double t) const { return (b * 2) + (c * (6 * t)); }
};

Polynomial to_polynomial(const Segment& segment, const Projection& projection) {
  const auto step = [&](std::size_t i) {
    return (segment.points[i + 1] - segment.points[i]) * projection.texels_per_unit;
  };
  const Point<Texel> start = to_texels(segment.start(), projection);
  if (segment.degree == 2) return {start, step(0) * 2, step(1) - step(0), {}};
  return {start, step(0) * 3, (step(1) - step(0)) * 3, step(2) - (step(1) * 2) + step(0)};
}

struct Ends {
  Vec2 start_tangent, end_tangent;
  bool starts_at_corner = false;
  bool ends_at_corner = false;
};

/// Makes room for `count` more vertices after the first `used`, and returns that room. Writing
/// through a pointer is several times as fast as `push_back`.
Vertex* room_for(std::size_t count, std::vector<Vertex>& vertices, std::size_t used) {
  if (used + count > vertices.size()) {
    require_few_lines(used);
    vertices.resize(used + count + (used / 2));
  }
  return &vertices[used];
}

/// Adds the vertices strictly between a curve's ends after the first `used`, and returns how many
/// it added.
std::size_t add_chords(const Polynomial& curve, const Ends& ends, std::uint32_t verb,
                       double flatness_texels, std::vector<Vertex>& vertices, std::size_t used) {
  const Vec2 first = curve.acceleration(0);
  const Vec2 last = curve.acceleration(1);
  const double sagitta = std::sqrt(std::max(dot(first, first), dot(last, last))) / 8;
  if (sagitta < kFlatnessTexels / 4) return 0;

  const double span = length(curve.a + curve.b + curve.c) + sagitta;
  const double bend = length(ends.end_tangent - ends.start_tangent);
  const double for_flatness = std::sqrt(sagitta / flatness_texels);
  const double for_bend = std::min(bend / kMaxBendRadians, span / kShortestChordTexels);
  const int chords = static_cast<int>(std::max(std::max(for_flatness, for_bend), 1.0)) + 1;
  const double step = 1.0 / chords;

  // A chord cuts off 2/3 of its sagitta on average. The inner vertices step out by that much, and
  // a little more on behalf of the two ends, which must stay where they are.
  const double outset = step / (12 * (chords - 1));
  const double corner_step = step * kCornerChordShare;
  const bool room_at_corners = span * corner_step > kShortestChordTexels;
  Vertex* const begin = room_for(static_cast<std::size_t>(chords) + 1, vertices, used);
  Vertex* out = begin;
  // A vertex that is not wanted is written all the same, and then written over, to spare a branch.
  *out = {curve.at(corner_step), verb};
  out += static_cast<int>(ends.starts_at_corner) & static_cast<int>(room_at_corners);
  for (int i = 1; i < chords; ++i) {
    const double t = i * step;
    *out++ = {curve.at(t) - (curve.acceleration(t) * outset), verb};
  }
  *out = {curve.at(1 - corner_step), verb};
  out += static_cast<int>(ends.ends_at_corner) & static_cast<int>(room_at_corners);
  return static_cast<std::size_t>(out - begin);
}

void require_finite(const Outline& outline, const Projection& projection) {
  for (const Point<Design> point : outline.points) {
    const Point<Texel> p = to_texels(point, projection);
    if (std::abs(p.x) < kFarthestTexels && std::abs(p.y) < kFarthestTexels) continue;
    fail("the point ({}, {}) is not within {:g} texels of the image; check the shape and its scale",
         point.x, point.y, kFarthestTexels);
  }
}

}  // namespace

void require_few_lines(std::size_t count) {
  if (count > kMaxPolygonLines) {
    fail(ErrorCode::over_limit,
         "the shape needs over the limit of {} straight lines at this size; simplify it or draw it "
         "smaller",
         kMaxPolygonLines);
  }
}

Polygon flatten(const Outline& outline, const Projection& projection, double corner_sine,
                double flatness_texels) {
  require_few_lines(outline.verbs.size());
  require_finite(outline, projection);
  Polygon polygon;
  std::size_t used = 0;
  room_for(std::min(outline.verbs.size() * 5, kMaxPolygonLines) + 1, polygon.vertices, used);
  for_each_contour(outline, [&](std::span<const Segment> contour) {
    Vec2 leaving = start_tangent(contour.front());
    bool at_corner = is_corner(end_tangent(contour.back()), leaving, corner_sine);
    for (std::size_t i = 0; i < contour.size(); ++i) {
      const Segment& segment = contour[i];
      Ends ends{leaving, segment.degree == 1 ? leaving : end_tangent(segment), at_corner};
      leaving = start_tangent(contour[i + 1 == contour.size() ? 0 : i + 1]);
      ends.ends_at_corner = is_corner(ends.end_tangent, leaving, corner_sine);

      *room_for(1, polygon.vertices, used) = {to_texels(segment.start(), projection), segment.verb,
                                              at_corner};
      ++used;
      if (segment.degree > 1) {
        used += add_chords(to_polynomial(segment, projection), ends, segment.verb, flatness_texels,
                           polygon.vertices, used);
      }
      at_corner = ends.ends_at_corner;
    }
    polygon.ring_ends.push_back(used);
  });
  require_few_lines(used);
  polygon.vertices.resize(used);
  return polygon;
}

}  // namespace isoglyph
