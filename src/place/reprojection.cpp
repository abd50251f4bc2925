#include "place/reprojection.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "place/antimeridian.hpp"

namespace isoglyph::placing {
namespace {

/// A longer step is always halved, because its middle may be exact while the rest curves like an S.
constexpr double kLongestStepDegrees = 2;
/// A step that is this short in degrees and in tolerances is taken to be straight, unmeasured.
constexpr double kShortStepDegrees = 0.25;
constexpr double kShortStepTolerances = 60;
/// This many halvings take a step round the world down to 40 m.
constexpr int kMostHalvings = 20;

/// Without this limit, a few positions that are far apart could fill the memory.
constexpr std::size_t kMaxAddedPoints = 4'000'000;

void count_added_points(std::size_t count, std::size_t& total) {
  total += count;
  if (total > kMaxAddedPoints)
    fail(
        ErrorCode::over_limit,
        "projecting these lines needs more than the limit of {} added points; use fewer long lines",
        kMaxAddedPoints);
}

bool is_finite_point(Vec2 p) { return std::isfinite(p.x + p.y); }

double degrees_apart(Vec2 a, Vec2 b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

double distance_from_chord(Vec2 p, Vec2 from, Vec2 to) {
  const Vec2 way = to - from;
  const double along = std::clamp(dot(p - from, way) / (dot(way, way) + 1e-30), 0.0, 1.0);
  return length(p - (from + (way * along)));
}

/// The degrees that a window shows, with a margin. Empty if it shows a pole, a cut or the world's
/// edge, where samples are no guide.
std::optional<Bounds<Design>> degrees_shown(const Bounds<Design>& window, CrsTransform& transform) {
  constexpr int kSteps = 16;
  Polyline samples;
  for (int row = 0; row <= kSteps; ++row) {
    for (int column = 0; column <= kSteps; ++column)
      samples.push_back({window.left + (window.width() * column / kSteps),
                         window.bottom + (window.height() * row / kSteps)});
  }
  Polyline degrees = samples;
  transform.to_degrees(degrees);
  Polyline again = degrees;
  transform.from_degrees(again);
  const double middle = degrees[degrees.size() / 2].x;
  Bounds<Design> shown;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (!(length(again[i] - samples[i]) < window.width() / 100)) return std::nullopt;
    shown.include(Point<Design>{middle + std::remainder(degrees[i].x - middle, 360), degrees[i].y});
  }
  if (shown.width() > 170) return std::nullopt;
  return shown.grown(std::max(shown.width(), shown.height()) / kSteps);
}

/// Rounding may leave a point of the world's edge just outside that edge, so such a point is drawn
/// in a little. A projection of the world has its origin in the middle.
Vec2 point_in_degrees(Vec2 point, CrsTransform& transform) {
  Vec2 degrees;
  for (const double inset : {0.0, 1e-8, 1e-6, 1e-4}) {
    degrees = point * (1 - inset);
    transform.to_degrees({&degrees, 1});
    if (is_finite_point(degrees)) break;
  }
  return degrees;
}

/// A line that is straight in its CRS curves in degrees, so a long step gets more points.
Polyline line_in_degrees(const Polyline& line, bool is_ring, CrsTransform& transform,
                         std::size_t& added) {
  constexpr double kStepDegrees = 0.25;
  constexpr double kMostParts = 256;
  Polyline ends = line;
  for (Vec2& end : ends) end = point_in_degrees(end, transform);
  Polyline result;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (!is_finite_point(ends[i])) fail("({:.9g}, {:.9g})", line[i].x, line[i].y);
    result.push_back(ends[i]);
    const std::size_t next = (i + 1) % line.size();
    if ((next == 0 && !is_ring) || !is_finite_point(ends[next])) continue;
    const int parts = static_cast<int>(
        std::min(std::ceil(degrees_apart(ends[i], ends[next]) / kStepDegrees), kMostParts));
    count_added_points(static_cast<std::size_t>(std::max(parts - 1, 0)), added);
    for (int part = 1; part < parts; ++part) {
      Vec2 between = line[i] + ((line[next] - line[i]) * (1.0 * part / parts));
      transform.to_degrees({&between, 1});
      if (is_finite_point(between)) result.push_back(between);
    }
  }
  unwrap_short_steps(result, is_ring);
  return result;
}

}  // namespace

Reprojector::Reprojector(Gis& gis, const std::string& crs)
    : gis_(&gis),
      transform_(gis.make_transform(crs)),
      domain_(gis.describe_crs(crs), *transform_) {}

void Reprojector::focus_on(const Bounds<Design>& window, double tolerance) {
  window_ = window;
  tolerance_ = tolerance;
  window_degrees_ = degrees_shown(window, *transform_);
}

bool Reprojector::may_show(const Bounds<Design>& degrees) const {
  if (!window_degrees_) return true;
  const Bounds<Design>& shown = *window_degrees_;
  const double apart =
      std::remainder((degrees.left + degrees.right - shown.left - shown.right) / 2, 360);
  return degrees.top >= shown.bottom && degrees.bottom <= shown.top &&
         2 * std::abs(apart) <= degrees.width() + shown.width();
}

