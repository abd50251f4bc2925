#include "place/line_spots.hpp"

#include "place/chains.hpp"

namespace isoglyph::placing {
namespace {

/// How closely a name follows its line.
struct Closeness {
  double smoothing_em;
  double most_mean_gap_em;
};
/// The second is for a line that meanders all the way.
constexpr std::array kClosenesses{Closeness{1.5, 1.1}, Closeness{5, 2.6}};

constexpr double kJoiningEm = 1.5;
/// A name is not bent round less.
constexpr double kLeastLineRadiusEm = 2.6;
constexpr std::size_t kMostLineSpots = 32;
constexpr std::size_t kMostRepeats = 1000;

/// A line with its wiggles smoothed away, and how far they reach to each side.
class Channel {
 public:
  Channel(const Line& line, double size, Closeness closeness)
      : most_mean_gap_(closeness.most_mean_gap_em * size),
        track_(smoothed_track(line, closeness.smoothing_em * size)),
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

  [[nodiscard]] const Track& track() const { return track_; }
  /// Further off, a name no longer seems to belong to the line.
  [[nodiscard]] double most_mean_gap() const { return most_mean_gap_; }

  struct Stretch {
    std::array<double, 2> reach{};     ///< On the left as it runs, and on the right.
    std::array<double, 2> mean_gap{};  ///< From there to the line.
    double turning = 0;
    double most_curvature = 0;
    Vec2 way;
  };

  [[nodiscard]] Stretch stretch(double from, double to) const {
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
      result.most_curvature =
          std::max(result.most_curvature, turn / (stations[i].along - stations[i - 1].along));
      for (std::size_t side = 0; side < 2; ++side) {
        result.reach.at(side) = std::max(result.reach.at(side), reaches_[i].at(side));
        result.mean_gap.at(side) -= reaches_[i].at(side) / static_cast<double>(last - first);
      }
    }
    for (std::size_t side = 0; side < 2; ++side) result.mean_gap.at(side) += result.reach.at(side);
    return result;
  }

 private:
  double most_mean_gap_;
  Track track_;
  std::vector<std::array<double, 2>> reaches_;
};

/// Points on lines, so that what is near them is quick to find.
class Nearness {
 public:
  Nearness(const Box& area, double step) : step_(step), points_(area, {8 * step, 8 * step}, 4096) {}

  void add(const Line& line) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      const int parts = static_cast<int>(length(line[i] - line[i - 1]) / step_) + 1;
      for (int part = i == 1 ? 0 : 1; part <= parts; ++part) {
        const Vec2 at = line[i - 1] + ((line[i] - line[i - 1]) * (1.0 * part / parts));
        points_.add(box_at(at), at);
      }
    }
  }
  [[nodiscard]] bool is_within(const Tile& tile, double reach) const {
    return points_.any(tile.bounds().grown(reach),
                       [&](Vec2 at) { return distance(tile, at) < reach; });
  }

 private:
  double step_;
  Buckets<Vec2> points_;
};

struct Berth {
  double along = 0;  ///< Of the name's middle.
  double reach = 0;
  bool is_above = true;
  double cost = 0;
};

/// A part of a line that has one name, in shares of its length.
struct Section {
  double from = 0;
  double to = 0;
};

/// Where a name of this width could lie with its middle in the section, from the calmest.
std::vector<Berth> find_berths(const Channel& channel, Section section, double width, double size) {
  std::vector<Berth> berths;
  section = {section.from * channel.track().length(), section.to * channel.track().length()};
  const double from = std::max(section.from, width / 2);
  const double to = std::min(section.to, channel.track().length() - (width / 2));
  const int steps = static_cast<int>(std::clamp((to - from) / (0.6 * size), 1.0, 2000.0));
  for (int i = 0; i <= steps && from <= to; ++i) {
    const double along = std::lerp(from, to, 1.0 * i / steps);
    const Channel::Stretch stretch = channel.stretch(along - (width / 2), along + (width / 2));
    if (stretch.most_curvature * size * kLeastLineRadiusEm > 1 || stretch.turning > 2.2) continue;
    const double off_centre =
        std::abs(along - ((section.from + section.to) / 2)) / (section.to - section.from);
    for (std::size_t side = 0; side < 2; ++side) {
      const double gap_em = stretch.mean_gap.at(side) / size;
      const bool is_above = (side == 0) == (stretch.way.x >= 0);
      const double steepness = stretch.way.y * stretch.way.y;
      if (gap_em * size > channel.most_mean_gap()) continue;
      berths.push_back({along, stretch.reach.at(side), is_above,
                        (0.4 * gap_em) + (0.15 * stretch.turning) +
                            (0.3 * stretch.most_curvature * size) + (0.12 * steepness * steepness) +
                            (is_above ? 0 : 0.05) + (0.15 * off_centre)});
    }
  }
  std::ranges::stable_sort(berths, {}, &Berth::cost);
  return berths;
}

