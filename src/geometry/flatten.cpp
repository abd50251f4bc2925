#include "geometry/flatten.hpp"

#include <algorithm>
#include <array>
#include <bit>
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

/// A bound on the acceleration square to the curve, which is the only part that takes the curve
/// away from its chords. A nearly straight curve with uneven handles has far more along itself.
/// `legs` are the steps between the control points.
double sideways_acceleration(const Polynomial& curve, Vec2 chord, const std::array<Vec2, 3>& legs) {
  constexpr double kTiny = 1e-100;
  const auto slope = [&](Vec2 leg) {
    const double forward = dot(chord, leg);
    return (std::abs(cross(chord, leg)) + std::abs(forward) - forward) /
           (((std::abs(forward) + forward) / 2) + kTiny);
  };
  // No tangent is further from the chord's direction than some leg is.
  const double tilt = std::max(std::max(slope(legs[0]), slope(legs[1])), slope(legs[2]));
  const double chord_squared = dot(chord, chord);
  const auto squared_at = [&](double t) {
    const Vec2 all = curve.acceleration(t);
    const double bound = std::abs(cross(chord, all)) + (tilt * std::abs(dot(chord, all))) + kTiny;
    return std::min(dot(all, all), bound * bound / chord_squared);
  };
  return std::sqrt(std::max(squared_at(0), squared_at(1)));
}

/// The chords that stand for one segment.
struct Chords {
  Polynomial curve;
  int count = 1;
  double outset = 0;
  bool has_room_at_corners = false;
  bool ends_at_corner = false;
};

/// It has no branch, not even for lines, so the processor overlaps the long square roots of one
/// segment with those of the next.
void plan_chords(const Segment& segment, const Projection& projection, double bend_radians,
                 double flatness_texels, Chords& out) {
  static constexpr std::array<std::array<double, 3>, 4> kByDegree{
      {{}, {1, 0, 0}, {2, 1, 0}, {3, 3, 1}}};
  const auto step = [&](std::size_t i) {
    return (segment.points[i + 1] - segment.points[i]) * projection.texels_per_unit;
  };
  const auto [of_a, of_b, of_c] = kByDegree[segment.degree];
  const Polynomial curve{to_texels(segment.start(), projection), step(0) * of_a,
                         (step(1) - step(0)) * of_b, (step(2) - (step(1) * 2) + step(0)) * of_c};
  const Vec2 chord = curve.a + curve.b + curve.c;
  const double sagitta = sideways_acceleration(curve, chord, {step(0), step(1), step(2)}) / 8;
  const double span = length(chord) + sagitta;
  const double for_flatness = std::sqrt(sagitta / flatness_texels);
  const double for_bend = std::min(bend_radians / kMaxBendRadians, span / kShortestChordTexels);
  const int is_curved = sagitta < kFlatnessTexels / 4 ? 0 : 1;
  const int inner = std::max(static_cast<int>(std::max(for_flatness, for_bend)), 1);
  out.curve = curve;
  out.count = (is_curved * inner) + 1;
  // A chord cuts off 2/3 of its sagitta on average. The inner vertices step out by that much, and
  // a little more on behalf of the two ends, which must stay where they are.
  out.outset = 1 / (12.0 * inner * (inner + 1));
  out.has_room_at_corners =
      is_curved * span * kCornerChordShare > kShortestChordTexels * (inner + 1);
}

/// Writes up to `chords.count` + 2 vertices, from the segment's start to just before its end.
Vertex* write_chords(const Chords& chords, std::uint32_t verb, bool starts_at_corner, Vertex* out) {
  const Polynomial curve = chords.curve;
  const double step = 1.0 / chords.count;
  const double corner_step = step * kCornerChordShare;
  *out++ = {curve.start, verb, starts_at_corner};
  // A vertex that is not wanted is written all the same, and then written over, to spare a branch.
  *out = {curve.at(corner_step), verb};
  out += static_cast<int>(starts_at_corner) & static_cast<int>(chords.has_room_at_corners);
  for (int i = 1; i < chords.count; ++i) {
    const double t = i * step;
    *out++ = {curve.at(t) - (curve.acceleration(t) * chords.outset), verb};
  }
  *out = {curve.at(1 - corner_step), verb};
  return out +
         (static_cast<int>(chords.ends_at_corner) & static_cast<int>(chords.has_room_at_corners));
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
  std::vector<Chords> plans(outline.verbs.size());
  for_each_contour(outline, [&](std::span<const Segment> contour) {
    std::size_t most = used;
    Vec2 leaving = start_tangent(contour.front());
    for (std::size_t i = 0; i < contour.size(); ++i) {
      const Vec2 arriving = end_tangent(contour[i]);
      plan_chords(contour[i], projection, length(arriving - leaving), flatness_texels, plans[i]);
      leaving = start_tangent(contour[i + 1 == contour.size() ? 0 : i + 1]);
      plans[i].ends_at_corner = is_corner(arriving, leaving, corner_sine);
      most += static_cast<std::size_t>(plans[i].count);
      require_few_lines(most);
    }
    most += 2 * contour.size();
    // Writing through a pointer is several times as fast as `push_back`.
    if (most > polygon.vertices.size()) {
      polygon.vertices.reserve(std::bit_ceil(std::max(most, 4 * outline.verbs.size())));
      polygon.vertices.resize(most);
    }
    Vertex* out = &polygon.vertices[used];
    bool at_corner = plans[contour.size() - 1].ends_at_corner;
    for (std::size_t i = 0; i < contour.size(); ++i) {
      out = write_chords(plans[i], contour[i].verb, at_corner, out);
      at_corner = plans[i].ends_at_corner;
    }
    used = static_cast<std::size_t>(out - polygon.vertices.data());
    polygon.ring_ends.push_back(used);
  });
  require_few_lines(used);
  polygon.vertices.resize(used);
  return polygon;
}

}  // namespace isoglyph
