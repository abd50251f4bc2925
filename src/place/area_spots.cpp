#include "place/area_spots.hpp"

#include <numbers>
#include <set>

#include "base/numbers.hpp"
#include "place/axes.hpp"
#include "place/line_spots.hpp"
#include "place/point_spots.hpp"
#include "place/spellings.hpp"

namespace isoglyph::placing {
namespace {

/// A shape whose side is so many em of its style gets the style's full size.
constexpr double kFullSizeSideEm = 24;
constexpr double kLeastSizeShare = 0.35;
constexpr double kLeastSizePixels = 9.5;
constexpr double kLeastAreaRadiusEm = 4.5;
/// Of the shape's length, at best.
constexpr double kBestCover = 0.7;
constexpr double kBestStoutCover = 0.5;
constexpr std::size_t kMostAreaSpots = 120;
constexpr std::size_t kMostAreaTries = 900;

/// A name on some number of lines, in em.
struct Block {
  std::string text;
  double width = 0;
  double gaps = 0;  ///< What a spacing of 1 adds to that.
  double half_height = 0;
  double drop = 0;  ///< From its middle to its first baseline.
  int breaks = 0;

  /// With more, it would no longer read as a word. A long name can take less.
  [[nodiscard]] double most_spacing() const {
    // A script that joins is spaced only between its words.
    const bool is_joined = width > 1.5 * (gaps + 1);
    return breaks > 0 || is_joined ? 0.45 : std::min(0.4 + (16 / (gaps + 1)), 2.4);
  }
};

std::vector<Block> blocks_of(Sieve& sieve) {
  std::vector<Block> blocks;
  for (const std::string& text : line_variants(sieve.usual().text, 3)) {
    // Never 0, so that the ligatures are the same each time.
    Spot spot{text, 1, sieve.usual().spacing + 1e-6};
    const Box box = sieve.box_of(spot);
    spot.spacing += 1;
    if (box.width() > 0) {
      blocks.push_back({text, box.width(), std::round(sieve.box_of(spot).width() - box.width()),
                        box.height() / 2, -box.middle().y,
                        static_cast<int>(std::ranges::count(text, '\n'))});
    }
  }
  return blocks;
}

/// A name laid on an axis.
struct Lay {
  const Axis* axis = nullptr;
  const Block* block = nullptr;
  double size = 0;
  double more_spacing = 0;
  double middle = 0;  ///< Along the axis.
  double cost = 0;

  [[nodiscard]] double width() const {
    return size * (block->width + (more_spacing * block->gaps));
  }
};

/// The longest run of an axis that has this clearance.
std::pair<double, double> room_on(const Axis& axis, double clearance) {
  std::size_t best_end = 0;
  std::size_t best = 0;
  std::size_t run = 0;
  for (std::size_t i = 0; i < axis.clearances.size(); ++i) {
    run = axis.clearances[i] >= clearance ? run + 1 : 0;
    if (run > best) std::tie(best, best_end) = std::pair(run, i);
  }
  if (best == 0) return {0, -1e9};
  return {(static_cast<double>(best_end + 1 - best) * axis.step) - (clearance / 2),
          (static_cast<double>(best_end) * axis.step) + (clearance / 2)};
}

/// Finds the ways to lay a name in a shape, and what each costs.
class Fitter {
 public:
  Fitter(const Interior& interior, const Block& one_line, double best_size)
      : interior_(&interior),
        skeleton_(skeleton_of(interior)),
        best_size_(best_size),
        radius_(interior.clearance_at(interior.pole()) + 1e-9),
        stoutness_(std::clamp((5 - (skeleton_.extent / (2 * radius_))) / 3, 0.0, 1.0)),
        best_width_(
            std::min(std::lerp(kBestCover, kBestStoutCover, stoutness_) * skeleton_.extent,
                     best_size * (one_line.width + (one_line.most_spacing() * one_line.gaps)))) {}

  void add_lays(const Block& block, double size, std::vector<Lay>& lays) const {
    for (const Axis& axis : skeleton_.axes) {
      const auto [from, to] = room_on(axis, size * (block.half_height + 0.08));
      double last_spacing = -1;
      for (const double share : {1.0, 0.88, 0.72, 0.5, 0.0}) {
        const double width = share * std::min(0.84 * (to - from), best_width_);

        const double spacing = block.gaps > 0
                                   ? rounded(std::clamp(((width / size) - block.width) / block.gaps,
                                                        0.0, block.most_spacing()),
                                             20)
                                   : 0;
        Lay lay{&axis, &block, size, spacing};
        const double slack = to - from - lay.width();
        if (slack < 0 || std::exchange(last_spacing, spacing) == spacing) continue;
        for (const double slide : {0.5, 0.38, 0.62, 0.22, 0.78, 0.05, 0.95}) {
          lay.middle = from + (lay.width() / 2) + (slide * slack);
          lay.cost = cost_of(lay);
          if (std::isfinite(lay.cost)) lays.push_back(lay);
          if (slack < size / 2) break;
        }
      }
    }
  }

