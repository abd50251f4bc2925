#include "place/area_fits.hpp"

#include <set>

#include "base/numbers.hpp"
#include "place/line_candidates.hpp"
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
/// With more spacing added, a full stop would stand alone.
constexpr double kMaxSpacingWithStopsEm = 0.15;
/// The sine of the most that a letter which should stand upright may lean.
constexpr double kMaxUprightLean = 0.34;
/// A name that overflows may be this much longer than its area.
constexpr double kMaxOverflowLength = 1.6;
constexpr std::size_t kTriesPerCandidate = 6;
constexpr double kImpossible = std::numeric_limits<double>::infinity();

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
/// Any tilt or curve counts as at least this much, so that an exactly horizontal name wins.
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
/// For an end of the name that touches the border. From this many em away, an end costs nothing.
constexpr double kTightEndCost = 0.25;
constexpr double kRoomyEndEm = 1;
/// For a vertical column. A horizontal name is more usual, where both fit.
constexpr double kColumnCost = 0.05;
/// A fit whose size alone costs this much more than the best fit is not worth measuring.
constexpr double kHopelessCost = 0.45;

/// A name broken into one or more lines, with its measurements in em.
struct TextBlock {
  std::string text;
  bool is_vertical = false;
  double width = 0;
  double gaps = 0;  ///< What a letter spacing of 1 em adds to the width.
  double half_height = 0;
  double drop = 0;  ///< From the block's middle down to its first baseline.
  int breaks = 0;
  double min_spacing = 0;  ///< The range of spacing that may be added to the style's.
  double max_spacing = 0;
};

std::optional<TextBlock> measure_block(CandidateFilter& filter, const std::string& text,
                                       bool is_vertical) {
  // The spacing is never exactly 0, so that both measurements have the same ligatures.
  Candidate candidate{.text = text, .size = 1, .spacing = filter.base().spacing + 1e-6};
  candidate.is_vertical = is_vertical;
  const Box box = filter.box_of(candidate);
  if (!(box.width() > 0)) return std::nullopt;
  candidate.spacing += 1;
  const Box spaced = filter.box_of(candidate);
  TextBlock block = is_vertical
                        ? TextBlock{text, true, box.height(),
                                    std::round(spaced.height() - box.height()), box.width() / 2}
                        : TextBlock{text,
                                    false,
                                    box.width(),
                                    std::round(spaced.width() - box.width()),
                                    box.height() / 2,
                                    -box.middle().y};
  block.breaks = static_cast<int>(std::ranges::count(text, '\n'));
  // A script that joins is spaced only between its words. A long name stops reading as a word at
  // less spacing than a short name does.
  const bool is_joined = block.width > 1.5 * (block.gaps + 1);
  block.max_spacing =
      block.breaks > 0 || is_joined ? 0.45 : std::min(0.4 + (16 / (block.gaps + 1)), 2.4);
  return block;
}

std::vector<TextBlock> blocks_of(CandidateFilter& filter, const FitRequest& request) {
  std::vector<TextBlock> blocks;
  const auto add = [&](const std::string& text, bool is_vertical, double least, double most) {
    std::optional<TextBlock> block = measure_block(filter, text, is_vertical);
    if (!block) return;
    block->min_spacing = least;
    block->max_spacing = std::min(
        {block->max_spacing, most, std::max(request.max_spacing_em - filter.base().spacing, 0.0)});
    if (block->max_spacing >= least) blocks.push_back(std::move(*block));
  };
  for (const std::string& text : line_variants(request.text, 3)) {
    const std::string spaced = without_full_stops(text);
    add(text, false, 0, spaced == text ? kImpossible : kMaxSpacingWithStopsEm);
    if (spaced != text) add(spaced, false, 2 * kMaxSpacingWithStopsEm, kImpossible);
  }
  if (stands_upright(request.text)) add(request.text, true, 0, kImpossible);
  return blocks;
}

