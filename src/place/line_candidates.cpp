#include "place/line_candidates.hpp"

#include "place/chains.hpp"

namespace isoglyph::placing {
namespace {

/// How closely a name follows its line.
struct Smoothing {
  double smoothing_em;
  double max_mean_gap_em;
};
/// The second, stronger smoothing is the fallback for a line that meanders all the way.
constexpr std::array kSmoothings{Smoothing{1.5, 1.1}, Smoothing{5, 2.6}};

/// Pieces of a line are joined if their ends are this close.
constexpr double kJoiningEm = 1.5;
/// The smallest radius of a curve that a line's name may follow.
constexpr double kMinLineRadiusEm = 2.6;
constexpr std::size_t kMaxLineCandidates = 32;
constexpr std::size_t kMaxRepeats = 1000;
/// The most that a name may turn from its first letter to its last, in radians.
constexpr double kMaxLineTurn = 2.2;

// The costs of a name along a line. A total cost of 1 halves the label's value to the solver.

/// For each em of mean gap between the name and the line. Closeness is what ties the two together.
constexpr double kGapCost = 0.4;
/// For each radian that the name turns. A straight name is read faster.
constexpr double kLineTurnCost = 0.15;
/// For the curvature of the tightest bend, in 1 / em. Letters crowd or fan out at such a bend.
constexpr double kBendCost = 0.3;
/// For a vertical name. It goes by the fourth power of the sine, so a moderate slope is cheap.
constexpr double kSteepCost = 0.12;
/// For lying below the line. Above it a name lies closer, as descenders are rarer than ascenders.
constexpr double kBelowLineCost = 0.05;
/// For the distance from the section's middle, in lengths of the section. It spaces repeats evenly.
constexpr double kOffCentreCost = 0.15;
/// For each step by which the name moves out to clear the line. The closer name wins a tie.
constexpr double kLiftCost = 0.02;

/// A line with its wiggles smoothed away, and how far they reach to each side.
class SmoothedLine {
 public:
  SmoothedLine(const Polyline& line, double size, Smoothing smoothing)
      : max_mean_gap_(smoothing.max_mean_gap_em * size),
        track_(smoothed_track(line, smoothing.smoothing_em * size)),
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
  [[nodiscard]] double max_mean_gap() const { return max_mean_gap_; }

  struct Stretch {
    std::array<double, 2> reach{};     ///< On the left as it runs, and on the right.
    std::array<double, 2> mean_gap{};  ///< From there to the line.
    double turning = 0;
    double max_curvature = 0;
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

 private:
  double max_mean_gap_;
  Track track_;
  std::vector<std::array<double, 2>> reaches_;
};

/// A spatial index of points sampled along lines, which tells whether a box is near any line.
class LineIndex {
 public:
  LineIndex(const Box& area, double step)
      : step_(step), points_(area, {8 * step, 8 * step}, 4096) {}

  void add(const Polyline& line) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      const int parts = static_cast<int>(length(line[i] - line[i - 1]) / step_) + 1;
      for (int part = i == 1 ? 0 : 1; part <= parts; ++part) {
        const Vec2 at = line[i - 1] + ((line[i] - line[i - 1]) * (1.0 * part / parts));
        points_.add(box_at(at), at);
      }
    }
  }
  [[nodiscard]] bool is_within(const OrientedBox& box, double reach) const {
    return points_.any(box.bounds().grown(reach),
                       [&](Vec2 at) { return distance(box, at) < reach; });
  }

