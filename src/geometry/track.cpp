#include "geometry/track.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace isoglyph {
namespace {

constexpr double kStepsPerDeviation = 4;
constexpr double kMostSteps = 16384;
constexpr double kArcStepRadians = 0.02;

std::vector<Vec2> evenly_spaced(std::span<const Vec2> polyline, std::size_t steps, double step) {
  std::vector<Vec2> points{polyline.front()};
  double start = 0;
  for (std::size_t i = 0; i + 1 < polyline.size(); ++i) {
    const Vec2 line = polyline[i + 1] - polyline[i];
    const double end = start + length(line);
    while (points.size() < steps && static_cast<double>(points.size()) * step < end) {
      points.push_back(polyline[i] +
                       (unit(line) * ((static_cast<double>(points.size()) * step) - start)));
    }
    start = end;
  }
  points.push_back(polyline.back());
  return points;
}

/// Each end is a centre of symmetry, which keeps it in place.
std::vector<Vec2> blurred(std::span<const Vec2> points, double deviation_steps) {
  const std::ptrdiff_t last = std::ssize(points) - 1;
  const std::ptrdiff_t radius = std::min(static_cast<std::ptrdiff_t>(3.5 * deviation_steps), last);
  std::vector<double> weights;
  double total = 0;
  for (std::ptrdiff_t i = -radius; i <= radius; ++i) {
    const double x = static_cast<double>(i) / deviation_steps;
    total += weights.emplace_back(std::exp(-x * x / 2));
  }
  const auto point = [&](std::ptrdiff_t i) { return points[static_cast<std::size_t>(i)]; };
  const auto extended = [&](std::ptrdiff_t i) {
    if (i < 0) return (points.front() * 2) - point(-i);
    return i > last ? (points.back() * 2) - point((2 * last) - i) : point(i);
  };
  std::vector<Vec2> result;
  for (std::ptrdiff_t i = 0; i <= last; ++i) {
    Vec2 shift;
    std::ptrdiff_t j = i - radius;
    for (const double weight : weights) shift = shift + ((extended(j++) - point(i)) * weight);
    result.push_back(point(i) + (shift * (1 / total)));
  }
  return result;
}

}  // namespace

Pose Track::pose_at(double along) const {
  const auto to = std::ranges::upper_bound(stations_.begin() + 1, stations_.end() - 1, along, {},
                                           &Station::along);
  const Station& from = to[-1];
  const double step = to->along - from.along;
  const double within = std::clamp(along, from.along, to->along);
  const double t = (within - from.along) / step;
  const double turn = to->angle - from.angle;
  const double angle = from.angle + (t * turn);
  const Vec2 ahead{std::cos(angle), std::sin(angle)};
  const Vec2 chord = to->at - from.at;
  return {from.at + (chord * t) - (left_of(chord) * (t * (1 - t) * turn / 2)) +
              (ahead * (along - within)),
          ahead};
}

Track Track::reversed() const {
  std::vector<Station> back(stations_.rbegin(), stations_.rend());
  for (Station& one : back) one = {one.at, one.angle + std::numbers::pi, length() - one.along};
  return Track(std::move(back));
}

Track arc_track(double curvature, double reach) {
  const int steps = static_cast<int>(std::abs(curvature) * reach / kArcStepRadians) + 1;
  std::vector<Track::Station> stations;
  for (int i = -steps; i <= steps; ++i) {
    const double along = reach * i / steps;
    const double half = along * curvature / 2;
    const double chord = half == 0 ? along : along * std::sin(half) / half;
    stations.push_back({Vec2{std::cos(half), std::sin(half)} * chord, 2 * half, along + reach});
  }
  return Track(std::move(stations));
}

Track smoothed_track(std::span<const Vec2> polyline, double deviation) {
  const double total = length_of(polyline);
  const double steps =
      std::clamp(std::ceil(total * kStepsPerDeviation / deviation), 8.0, kMostSteps);
  const std::vector<Vec2> points =
      blurred(evenly_spaced(polyline, static_cast<std::size_t>(steps), total / steps),
              std::min(deviation / total, 1.0) * steps);
  std::vector<Track::Station> stations;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 before = points[i == 0 ? 0 : i - 1];
    const Vec2 way = points[std::min(i + 1, points.size() - 1)] - before;
    Track::Station next{points[i], std::atan2(way.y, way.x), 0};
    if (i > 0) {
      const Track::Station& last = stations.back();
      next.angle = last.angle + std::remainder(next.angle - last.angle, 2 * std::numbers::pi);
      // A line that doubles back may stand still for a step.
      next.along = last.along + std::max(length(points[i] - before), total * 1e-9);
    }
    stations.push_back(next);
  }
  return Track(std::move(stations));
}