 private:
  [[nodiscard]] double cost_of(const Lay& lay) const {
    constexpr int kSamples = 6;
    const Axis& axis = *lay.axis;
    const double width = lay.width();
    Vec2 centre;
    double clearance = 0;
    double turning = 0;
    std::array<Pose, kSamples + 1> poses;
    for (std::size_t i = 0; i <= kSamples; ++i) {
      const double along = lay.middle + (width * ((static_cast<double>(i) / kSamples) - 0.5));
      poses.at(i) = axis.track.pose_at(along);
      centre = centre + (poses.at(i).at * (1.0 / (kSamples + 1)));
      clearance += axis.clearances[static_cast<std::size_t>(std::clamp(
                       along / axis.step, 0.0, static_cast<double>(axis.clearances.size() - 1)))] /
                   (kSamples + 1);
      const double turn = i == 0 ? 0 : length(poses.at(i).ahead - poses.at(i - 1).ahead);
      if (turn * kLeastAreaRadiusEm * lay.size > width / kSamples)
        return std::numeric_limits<double>::infinity();
      turning += turn;
    }
    const Vec2 way = unit(poses.back().at - poses.front().at);
    // No letter leans far past upright.
    if (std::ranges::any_of(poses, [&](const Pose& pose) {
          return pose.ahead.x * std::copysign(1, way.x) < -0.25;
        }))
      return std::numeric_limits<double>::infinity();

    const double tilt =
        way.y == 0 && turning == 0 ? 0 : 0.1 + (way.y * way.y) + (0.3 * std::abs(way.y));
    const double size_loss = 1 - (lay.size / best_size_);
    return (0.8 * size_loss) + (0.9 * std::max(1 - (width / best_width_), 0.0)) +
           (tilt * std::lerp(0.04, 0.42, stoutness_)) +
           (turning * std::lerp(0.03, 0.14, stoutness_)) +
           (0.9 * length(centre - interior_->centroid()) / skeleton_.extent) +
           (0.4 * (1 - std::min(clearance / radius_, 1.0))) + (0.05 * lay.more_spacing) +
           (0.07 * lay.block->breaks) + (axis.curvature ? 0 : 0.03);
  }