 private:
  double step_;
  GridIndex<Vec2> points_;
};

/// A place for a name beside a line.
struct LinePosition {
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

/// The positions for a name of this width whose middle is in the section, cheapest first.
std::vector<LinePosition> find_positions(const SmoothedLine& smoothed, Section section,
                                         double width, double size) {
  std::vector<LinePosition> positions;
  section = {section.from * smoothed.track().length(), section.to * smoothed.track().length()};
  const double from = std::max(section.from, width / 2);
  const double to = std::min(section.to, smoothed.track().length() - (width / 2));
  const int steps = static_cast<int>(std::clamp((to - from) / (0.6 * size), 1.0, 2000.0));
  for (int i = 0; i <= steps && from <= to; ++i) {
    const double along = std::lerp(from, to, 1.0 * i / steps);
    const SmoothedLine::Stretch stretch =
        smoothed.stretch(along - (width / 2), along + (width / 2));
    if (stretch.max_curvature * size * kMinLineRadiusEm > 1 || stretch.turning > kMaxLineTurn)
      continue;
    const double off_centre =
        std::abs(along - ((section.from + section.to) / 2)) / (section.to - section.from);
    for (std::size_t side = 0; side < 2; ++side) {
      const double gap_em = stretch.mean_gap.at(side) / size;
      const bool is_above = (side == 0) == (stretch.way.x >= 0);
      const double steepness = stretch.way.y * stretch.way.y;
      if (gap_em * size > smoothed.max_mean_gap()) continue;
      positions.push_back({along, stretch.reach.at(side), is_above,
                           (kGapCost * gap_em) + (kLineTurnCost * stretch.turning) +
                               (kBendCost * stretch.max_curvature * size) +
                               (kSteepCost * steepness * steepness) +
                               (is_above ? 0 : kBelowLineCost) + (kOffCentreCost * off_centre)});
    }
  }
  std::ranges::stable_sort(positions, {}, &LinePosition::cost);
  return positions;
}

/// `own` has all the lines with this name, and `named` has the lines that already have candidates.
void add_along_line(CandidateFilter& filter, const SmoothedLine& smoothed, Section section,
                    const LineIndex& own, const LineIndex& named, double apart) {
  Candidate candidate = filter.base();
  const Box bounds = filter.box_of(candidate);
  const double gap = filter.gap_pixels(candidate.size) + 0.5;
  const double half_path = (bounds.width() / 2) + candidate.size;
  std::vector<LinePosition> tried;
  for (const LinePosition& position :
       find_positions(smoothed, section, bounds.width(), candidate.size)) {
    if (filter.count() == kMaxLineCandidates || tried.size() == 4 * kMaxLineCandidates) break;
    // Later candidates lie further apart, so that some may escape a crowded part of the map.
    const double spread = candidate.size * (0.7 + (0.04 * static_cast<double>(tried.size())));
    if (std::ranges::any_of(tried,
                            [&](const LinePosition& other) {
                              return other.is_above == position.is_above &&
                                     std::abs(other.along - position.along) < spread;
                            }) ||
        named.is_within({smoothed.track().pose_at(position.along).at}, apart))
      continue;
    tried.push_back(position);
    candidate.path = points_along(smoothed.track(), position.along - half_path,
                                  position.along + half_path, 1.3 * candidate.size);
    // Descenders are few, and often fall where the line is further off.
    const double first = position.is_above ? 0.3 * bounds.bottom : -0.85 * bounds.top;
    for (int step = 0; step < 4; ++step) {
      const double height_em = ((position.reach + gap + first) / candidate.size) + (0.12 * step);
      candidate.offset = rounded(position.is_above ? height_em : -height_em, 100);
      candidate.cost = position.cost + (kLiftCost * step);
      std::vector<OrientedBox> boxes = filter.boxes_of(candidate);
      const auto is_bad = [&](const OrientedBox& box) {
        return box.ahead.x < -0.2 || own.is_within(box, gap - 0.5);
      };
      if (std::ranges::any_of(boxes, is_bad)) continue;
      filter.add(candidate, std::move(boxes));
      break;
    }
  }
}

}  // namespace

Polyline points_along(const Track& track, double from, double to, double step) {
  const int steps = static_cast<int>(std::clamp(std::round((to - from) / step), 3.0, 24.0));
  Polyline points;
  for (int i = 0; i <= steps; ++i)
    points.push_back(rounded_point(track.pose_at(std::lerp(from, to, 1.0 * i / steps)).at));
  if (track.pose_at(std::lerp(from, to, 0.9)).at.x < track.pose_at(std::lerp(from, to, 0.1)).at.x)
    std::ranges::reverse(points);
  return points;
}

std::vector<CandidateSet> line_candidates(std::vector<Polyline> pieces, double repeat_pixels,
                                          const std::function<CandidateFilter()>& new_filter) {
  CandidateFilter first = new_filter();
  const double size = first.base().size;
  const double width = first.box_of(first.base()).width();
  const std::vector<Polyline> chains = chained(std::move(pieces), kJoiningEm * size);
  if (chains.empty() || !(width > 0) || length_of(chains.front()) < width)
    return {std::move(first).finish("its line is shorter than its name")};

  const double repeat = repeat_pixels > 0 ? std::max(repeat_pixels, 2 * width) : 1e6;
  Box area;
  for (const Polyline& chain : chains) area.include(bounds_of(chain));
  LineIndex own(area, size / 8);
  LineIndex named(area, 2 * size);
  for (const Polyline& chain : chains) own.add(chain);
  std::vector<CandidateSet> all;
  for (const Polyline& chain : chains) {
    if (length_of(chain) < width || all.size() >= kMaxRepeats) break;
    const SmoothedLine smoothed(chain, size, kSmoothings[0]);
    const SmoothedLine very_smoothed(chain, size, kSmoothings[1]);
    const int count = static_cast<int>(
        std::clamp(std::round(smoothed.track().length() / repeat), 1.0, 1.0 * kMaxRepeats));
    const double step = 1.0 / count;
    bool has_room = false;
    // From the middle outwards. Sections leave a gap, so that repeats keep apart.
    for (int i = 0; i < count; ++i) {
      const int number = (count / 2) + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);
      const Section section{step * (number + (number > 0 ? 0.2 : 0)),
                            step * (number + (number + 1 < count ? 0.8 : 1))};
      CandidateFilter filter = new_filter();
      add_along_line(filter, smoothed, section, own, named, 0.4 * repeat);
      if (filter.count() == 0)
        add_along_line(filter, very_smoothed, section, own, named, 0.4 * repeat);
      has_room = has_room || filter.count() > 0;
      all.push_back(std::move(filter).finish("no stretch of its line is long and calm enough"));
    }
    if (has_room) named.add(chain);
  }
  return all;
}

}  // namespace isoglyph::placing