/// `own` has all the lines of the name, and `named` those that have it already.
void offer_berths(Sieve& sieve, const Channel& channel, Section section, const Nearness& own,
                  const Nearness& named, double apart) {
  Spot spot = sieve.usual();
  const Box box = sieve.box_of(spot);
  const double gap = sieve.gap_pixels(spot.size) + 0.5;
  const double half_path = (box.width() / 2) + spot.size;
  std::vector<Berth> tried;
  for (const Berth& berth : find_berths(channel, section, box.width(), spot.size)) {
    if (sieve.count() == kMostLineSpots || tried.size() == 4 * kMostLineSpots) break;
    // The later ones are spread wider, to find a way out of a crowd.
    const double spread = spot.size * (0.7 + (0.04 * static_cast<double>(tried.size())));
    if (std::ranges::any_of(tried,
                            [&](const Berth& other) {
                              return other.is_above == berth.is_above &&
                                     std::abs(other.along - berth.along) < spread;
                            }) ||
        named.is_within({channel.track().pose_at(berth.along).at}, apart))
      continue;
    tried.push_back(berth);
    spot.path = points_along(channel.track(), berth.along - half_path, berth.along + half_path,
                             1.3 * spot.size);
    // Descenders are few, and often fall where the line is further off.
    const double first = berth.is_above ? 0.3 * box.bottom : -0.85 * box.top;
    for (int step = 0; step < 4; ++step) {
      const double height_em = ((berth.reach + gap + first) / spot.size) + (0.12 * step);
      spot.offset = rounded(berth.is_above ? height_em : -height_em, 100);
      spot.cost = berth.cost + (0.02 * step);
      std::vector<Tile> tiles = sieve.tiles_of(spot);
      const auto is_bad = [&](const Tile& tile) {
        return tile.ahead.x < -0.2 || own.is_within(tile, gap - 0.5);
      };
      if (std::ranges::any_of(tiles, is_bad)) continue;
      sieve.offer(spot, std::move(tiles));
      break;
    }
  }
}

}  // namespace

Line points_along(const Track& track, double from, double to, double step) {
  const int steps = static_cast<int>(std::clamp(std::round((to - from) / step), 3.0, 24.0));
  Line points;
  for (int i = 0; i <= steps; ++i)
    points.push_back(rounded_point(track.pose_at(std::lerp(from, to, 1.0 * i / steps)).at));
  if (track.pose_at(std::lerp(from, to, 0.9)).at.x < track.pose_at(std::lerp(from, to, 0.1)).at.x)
    std::ranges::reverse(points);
  return points;
}

std::vector<Options> line_options(std::vector<Line> pieces, double repeat_pixels,
                                  const std::function<Sieve()>& new_sieve) {
  Sieve first = new_sieve();
  const double size = first.usual().size;
  const double width = first.box_of(first.usual()).width();
  const std::vector<Line> chains = chained(std::move(pieces), kJoiningEm * size);
  if (chains.empty() || !(width > 0) || length_of(chains.front()) < width)
    return {std::move(first).finish("its line is shorter than its name")};

  const double repeat = repeat_pixels > 0 ? std::max(repeat_pixels, 2 * width) : 1e6;
  Box area;
  for (const Line& chain : chains) area.include(bounds_of(chain));
  Nearness own(area, size / 8);
  Nearness named(area, 2 * size);
  for (const Line& chain : chains) own.add(chain);
  std::vector<Options> all;
  for (const Line& chain : chains) {
    if (length_of(chain) < width || all.size() >= kMostRepeats) break;
    const Channel channel(chain, size, kClosenesses[0]);
    const Channel envelope(chain, size, kClosenesses[1]);
    const int count = static_cast<int>(
        std::clamp(std::round(channel.track().length() / repeat), 1.0, 1.0 * kMostRepeats));
    const double step = 1.0 / count;
    bool has_room = false;
    // From the middle outwards. Sections leave a gap, so that repeats keep apart.
    for (int i = 0; i < count; ++i) {
      const int number = (count / 2) + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
      const Section section{step * (number + (number > 0 ? 0.2 : 0)),
                            step * (number + (number + 1 < count ? 0.8 : 1))};
      Sieve sieve = new_sieve();
      offer_berths(sieve, channel, section, own, named, 0.4 * repeat);
      if (sieve.count() == 0) offer_berths(sieve, envelope, section, own, named, 0.4 * repeat);
      has_room = has_room || sieve.count() > 0;
      all.push_back(std::move(sieve).finish("no stretch of its line is long and calm enough"));
    }
    if (has_room) named.add(chain);
  }
  return all;
}

}  // namespace isoglyph::placing