  const Interior* interior_;
  Skeleton skeleton_;
  double best_size_;
  double radius_;
  double stoutness_;  ///< At 1 the shape has no direction to suggest, so its name is best level.
  double best_width_;
};

Spot spot_for(const Lay& lay, double spacing) {
  Spot spot{lay.block->text, lay.size, rounded(spacing + lay.more_spacing, 1000)};
  spot.cost = lay.cost;
  const Track& track = lay.axis->track;
  if (!lay.axis->curvature) {
    const double half = (0.54 * lay.width()) + lay.size;
    spot.path =
        points_along(track, lay.middle - half, lay.middle + half, std::max(half / 4, 2 * lay.size));
    spot.offset = rounded(-lay.block->drop, 100);
    return spot;
  }
  const Pose pose = track.pose_at(lay.middle);
  const double sign = pose.ahead.x < -1e-9 || (pose.ahead.x < 1e-9 && pose.ahead.y > 0) ? -1 : 1;
  const Vec2 ahead = pose.ahead * sign;
  const double curvature = *lay.axis->curvature * sign * lay.size;
  spot.position = rounded_point(pose.at + (left_of(ahead) * (lay.block->drop * lay.size)));
  spot.rotation = rounded(std::atan2(ahead.y, ahead.x) / kDegree, 10);
  spot.curvature = rounded(curvature / (1 - (curvature * lay.block->drop)), 1e4);
  if (spot.rotation == 0 && spot.curvature == 0) spot.position.y = rounded(spot.position.y, 1);
  return spot;
}

bool is_inside(const Tile& tile, const Interior& interior) {
  const int columns =
      static_cast<int>(std::min(2 * tile.half.x / interior.cell_pixels(), 200.0)) + 1;
  for (int i = 0; i <= columns; ++i) {
    const double x = (2.0 * i / columns) - 1;
    if (interior.clearance_at(tile.at(x, 0)) > length({tile.half.y, interior.cell_pixels()}))
      continue;
    for (const double y : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
      if (interior.clearance_at(tile.at(x, y)) <= 0) return false;
    }
  }
  return true;
}

/// Offers the cheapest lays that differ from each other. Returns the largest size that fits.
double offer_lays(Sieve& sieve, std::vector<Lay> lays, const Interior& interior) {
  std::ranges::stable_sort(lays, {}, &Lay::cost);
  std::set<std::array<long, 5>> seen;  // NOLINT(google-runtime-int): as lround gives.
  double largest = 0;
  for (const Lay& lay : lays) {
    if (sieve.count() == kMostAreaSpots || seen.size() == kMostAreaTries) break;
    // The later ones are spread wider, to find a way out of a crowd.
    constexpr std::array kGrainsEm{0.5, 1.2, 3.0};
    const double grain = lay.size * kGrainsEm.at(std::max(3 * sieve.count() / kMostAreaSpots,
                                                          3 * seen.size() / kMostAreaTries));
    const Vec2 first = lay.axis->track.pose_at(lay.middle - (lay.width() / 2)).at * (1 / grain);
    const Vec2 last = lay.axis->track.pose_at(lay.middle + (lay.width() / 2)).at * (1 / grain);
    if (!seen.insert({std::lround(first.x), std::lround(first.y), std::lround(last.x),
                      std::lround(last.y), std::lround(grain * 100) + lay.block->breaks})
             .second)
      continue;
    const Spot spot = spot_for(lay, sieve.usual().spacing);
    std::vector<Tile> tiles = sieve.tiles_of(spot);
    if (!std::ranges::all_of(tiles, [&](const Tile& tile) { return is_inside(tile, interior); }))
      continue;
    largest = std::max(largest, lay.size);
    sieve.offer(spot, std::move(tiles));
  }
  return largest;
}

void offer_as_point(Sieve& sieve, Spot spot, const Interior& interior, double radius,
                    bool may_stand_beside) {
  const bool is_central =
      interior.clearance_at(interior.centroid()) >= interior.clearance_at(interior.pole()) / 2;
  const Vec2 at = is_central ? interior.centroid() : interior.pole();
  // A name would hide a shape that is smaller than its letters.
  if (radius > spot.size) {
    offer_over(sieve, spot, at, 0.7 * radius);
    spot.cost += 0.3;
  }
  if (!may_stand_beside || radius > 2.5 * spot.size) return;
  offer_round(sieve, spot, at, std::min(radius, 1.5 * spot.size));
  // Beyond an island's own town.
  spot.cost += 0.3;
  if (radius < spot.size) offer_round(sieve, spot, at, radius + (1.5 * spot.size));
}

}  // namespace

AreaOptions area_options(const Subject& subject, std::uint32_t number, const Lands& lands,
                         Sieve sieve) {
  const Interior interior(subject.areas, sieve.area());
  const double most = sieve.usual().size;
  const double least =
      subject.ruling.size
          ? most
          : std::min(most, std::max(rounded(kLeastSizeShare * most, 2), kLeastSizePixels));
  const double best = std::clamp(
      rounded(most * std::sqrt(std::sqrt(interior.area()) / (kFullSizeSideEm * most)), 2), least,
      most);

  const std::vector<Block> blocks = blocks_of(sieve);
  if (blocks.empty()) return {std::move(sieve).finish("its name has nothing to draw")};
  const Fitter fitter(interior, blocks.front(), best);
  std::vector<Lay> lays;
  for (double size = best;; size = std::max(rounded(0.86 * size, 2), least)) {
    for (const Block& block : blocks) fitter.add_lays(block, size, lays);
    if (size == least) break;
  }
  const double largest = offer_lays(sieve, std::move(lays), interior);
  if (largest == 0 && subject.share_on_map < 0.5)
    return {std::move(sieve).finish("too little of it is on the map")};

  // Where the name only just fits, it may also spill over, rather than be lost.
  const bool is_small = largest == 0;
  if (is_small || (largest <= 1.2 * least && subject.share_on_map >= 0.5)) {
    const double radius = std::sqrt(interior.area() / std::numbers::pi);
    if (!lands.is_empty()) {
      // A lake's name and a tiny land's have nowhere else to go.
      const bool is_strict = subject.kind == Kind::terrain ||
                             (radius > least && lands.owner_at(interior.pole()) ==
                                                    (subject.kind == Kind::land ? number : kNone));
      sieve.set_judge([&, is_strict](std::span<const Tile> tiles) {
        const Lands::Shares shares = lands.shares_of(tiles, number);
        const double astray = subject.kind == Kind::terrain ? shares.at_sea : shares.abroad;
        return is_strict && astray > 0.7 ? std::numeric_limits<double>::infinity() : 0.6 * astray;
      });
    }
    Spot spot = sieve.usual();
    spot.size = least;
    spot.cost = is_small ? 0 : 1.5;
    offer_as_point(sieve, spot, interior, radius, is_small);
  }
  return {std::move(sieve).finish("its name has nothing to draw"), is_small};
}

}  // namespace isoglyph::placing
