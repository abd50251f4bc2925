#include "place/smoothed_line.hpp"

namespace isoglyph::placing {

SmoothedLine::SmoothedLine(const Polyline& line, double smoothing_pixels)
    : track_(smoothed_track(line, smoothing_pixels)),
      reaches_(track_.stations().size(), {-std::numeric_limits<double>::infinity(),
                                          -std::numeric_limits<double>::infinity()}) {
  // The stations stand for points at even steps along the line itself.
  const double steps_in_pixel = static_cast<double>(reaches_.size() - 1) / length_of(line);
  double along = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec2 way = line[i] - line[i - 1];
    const int parts = static_cast<int>(2 * length(way) * steps_in_pixel) + 1;
    for (int part = 0; part <= parts; ++part) {
      const double share = 1.0 * part / parts;
      const std::size_t number = std::min(
          static_cast<std::size_t>(std::lround((along + (share * length(way))) * steps_in_pixel)),
          reaches_.size() - 1);
      const Track::Station& station = track_.stations()[number];
      const double side = cross({std::cos(station.angle), std::sin(station.angle)},
                                line[i - 1] + (way * share) - station.at);
      reaches_[number] = {std::max(reaches_[number][0], -side),
                          std::max(reaches_[number][1], side)};
    }
    along += length(way);
  }
}

SmoothedLine::Stretch SmoothedLine::stretch(double from, double to) const {
  const std::span<const Track::Station> stations = track_.stations();
  const auto number_at = [&](double along) {
    return static_cast<std::size_t>(std::ranges::upper_bound(stations.begin() + 1,
                                                             stations.end() - 1, along, {},
                                                             &Track::Station::along) -
                                    stations.begin());
  };
  const std::size_t first = number_at(from) - 1;
  const std::size_t last = number_at(to);
  Stretch result{reaches_[first], {}, 0, 0, unit(stations[last].at - stations[first].at)};
  for (std::size_t i = first + 1; i <= last; ++i) {
    const double turn = std::abs(stations[i].angle - stations[i - 1].angle);
    result.turning += turn;
    result.max_curvature =
        std::max(result.max_curvature, turn / (stations[i].along - stations[i - 1].along));
    for (std::size_t side = 0; side < 2; ++side) {
      result.reach.at(side) = std::max(result.reach.at(side), reaches_[i].at(side));
      result.mean_gap.at(side) -= reaches_[i].at(side) / static_cast<double>(last - first);
    }
  }
  for (std::size_t side = 0; side < 2; ++side) result.mean_gap.at(side) += result.reach.at(side);
  return result;
}

}  // namespace isoglyph::placing
