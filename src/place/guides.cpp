#include "place/guides.hpp"

namespace isoglyph::placing {
namespace {

constexpr int kLevelLines = 24;
constexpr int kSpineParts = 6;
constexpr double kStepsInExtent = 100;

Track arc_through(Vec2 at, Vec2 ahead, double curvature, double reach) {
  // Less than a full turn, so that it does not meet itself.
  const Track level = arc_track(curvature, std::min(reach, 2.2 / (std::abs(curvature) + 1e-9)));
  std::vector<Track::Station> stations(level.stations().begin(), level.stations().end());
  for (Track::Station& one : stations)
    one = {at + (ahead * one.at.x) + (left_of(ahead) * one.at.y),
           one.angle + std::atan2(ahead.y, ahead.x), one.along};
  return Track(std::move(stations));
}

void add_arcs(const Track& spine, const Interior& interior, double from, double to,
              std::vector<Guide>& guides) {
  const auto point = [&](double share) {
    return spine.pose_at(std::lerp(from, to, share) * spine.length()).at;
  };
  const Vec2 a = point(0.12);
  const Vec2 b = point(0.5);
  const Vec2 c = point(0.88);
  const double sides = length(b - a) * length(c - b) * length(c - a);
  if (sides < 1) return;
  const double curvature = 2 * cross(b - a, c - b) / sides;
  const Vec2 ahead = unit((unit(b - a) * length(c - b)) + (unit(c - b) * length(b - a)));
  for (const double bend : {1.0, 0.5, 0.0}) {
    // A flatter arc lies further towards the chord.
    const Vec2 middle = b + ((((a + c) * 0.5) - b) * (0.4 * (1 - bend)));
    for (const double aside : {0.0, -0.3, 0.3}) {
      const Vec2 at = middle + (left_of(ahead) * (aside * interior.clearance_at(middle)));
      guides.push_back(
          {arc_through(at, ahead, bend * curvature, 0.7 * spine.length()), bend * curvature});
    }
  }
}

}  // namespace

Guides guides_of(const Interior& interior) {
  const Polyline line = interior.spine();
  if (line.size() < 3) return {};
  const double radius = interior.clearance_at(interior.pole());
  const double smoothing = std::max({length_of(line) / 30, radius / 2, 2 * interior.cell_pixels()});
  const Track spine = smoothed_track(line, smoothing);
  Guides result{{}, spine.length()};
  std::vector<Guide>& guides = result.list;

  const Box& box = interior.bounds();
  for (int row = 0; row < kLevelLines; ++row) {
    // Closer together near the middle, where a name most often goes.
    const double share = (((2.0 * row) + 1) / kLevelLines) - 1;
    const double middle = interior.centroid().y;
    const double y = middle + (share * (0.4 + (0.6 * std::abs(share))) *
                               (share < 0 ? middle - box.top : box.bottom - middle));
    guides.push_back({arc_through({box.middle().x, y}, {1, 0}, 0, box.width() / 2), 0});
  }
  for (int from = 0; from < kSpineParts; ++from) {
    for (int to = from + 2; to <= kSpineParts; ++to)
      add_arcs(spine, interior, 1.0 * from / kSpineParts, 1.0 * to / kSpineParts, guides);
  }
  guides.push_back({spine, {}});
  guides.push_back({smoothed_track(line, 2.2 * smoothing), {}});

  for (Guide& guide : guides) {
    guide.step = result.extent / kStepsInExtent;
    for (int i = 0; i * guide.step <= guide.track.length(); ++i)
      guide.clearances.push_back(interior.clearance_at(guide.track.pose_at(i * guide.step).at));
  }
  return result;
}

}  // namespace isoglyph::placing
