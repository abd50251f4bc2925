#include "place/area_candidates.hpp"

#include <numbers>
#include <set>

#include "base/numbers.hpp"
#include "place/guides.hpp"
#include "place/line_candidates.hpp"
#include "place/point_candidates.hpp"
#include "place/spellings.hpp"

namespace isoglyph::placing {
namespace {

/// An area gets its style's full size if a square of the same area has a side this long.
constexpr double kFullSizeSideEm = 24;
/// A name shrinks to this share of its style's size at most, and stays large enough to read.
constexpr double kMinSizeShare = 0.35;
constexpr double kMinSizePixels = 9.5;
/// The smallest radius of a curve that an area's name may follow.
constexpr double kMinAreaRadiusEm = 4.5;
/// The share of an area's length that its name should span: in a long area, and in a compact area.
constexpr double kBestCover = 0.7;
constexpr double kBestCompactCover = 0.5;
constexpr std::size_t kMaxAreaCandidates = 120;
constexpr std::size_t kMaxAreaTries = 900;

// The costs of a name inside its area. A total cost of 1 halves the label's value to the solver.

/// For the share of its best size that a name gives up. A name's size tells the area's importance.
constexpr double kShrinkCost = 0.8;
/// For the share of its best width that a name lacks. A name should show how far the area extends.
constexpr double kShortSpanCost = 0.9;
/// For the distance from the centroid, in lengths of the area. A name near one end seems to name
/// only that end.
constexpr double kOffCentroidCost = 0.9;
/// For lying nearer to the border than the deepest point does, where a name may seem a neighbour's.
constexpr double kNearBorderCost = 0.4;
/// For tilt. A tilted name shows the direction of a long area, but looks odd in a compact area.
constexpr double kLongTiltCost = 0.04;
constexpr double kCompactTiltCost = 0.42;
/// Any tilt or curve counts as this much tilt, so that a level name beats an almost level name.
constexpr double kTiltIfNotLevel = 0.1;
/// Tilt is the squared sine of the angle plus this share of the sine, so small angles count too.
constexpr double kLinearTiltShare = 0.3;
/// For each radian that the name turns. As with tilt, only a long area justifies a curve.
constexpr double kLongTurnCost = 0.03;
constexpr double kCompactTurnCost = 0.14;
/// For each em of added letter spacing. It is low, because spacing is how a name spans its area.
constexpr double kSpacingCost = 0.05;
/// For each line break. A name on one line is read faster.
constexpr double kAreaLineBreakCost = 0.07;
/// For following the spine itself. An arc is smoother, and is easier to edit than a path.
constexpr double kFreeCurveCost = 0.03;

// The costs of a name that does not stay inside its area.

/// For crossing the border although the name fits inside. It is high, to make this a last resort.
constexpr double kOverflowCost = 1.5;
/// For each step away from the area: from over it to beside it, and from there to further out.
constexpr double kStepAwayCost = 0.3;
/// For the share of the name that lies in another land, or at sea if the name is a terrain's.
constexpr double kMisplacedCost = 0.6;
/// With a larger share misplaced, the name would seem to name something else.
constexpr double kMaxMisplacedShare = 0.7;

/// A name broken into one or more lines, with its measurements in em.
struct TextBlock {
  std::string text;
  double width = 0;
  double gaps = 0;  ///< What a letter spacing of 1 em adds to the width.
  double half_height = 0;
  double drop = 0;  ///< From the block's middle down to its first baseline.
  int breaks = 0;

  /// The widest letter spacing at which the name still reads as a word. It is less for long names.
  [[nodiscard]] double max_spacing() const {
    // A script that joins is spaced only between its words.
    const bool is_joined = width > 1.5 * (gaps + 1);
    return breaks > 0 || is_joined ? 0.45 : std::min(0.4 + (16 / (gaps + 1)), 2.4);
  }
};

std::vector<TextBlock> blocks_of(CandidateFilter& filter) {
  std::vector<TextBlock> blocks;
  for (const std::string& text : line_variants(filter.base().text, 3)) {
    // Never 0, so that the ligatures are the same each time.
    Candidate candidate{text, 1, filter.base().spacing + 1e-6};
    const Box box = filter.box_of(candidate);
    candidate.spacing += 1;
    if (box.width() > 0) {
      blocks.push_back(
          {text, box.width(), std::round(filter.box_of(candidate).width() - box.width()),
           box.height() / 2, -box.middle().y, static_cast<int>(std::ranges::count(text, '\n'))});
    }
  }
  return blocks;
}

/// A text block fitted onto a guide.
struct AreaFit {
  const Guide* guide = nullptr;
  const TextBlock* block = nullptr;
  double size = 0;
  double more_spacing = 0;
  double middle = 0;  ///< Along the guide.
  double cost = 0;