Track eased_track(const Track& track, double fixed_along, double least_radius,
                  double least_other_radius) {
  constexpr double kSmall = 1e-3;
  const std::span<const Track::Station> given = track.stations();
  const auto angle_at = [&](double along) {
    const auto next = std::ranges::upper_bound(given.begin() + 1, given.end() - 1, along, {},
                                               &Track::Station::along);
    const double share = (along - next[-1].along) / (next->along - next[-1].along);
    return std::lerp(next[-1].angle, next->angle, share > 0 ? std::min(share, 1.0) : 0);
  };
  const double start = std::clamp(fixed_along, 0.0, track.length());
  std::vector<Track::Station> stations{{track.pose_at(start).at, angle_at(start), start}};
  for (const double end : {0.0, track.length()}) {
    const int steps = static_cast<int>(std::min(std::ceil(10 * std::abs(end - start)), 1e5));
    for (int i = 0; i < steps; ++i) {
      const Track::Station last = stations.back();
      const double step = (end - start) / steps;
      const auto [least, most] = std::minmax(
          {step / std::max(least_radius, kSmall), -step / std::max(least_other_radius, kSmall)});
      const double turn = std::clamp(angle_at(last.along + step) - last.angle, least, most);
      const double way = last.angle + (turn / 2);
      stations.push_back({last.at + (Vec2{std::cos(way), std::sin(way)} * step), last.angle + turn,
                          last.along + step});
    }
    if (end == 0) std::ranges::reverse(stations);
  }
  return Track(std::move(stations));
}

double length_of(std::span<const Vec2> polyline) {
  double total = 0;
  for (std::size_t i = 1; i < polyline.size(); ++i) total += length(polyline[i] - polyline[i - 1]);
  return total;
}

std::vector<Vec2> to_polyline(std::span<const Segment> segments) {
  std::vector<Vec2> points;
  for (const Segment& segment : segments) {
    if (points.empty()) points.push_back(segment.start() - Point<Design>());
    double bend = 0;
    for (std::size_t i = 2; i <= segment.degree; ++i) {
      const auto& p = segment.points;
      bend = std::max(bend, length((p.at(i) - p.at(i - 1)) - (p.at(i - 1) - p.at(i - 2))));
    }
    const int steps = static_cast<int>(std::min(std::sqrt(750 * bend), 255.0)) + 1;
    for (int i = 1; i <= steps; ++i)
      points.push_back(point_at(segment, 1.0 * i / steps) - Point<Design>());
  }
  return points;
}

std::vector<Segment> spline_through(std::vector<Vec2> points) {
  points.erase(std::ranges::unique(points).begin(), points.end());
  if (points.size() < 2) return {};
  const std::size_t last = points.size() - 1;
  const auto chord = [&](std::size_t i) { return points[i + 1] - points[i]; };
  // Each is that of the parabola through a point and its neighbours.
  std::vector<Vec2> tangents(points.size(), unit(chord(0)));
  for (std::size_t i = 1; i < last; ++i) {
    const double share = length(chord(i)) / (length(chord(i - 1)) + length(chord(i)));
    tangents[i] = (unit(chord(i - 1)) * share) + (unit(chord(i)) * (1 - share));
  }
  tangents.front() = (unit(chord(0)) * 2) - tangents[1];
  tangents.back() = (unit(chord(last - 1)) * 2) - tangents[last - 1];
  std::vector<Segment> segments;
  for (std::size_t i = 0; i < last; ++i) {
    const Point<Design> from = Point<Design>() + points[i];
    const Point<Design> to = Point<Design>() + points[i + 1];
    const double third = length(chord(i)) / 3;
    segments.push_back(
        {{from, from + (tangents[i] * third), to - (tangents[i + 1] * third), to}, 3});
  }
  return segments;
}

}  // namespace isoglyph
