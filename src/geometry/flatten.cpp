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
    const double backward = (std::abs(forward) - forward) / 2;
    return (std::abs(cross(chord, leg)) + backward) / (forward + backward + kTiny);
  };
  // No tangent is further from the chord's direction than some leg is.
  const double tilt = std::max({slope(legs[0]), slope(legs[1]), slope(legs[2])});
  const double per_chord_squared = 1 / dot(chord, chord);
  const auto squared_at = [&](double t) {
    const Vec2 all = curve.acceleration(t);
    const double bound = std::abs(cross(chord, all)) + (tilt * std::abs(dot(chord, all))) + kTiny;
    return std::min(dot(all, all), bound * bound * per_chord_squared);
  };
  return std::sqrt(std::max(squared_at(0), squared_at(1)));
}

/// The chords that stand for one segment.
struct Chords {
  Polynomial curve;
  int count = 1;
  double step = 1;  ///< Of the curve's parameter.
  double outset = 0;
  bool has_room_at_corners = false;
  bool ends_at_corner = false;
};

/// `bend_radians` is the curve's turn, or 0 if no distance will be mitred.
void plan_chords(const Segment& segment, const Projection& projection, double bend_radians,
                 double flatness_texels, Chords& out) {
  const auto step = [&](std::size_t i) {
    return (segment.points[i + 1] - segment.points[i]) * projection.texels_per_unit;
  };
  const double is_cubic = segment.degree == 3 ? 1 : 0;
  const std::array legs{step(0), step(1), step(2) * is_cubic};
  out.curve.a = legs[0] * (2 + is_cubic);
  out.curve.b = (legs[1] - legs[0]) * (1 + (2 * is_cubic));
  out.curve.c = (legs[2] - (legs[1] * 2) + legs[0]) * is_cubic;
  const Vec2 chord = out.curve.a + out.curve.b + out.curve.c;
  const double sagitta = sideways_acceleration(out.curve, chord, legs) / 8;
  const double span = length(chord) + sagitta;
  const double for_flatness = std::sqrt(sagitta / flatness_texels);
  const double for_bend =
      std::min(bend_radians * (1 / kMaxBendRadians), span * (1 / kShortestChordTexels));
  const int is_curved = 4 * sagitta < flatness_texels ? 0 : 1;
  const int inner = std::max(static_cast<int>(std::max(for_flatness, for_bend)), 1);
  out.count = (is_curved * inner) + 1;
  const double per_product = 1 / (1.0 * inner * (inner + 1));
  out.step = inner * per_product;
  // A chord cuts off 2/3 of its sagitta on average. The inner vertices step out by that much, and
  // a little more on behalf of the two ends, which must stay where they are.
  out.outset = per_product * (1.0 / 12);
  out.has_room_at_corners = is_curved * span * out.step * kCornerChordShare > kShortestChordTexels;
}

/// Writes up to `chords.count` + 2 vertices, from the segment's start to just before its end.
Vertex* write_chords(const Chords& chords, std::uint32_t verb, bool starts_at_corner, Vertex* out) {
  *out++ = {chords.curve.start, verb, starts_at_corner};
  if (chords.count == 1) return out;
  const Polynomial curve = chords.curve;
  const double corner_step = chords.step * kCornerChordShare;
  // A vertex that is not wanted is written all the same, and then written over, to spare a branch.
  *out = {curve.at(corner_step), verb};
  out += static_cast<int>(starts_at_corner) & static_cast<int>(chords.has_room_at_corners);
  for (int i = 1; i < chords.count; ++i) {
    const double t = i * chords.step;
    *out++ = {curve.at(t) - (curve.acceleration(t) * chords.outset), verb};
  }
  *out = {curve.at(1 - corner_step), verb};
  return out +
         (static_cast<int>(chords.ends_at_corner) & static_cast<int>(chords.has_room_at_corners));
}

/// Plans the chords of each segment, and returns how many vertices they may take. With the slow
/// square roots in a loop of their own, the processor overlaps those of several segments.
std::size_t plan_contour(std::span<const Segment> contour, const Projection& projection,
                         double corner_sine, double flatness_texels, std::span<Chords> plans) {
  const bool has_corners = corner_sine != kNoCorners;
  std::size_t most = 0;
  Vec2 leaving = start_tangent(contour.front());
  for (std::size_t i = 0; i < contour.size(); ++i) {
    const Segment& segment = contour[i];
    Chords& plan = plans[i];
    plan.curve.start = to_texels(segment.start(), projection);
    plan.count = 1;
    Vec2 arriving = leaving;
    if (segment.degree > 1) {
      if (has_corners) arriving = end_tangent(segment);
      plan_chords(segment, projection, length(arriving - leaving), flatness_texels, plan);
    }
    if (has_corners) {
      leaving = start_tangent(contour[i + 1 == contour.size() ? 0 : i + 1]);
      plan.ends_at_corner = is_corner(arriving, leaving, corner_sine);
    }
    require_few_lines(most += static_cast<std::size_t>(plan.count));
  }
  return most + (2 * contour.size());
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
    require_few_lines(used);
    const std::size_t most =
        used + plan_contour(contour, projection, corner_sine, flatness_texels, plans);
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