  [[nodiscard]] double width() const {
    return size * (block->width + (more_spacing * block->gaps));
  }
};

/// The longest run of a guide that has this clearance.
std::pair<double, double> room_on(const Guide& guide, double clearance) {
  std::size_t best_end = 0;
  std::size_t best = 0;
  std::size_t run = 0;
  for (std::size_t i = 0; i < guide.clearances.size(); ++i) {
    run = guide.clearances[i] >= clearance ? run + 1 : 0;
    if (run > best) std::tie(best, best_end) = std::pair(run, i);
  }
  if (best == 0) return {0, -1e9};
  return {(static_cast<double>(best_end + 1 - best) * guide.step) - (clearance / 2),
          (static_cast<double>(best_end) * guide.step) + (clearance / 2)};
}

/// Finds the ways to fit a name into an area, and the cost of each way.
class AreaFitter {
 public:
  AreaFitter(const Interior& interior, const TextBlock& one_line, double best_size)
      : interior_(&interior),
        guides_(guides_of(interior)),
        best_size_(best_size),
        radius_(interior.clearance_at(interior.pole()) + 1e-9),
        compactness_(std::clamp((5 - (guides_.extent / (2 * radius_))) / 3, 0.0, 1.0)),
        best_width_(
            std::min(std::lerp(kBestCover, kBestCompactCover, compactness_) * guides_.extent,
                     best_size * (one_line.width + (one_line.max_spacing() * one_line.gaps)))) {}

  void add_fits(const TextBlock& block, double size, std::vector<AreaFit>& fits) const {
    for (const Guide& guide : guides_.list) {
      const auto [from, to] = room_on(guide, size * (block.half_height + 0.08));
      double last_spacing = -1;
      for (const double share : {1.0, 0.88, 0.72, 0.5, 0.0}) {
        const double width = share * std::min(0.84 * (to - from), best_width_);

        const double spacing = block.gaps > 0
                                   ? rounded(std::clamp(((width / size) - block.width) / block.gaps,
                                                        0.0, block.max_spacing()),
                                             20)
                                   : 0;
        AreaFit fit{&guide, &block, size, spacing};
        const double slack = to - from - fit.width();
        if (slack < 0 || std::exchange(last_spacing, spacing) == spacing) continue;
        for (const double slide : {0.5, 0.38, 0.62, 0.22, 0.78, 0.05, 0.95}) {
          fit.middle = from + (fit.width() / 2) + (slide * slack);
          fit.cost = cost_of(fit);
          if (std::isfinite(fit.cost)) fits.push_back(fit);
          if (slack < size / 2) break;
        }
      }
    }
  }