/// A text block fitted onto a guide.
struct AreaFit {
  const Guide* guide = nullptr;
  const TextBlock* block = nullptr;
  double size = 0;
  double more_spacing = 0;
  double middle = 0;  ///< Along the guide.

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

/// Finds the ways to fit a name into an area, and gives them out by their cost.
class AreaFitter {
 public:
  AreaFitter(const Interior& interior, const Guides& guides, std::span<const TextBlock> blocks,
             const FitRequest& request)
      : interior_(&interior),
        request_(&request),
        extent_(guides.extent),
        radius_(interior.clearance_at(interior.pole()) + 1e-9),
        compactness_(std::clamp((5 - (extent_ / (2 * radius_))) / 3, 0.0, 1.0)),
        is_upright_(stands_upright(request.text)) {
    double widest_em = 0;
    for (const TextBlock& block : blocks)
      widest_em = std::max(widest_em, block.width + (block.max_spacing * block.gaps));
    best_width_ = std::min(std::lerp(kBestCover, kBestCompactCover, compactness_) * extent_,
                           request.best_size * widest_em);
    for (double size = request.best_size;;
         size =
             std::max(request.is_rough ? 0.84 * size : rounded(0.86 * size, 2), request.min_size)) {
      for (const TextBlock& block : blocks) {
        for (const Guide& guide : guides.list) add_fits({&guide, &block, size});
      }
      if (size == request.min_size ||
          (request.is_rough && fits_.size() >= kTriesPerCandidate * request.max_candidates))
        break;
    }
    std::ranges::make_heap(order_, std::greater());
  }

  /// The cheapest fit that has not been given out, and its cost. Null once none is left.
  std::pair<const AreaFit*, double> next() {
    if (order_.empty()) return {};
    std::ranges::pop_heap(order_, std::greater());
    const auto [cost, number] = order_.back();
    order_.pop_back();
    return {&fits_[number], cost};
  }

 private:
  void add_fits(AreaFit fit) {
    const TextBlock& block = *fit.block;
    auto [from, to] =
        room_on(*fit.guide, request_->may_overflow ? 1e-3 : fit.size * (block.half_height + 0.08));
    if (const double lack = (fit.size * block.width) + 1e-6 - (to - from);
        request_->may_overflow && lack > 0 && lack < (kMaxOverflowLength - 1) * (to - from))
      std::tie(from, to) = std::pair(from - (lack / 2), to + (lack / 2));
    if (to - from < fit.size * block.width) return;
    double last_spacing = -1;
    for (const double share : {1.0, 0.86, 0.62, 0.0}) {
      if (request_->is_rough && share == 0.86) continue;
      const double width = share * std::min(0.84 * (to - from), best_width_);
      const double wanted = block.gaps > 0 ? ((width / fit.size) - block.width) / block.gaps : 0;
      fit.more_spacing = std::clamp(rounded(wanted, 20), block.min_spacing, block.max_spacing);
      const double slack = to - from - fit.width();
      if (slack < 0 || std::exchange(last_spacing, fit.more_spacing) == fit.more_spacing) continue;
      if (cost_of_size(fit) > lowest_cost_ + kHopelessCost) break;
      for (const double slide : {0.5, 0.3, 0.7, 0.05, 0.95}) {
        if (request_->is_rough && (slide == 0.3 || slide == 0.7)) continue;
        fit.middle = from + (fit.width() / 2) + (slide * slack);
        if (const double cost = cost_of(fit); std::isfinite(cost)) {
          lowest_cost_ = std::min(lowest_cost_, cost);
          order_.emplace_back(static_cast<float>(cost), static_cast<std::uint32_t>(fits_.size()));
          fits_.push_back(fit);
        }
        if (slack < fit.size / 2) break;
      }
    }
  }

  [[nodiscard]] double cost_of_size(const AreaFit& fit) const {
    return (kShrinkCost * (1 - (fit.size / request_->best_size))) +
           (kShortSpanCost * std::max(1 - (fit.width() / best_width_), 0.0));
  }