Reprojector::Vertex Reprojector::vertex_at(Vec2 degrees) {
  Vertex vertex{degrees, {degrees.x, std::clamp(degrees.y, -90.0, 90.0)}};
  transform_->from_degrees({&vertex.projected, 1});
  return vertex;
}

/// Adds the points after `from`, up to and including `to`.
// NOLINTNEXTLINE(misc-no-recursion): at most kMostHalvings deep.
void Reprojector::add_curve(const Vertex& from, const Vertex& to, int depth, Polyline& curve) {
  const double degrees = degrees_apart(from.degrees, to.degrees);
  const double chord = length(to.projected - from.projected);
  const Bounds<Design> reach = window_.grown(chord);
  const Vec2 end = to.projected;
  const bool is_seen = std::isfinite(chord) && end.x >= reach.left && end.x <= reach.right &&
                       end.y >= reach.bottom && end.y <= reach.top;
  const bool is_short = degrees < kShortStepDegrees && chord < kShortStepTolerances * tolerance_;
  if (degrees > kLongestStepDegrees || (is_seen && !is_short)) {
    const Vertex middle = vertex_at((from.degrees + to.degrees) * 0.5);
    const bool bends =
        distance_from_chord(middle.projected, from.projected, to.projected) > tolerance_;
    // At a break, the middle stays by one end however short the step is.
    const bool jumps = 10 * std::min(length(middle.projected - from.projected),
                                     length(middle.projected - to.projected)) <
                       chord;
    if (depth == kMostHalvings) {
      has_torn_shapes_ = has_torn_shapes_ || (jumps && chord > window_.width() / 20);
    } else if (degrees > kLongestStepDegrees || bends || jumps) {
      count_added_points(1, added_points_);
      add_curve(from, middle, depth + 1, curve);
      add_curve(middle, to, depth + 1, curve);
      return;
    }
  }
  if (is_finite_point(end) && (curve.empty() || length(end - curve.back()) > tolerance_ / 100))
    curve.push_back(end);
}

Polyline Reprojector::curve_through(const Polyline& line) {
  Polyline curve;
  Vertex last = vertex_at(line.front());
  if (is_finite_point(last.projected)) curve.push_back(last.projected);
  for (const Vec2 point : std::span(line).subspan(1)) {
    const Vertex next = vertex_at(point);
    add_curve(last, next, 0, curve);
    last = next;
  }
  return curve;
}

Polyline Reprojector::ring_through(Polyline ring) {
  ring.push_back(ring.front());
  ring = curve_through(ring);
  if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
  return ring;
}

std::optional<Vec2> Reprojector::project(Vec2 point) {
  const std::optional<Vec2> inside = domain_.clip(point);
  if (!inside) return std::nullopt;
  const Vec2 projected = vertex_at(*inside).projected;
  return is_finite_point(projected) ? std::optional(projected) : std::nullopt;
}

std::vector<Polyline> Reprojector::project(Polyline line) {
  std::vector<Polyline> parts = domain_.clip(std::move(line), *gis_);
  for (Polyline& part : parts) part = curve_through(part);
  std::erase(parts, Polyline());
  return parts;
}

std::vector<Area> Reprojector::project(Area area) {
  std::vector<Area> parts = domain_.clip(std::move(area), *gis_);
  for (Area& part : parts) {
    for (Polyline& ring : part) ring = ring_through(std::move(ring));
    std::erase(part, Polyline());
    // A shape that surrounds the point opposite an azimuthal map's centre is turned inside out.
    if (part.size() > 1)
      std::swap(part.front(), *std::ranges::max_element(part, {}, [](const Polyline& ring) {
                  return std::abs(signed_area(ring));
                }));
  }
  std::erase(parts, Area());
  return parts;
}

std::vector<Area> Reprojector::world() {
  std::vector<Area> pieces;
  for (const Polyline& outline : domain_.outlines()) {
    Polyline ring = curve_through(outline);
    if (ring.size() < 4) continue;
    ring.pop_back();
    pieces.push_back({std::move(ring)});
  }
  return pieces;
}

void convert_to_degrees(Layer& layer, Gis& gis) {
  const std::unique_ptr<CrsTransform> transform = gis.make_transform(layer.crs);
  std::size_t added = 0;
  for (Feature& feature : layer.features) {
    try {
      for (Vec2& point : feature.points)
        point = line_in_degrees({point}, false, *transform, added)[0];
      for (Polyline& line : feature.lines) line = line_in_degrees(line, false, *transform, added);
      for (Area& area : feature.areas) {
        for (Polyline& ring : area) ring = line_in_degrees(ring, true, *transform, added);
      }
    } catch (const Error& position) {
      if (position.code() == ErrorCode::over_limit) throw;
      fail(ErrorCode::bad_document,
           "{}: features[{}] has the position {}, which is nowhere on Earth in the CRS {}; mend "
           "the position or the CRS",
           layer.file, &feature - layer.features.data(), position.what(),
           on_one_line(layer.crs, 60));
    }
  }
  layer.crs = kDegreesCrs;
  layer.was_converted = true;
}

}  // namespace isoglyph::placing