 private:
  [[nodiscard]] double cost_of(const AreaFit& fit) const {
    constexpr int kSamples = 6;
    const Guide& guide = *fit.guide;
    const double width = fit.width();
    Vec2 centre;
    double clearance = 0;
    double turning = 0;
    std::array<Pose, kSamples + 1> poses;
    for (std::size_t i = 0; i <= kSamples; ++i) {
      const double along = fit.middle + (width * ((static_cast<double>(i) / kSamples) - 0.5));
      poses.at(i) = guide.track.pose_at(along);
      centre = centre + (poses.at(i).at * (1.0 / (kSamples + 1)));
      clearance +=
          guide.clearances[static_cast<std::size_t>(std::clamp(
              along / guide.step, 0.0, static_cast<double>(guide.clearances.size() - 1)))] /
          (kSamples + 1);
      const double turn = i == 0 ? 0 : length(poses.at(i).ahead - poses.at(i - 1).ahead);
      if (turn * kMinAreaRadiusEm * fit.size > width / kSamples)
        return std::numeric_limits<double>::infinity();
      turning += turn;
    }
    const Vec2 way = unit(poses.back().at - poses.front().at);
    // No letter leans far past upright.
    if (std::ranges::any_of(poses, [&](const Pose& pose) {
          return pose.ahead.x * std::copysign(1, way.x) < -0.25;
        }))
      return std::numeric_limits<double>::infinity();

    const double tilt = way.y == 0 && turning == 0 ? 0
                                                   : kTiltIfNotLevel + (way.y * way.y) +
                                                         (kLinearTiltShare * std::abs(way.y));
    const double size_loss = 1 - (fit.size / best_size_);
    return (kShrinkCost * size_loss) + (kShortSpanCost * std::max(1 - (width / best_width_), 0.0)) +
           (tilt * std::lerp(kLongTiltCost, kCompactTiltCost, compactness_)) +
           (turning * std::lerp(kLongTurnCost, kCompactTurnCost, compactness_)) +
           (kOffCentroidCost * length(centre - interior_->centroid()) / guides_.extent) +
           (kNearBorderCost * (1 - std::min(clearance / radius_, 1.0))) +
           (kSpacingCost * fit.more_spacing) + (kAreaLineBreakCost * fit.block->breaks) +
           (guide.curvature ? 0 : kFreeCurveCost);
  }