  [[nodiscard]] double cost_of(const AreaFit& fit) const {
    constexpr int kSamples = 4;
    const Guide& guide = *fit.guide;
    const double width = fit.width();
    Vec2 centre;
    double clearance = 0;
    double turning = 0;
    std::array<Pose, kSamples + 1> poses;
    for (std::size_t i = 0; i <= kSamples; ++i) {
      const double along = fit.middle + (width * ((static_cast<double>(i) / kSamples) - 0.5));
      Pose& pose = poses[i] = guide.pose_near(along);
      centre = centre + (pose.at * (1.0 / (kSamples + 1)));
      clearance += guide.clearance_near(along) * (1.0 / (kSamples + 1));
      // Turn a column by 90 degrees, so that the rest can treat it as a horizontal line.
      if (fit.block->is_vertical) pose = {left_of(pose.at), left_of(pose.ahead)};
      const double turn =
          i == 0 || guide.curvature == 0 ? 0 : length(pose.ahead - poses[i - 1].ahead);
      if (turn * kMinAreaRadiusEm * fit.size > width / kSamples) return kImpossible;
      turning += turn;
    }
    const Vec2 way = unit(poses.back().at - poses.front().at);
    // No letter leans far past upright.
    if (std::ranges::any_of(poses, [&](const Pose& pose) {
          return pose.ahead.x * std::copysign(1, way.x) < -0.25 ||
                 (is_upright_ && std::abs(pose.ahead.y) > kMaxUprightLean);
        }))
      return kImpossible;

    const double end_clearance = std::min(guide.clearance_near(fit.middle - (width / 2)),
                                          guide.clearance_near(fit.middle + (width / 2)));
    const double sine = std::abs(way.y);
    const double tilt = sine < 1e-9 && turning == 0
                            ? 0
                            : kTiltIfNotLevel + (sine * sine) + (kLinearTiltShare * sine);
    const auto by_shape = [&](double if_long, double if_compact) {
      return is_upright_ ? if_compact : if_long + ((if_compact - if_long) * compactness_);
    };
    return cost_of_size(fit) + (tilt * by_shape(kLongTiltCost, kCompactTiltCost)) +
           (turning * by_shape(kLongTurnCost, kCompactTurnCost)) +
           (kOffCentroidCost * length(centre - interior_->centroid()) / extent_) +
           (kNearBorderCost * (1 - std::min(clearance / radius_, 1.0))) +
           (kTightEndCost * std::max(1 - (end_clearance / (kRoomyEndEm * fit.size)), 0.0)) +
           (kSpacingCost * fit.more_spacing) + (kAreaLineBreakCost * fit.block->breaks) +
           (guide.curvature ? 0 : kFreeCurveCost) + (fit.block->is_vertical ? kColumnCost : 0);
  }