  const Interior* interior_;
  Guides guides_;
  double best_size_;
  double radius_;
  double compactness_;  ///< From 0 for a long area to 1 for an area with no main direction.
  double best_width_;
};

Candidate candidate_for(const AreaFit& fit, double spacing) {
  Candidate candidate{fit.block->text, fit.size, rounded(spacing + fit.more_spacing, 1000)};
  candidate.cost = fit.cost;
  const Track& track = fit.guide->track;
  if (!fit.guide->curvature) {
    const double half = (0.54 * fit.width()) + fit.size;
    candidate.path =
        points_along(track, fit.middle - half, fit.middle + half, std::max(half / 4, 2 * fit.size));
    candidate.offset = rounded(-fit.block->drop, 100);
    return candidate;
  }
  const Pose pose = track.pose_at(fit.middle);
  const double sign = pose.ahead.x < -1e-9 || (pose.ahead.x < 1e-9 && pose.ahead.y > 0) ? -1 : 1;
  const Vec2 ahead = pose.ahead * sign;
  const double curvature = *fit.guide->curvature * sign * fit.size;
  candidate.position = rounded_point(pose.at + (left_of(ahead) * (fit.block->drop * fit.size)));
  candidate.rotation = rounded(std::atan2(ahead.y, ahead.x) / kDegree, 10);
  candidate.curvature = rounded(curvature / (1 - (curvature * fit.block->drop)), 1e4);
  if (candidate.rotation == 0 && candidate.curvature == 0)
    candidate.position.y = rounded(candidate.position.y, 1);
  return candidate;
}

bool is_inside(const OrientedBox& box, const Interior& interior) {
  const int columns =
      static_cast<int>(std::min(2 * box.half.x / interior.cell_pixels(), 200.0)) + 1;
  for (int i = 0; i <= columns; ++i) {
    const double x = (2.0 * i / columns) - 1;
    if (interior.clearance_at(box.at(x, 0)) > length({box.half.y, interior.cell_pixels()}))
      continue;
    for (const double y : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
      if (interior.clearance_at(box.at(x, y)) <= 0) return false;
    }
  }
  return true;
}

/// Gives the filter the cheapest fits that differ from each other. Returns their largest size.
double add_best_fits(CandidateFilter& filter, std::vector<AreaFit> fits, const Interior& interior) {
  std::ranges::stable_sort(fits, {}, &AreaFit::cost);
  std::set<std::array<long, 5>> seen;  // NOLINT(google-runtime-int): as lround gives.
  double largest = 0;
  for (const AreaFit& fit : fits) {
    if (filter.count() == kMaxAreaCandidates || seen.size() == kMaxAreaTries) break;
    // Later candidates lie further apart, so that some may escape a crowded part of the map.
    constexpr std::array kGrainsEm{0.5, 1.2, 3.0};
    const double grain = fit.size * kGrainsEm.at(std::max(3 * filter.count() / kMaxAreaCandidates,
                                                          3 * seen.size() / kMaxAreaTries));
    const Vec2 first = fit.guide->track.pose_at(fit.middle - (fit.width() / 2)).at * (1 / grain);
    const Vec2 last = fit.guide->track.pose_at(fit.middle + (fit.width() / 2)).at * (1 / grain);
    if (!seen.insert({std::lround(first.x), std::lround(first.y), std::lround(last.x),
                      std::lround(last.y), std::lround(grain * 100) + fit.block->breaks})
             .second)
      continue;
    const Candidate candidate = candidate_for(fit, filter.base().spacing);
    std::vector<OrientedBox> boxes = filter.boxes_of(candidate);
    if (!std::ranges::all_of(boxes,
                             [&](const OrientedBox& box) { return is_inside(box, interior); }))
      continue;
    largest = std::max(largest, fit.size);
    filter.add(candidate, std::move(boxes));
  }
  return largest;
}

void add_as_point(CandidateFilter& filter, Candidate candidate, const Interior& interior,
                  double radius, bool may_stand_beside) {
  const bool is_central =
      interior.clearance_at(interior.centroid()) >= interior.clearance_at(interior.pole()) / 2;
  const Vec2 at = is_central ? interior.centroid() : interior.pole();
  // A name would hide a shape that is smaller than its letters.
  if (radius > candidate.size) {
    add_over_point(filter, candidate, at, 0.7 * radius);
    candidate.cost += kStepAwayCost;
  }
  if (!may_stand_beside || radius > 2.5 * candidate.size) return;
  add_around_symbol(filter, candidate, at, std::min(radius, 1.5 * candidate.size));
  // Further out, to clear the name of a small island's own town.
  candidate.cost += kStepAwayCost;
  if (radius < candidate.size)
    add_around_symbol(filter, candidate, at, radius + (1.5 * candidate.size));
}

}  // namespace

AreaCandidates area_candidates(const MapObject& object, std::uint32_t number, const LandGrid& lands,
                               CandidateFilter filter) {
  const Interior interior(object.areas, filter.area());
  const double max_size = filter.base().size;
  const double min_size =
      object.overrides.size
          ? max_size
          : std::min(max_size, std::max(rounded(kMinSizeShare * max_size, 2), kMinSizePixels));
  const double best = std::clamp(
      rounded(max_size * std::sqrt(std::sqrt(interior.area()) / (kFullSizeSideEm * max_size)), 2),
      min_size, max_size);

  const std::vector<TextBlock> blocks = blocks_of(filter);
  if (blocks.empty()) return {std::move(filter).finish("its name has nothing to draw")};
  const AreaFitter fitter(interior, blocks.front(), best);
  std::vector<AreaFit> fits;
  for (double size = best;; size = std::max(rounded(0.86 * size, 2), min_size)) {
    for (const TextBlock& block : blocks) fitter.add_fits(block, size, fits);
    if (size == min_size) break;
  }
  const double largest = add_best_fits(filter, std::move(fits), interior);
  if (largest == 0 && object.share_on_map < 0.5)
    return {std::move(filter).finish("too little of it is on the map")};

  // Where the name only just fits, it may also spill over, rather than be lost.
  const bool is_small = largest == 0;
  if (is_small || (largest <= 1.2 * min_size && object.share_on_map >= 0.5)) {
    const double radius = std::sqrt(interior.area() / std::numbers::pi);
    if (!lands.is_empty()) {
      // A lake's name and a tiny land's have nowhere else to go.
      const bool is_strict =
          object.kind == Kind::terrain ||
          (radius > min_size &&
           lands.owner_at(interior.pole()) == (object.kind == Kind::land ? number : kNone));
      filter.set_extra_cost([&, is_strict](std::span<const OrientedBox> boxes) {
        const LandGrid::Shares shares = lands.shares_of(boxes, number);
        const double misplaced =
            object.kind == Kind::terrain ? shares.at_sea : shares.in_other_land;
        return is_strict && misplaced > kMaxMisplacedShare ? std::numeric_limits<double>::infinity()
                                                           : kMisplacedCost * misplaced;
      });
    }
    Candidate candidate = filter.base();
    candidate.size = min_size;
    candidate.cost = is_small ? 0 : kOverflowCost;
    add_as_point(filter, candidate, interior, radius, is_small);
  }
  return {std::move(filter).finish("its name has nothing to draw"), is_small};
}

}  // namespace isoglyph::placing