  const Interior* interior_;
  const FitRequest* request_;
  double extent_;
  double radius_;
  double compactness_;  ///< From 0 for a long area to 1 for an area with no main direction.
  bool is_upright_;
  double best_width_ = 0;
  double lowest_cost_ = kImpossible;
  std::vector<AreaFit> fits_;
  std::vector<std::pair<float, std::uint32_t>> order_;  ///< A heap of costs and indices of fits.
};

Candidate candidate_for(const AreaFit& fit, double spacing) {
  Candidate candidate{fit.block->text, fit.size, rounded(spacing + fit.more_spacing, 1000)};
  candidate.is_vertical = fit.block->is_vertical;
  const Track& track = fit.guide->track;
  if (!fit.guide->curvature || (candidate.is_vertical && fit.guide->curvature != 0)) {
    const double half = (0.54 * fit.width()) + fit.size;
    candidate.path = points_along(track, fit.middle - half, fit.middle + half,
                                  std::max(half / 4, 2 * fit.size), candidate.is_vertical);
    candidate.offset = rounded(-fit.block->drop, 100);
    return candidate;
  }
  Pose pose = track.pose_at(fit.middle);
  if (candidate.is_vertical) pose.ahead = left_of(pose.ahead);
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

}  // namespace

double area_name_size(double side_pixels, double full_size) {
  return full_size * std::sqrt(side_pixels / (kFullSizeSideEm * full_size));
}

double least_area_name_size(double full_size) {
  return std::min(full_size, std::max(rounded(kMinSizeShare * full_size, 2), kMinSizePixels));
}

double max_area_spacing_em(const MapObject& area) {
  // Small letters stop reading as words at less spacing than capitals do.
  return area.overrides.max_spacing_em.value_or(area.kind == Kind::park ? 0.45 : kImpossible);
}

std::vector<GuideFit> best_fits(CandidateFilter& filter, const Interior& interior,
                                const Guides& guides, const FitRequest& request) {
  constexpr int kPathSteps = 12;
  if (guides.list.empty()) return {};
  const std::vector<TextBlock> blocks = blocks_of(filter, request);
  AreaFitter fitter(interior, guides, blocks, request);
  std::vector<GuideFit> fits;
  while (fits.size() < request.max_candidates) {
    const auto [fit, cost] = fitter.next();
    if (fit == nullptr) break;
    const auto point_at = [one = fit](double share) {
      return one->guide->pose_near(one->middle + ((share - 0.5) * one->width())).at;
    };
    const Vec2 first = point_at(0);
    const Vec2 last = point_at(1);
    // Later fits lie further apart, so that some may escape a crowded part of the map.
    const double apart = fit->size * (1 + (0.15 * static_cast<double>(fits.size())));
    if (std::ranges::any_of(fits, [&](const GuideFit& other) {
          const Vec2 way = unit(last - first);
          const auto is_near = [&](Vec2 a, Vec2 b) {
            return std::abs(cross(way, a - b)) < apart && length(a - b) < 2 * apart;
          };
          return is_near(first, other.path.front()) && is_near(last, other.path.back());
        }))
      continue;
    const TextBlock& block = *fit->block;
    fits.push_back({block.text,
                    {},
                    fit->size,
                    block.width,
                    block.gaps,
                    block.max_spacing,
                    request.cost + cost});
    for (int i = 0; i <= kPathSteps; ++i)
      fits.back().path.push_back(point_at(1.0 * i / kPathSteps));
  }
  return fits;
}

double add_area_fits(CandidateFilter& filter, const Interior& interior, const Guides& guides,
                     const FitRequest& request) {
  if (guides.list.empty()) return 0;
  const std::vector<TextBlock> blocks = blocks_of(filter, request);
  AreaFitter fitter(interior, guides, blocks, request);
  const std::size_t before = filter.count();
  const std::size_t wanted = request.max_candidates;
  const std::size_t max_tries = kTriesPerCandidate * wanted;
  const double spacing = std::min(filter.base().spacing, request.max_spacing_em);
  std::set<std::array<long, 5>> seen;  // NOLINT(google-runtime-int): as lround gives.
  double largest = 0;
  while (filter.count() - before < wanted && seen.size() < max_tries) {
    const auto [fit, cost] = fitter.next();
    if (fit == nullptr) break;
    // Later candidates lie further apart, so that some may escape a crowded part of the map.
    constexpr std::array kGrainsEm{0.5, 1.2, 3.0};
    const double grain = fit->size * kGrainsEm.at(std::max(3 * (filter.count() - before) / wanted,
                                                           3 * seen.size() / max_tries));
    const Vec2 first = fit->guide->pose_near(fit->middle - (fit->width() / 2)).at * (1 / grain);
    const Vec2 last = fit->guide->pose_near(fit->middle + (fit->width() / 2)).at * (1 / grain);
    if (!seen.insert({std::lround(first.x), std::lround(first.y), std::lround(last.x),
                      std::lround(last.y), std::lround(grain * 100) + fit->block->breaks})
             .second)
      continue;
    Candidate candidate = candidate_for(*fit, spacing);
    candidate.cost = request.cost + cost;
    std::vector<OrientedBox> boxes = filter.boxes_of(candidate);
    const auto lies_inside = [&](const OrientedBox& box) { return is_inside(box, interior); };
    if (!request.may_overflow && !std::ranges::all_of(boxes, lies_inside)) continue;
    largest = std::max(largest, fit->size);
    filter.add(std::move(candidate), std::move(boxes));
  }
  return largest;
}

}  // namespace isoglyph::placing
