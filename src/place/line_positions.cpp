#include "place/line_positions.hpp"

#include "base/numbers.hpp"

namespace isoglyph::placing {
namespace {

/// The most that a street's centreline may stray from the middle of its name.
constexpr double kMaxOffStreetEm = 0.35;
/// A street's name takes at most this share of the street's width, and stays large enough to read.
constexpr double kStreetFill = 0.9;
constexpr double kMinStreetSizePixels = 8;
/// The smallest radius of a curve that a line's name may follow.
constexpr double kMinLineRadiusEm = 2.6;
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

}  // namespace

double least_street_name_size(const MapObject& street, double size) {
  return street.overrides.size ? size : std::min(size, kMinStreetSizePixels);
}

double street_name_size(const MapObject& street, double size) {
  return std::clamp(rounded(kStreetFill * street.width_pixels, 2),
                    least_street_name_size(street, size), size);
}

std::vector<LinePosition> find_positions(const NameAlongLine& name, const SmoothedLine& smoothed,
                                         Smoothing smoothing, Section section) {
  const double size = name.size;
  const double width = name.width;
  const double whole = smoothed.track().length();
  section = {section.from * whole, section.to * whole};
  const double from = std::max(section.from, width / 2);
  const double to = std::min(section.to, whole - (width / 2));
  const int steps = static_cast<int>(std::clamp((to - from) / (0.6 * size), 1.0, 2000.0));
  std::vector<LinePosition> positions;
  for (int i = 0; i <= steps && from <= to; ++i) {
    const double along = std::lerp(from, to, 1.0 * i / steps);
    const SmoothedLine::Stretch stretch =
        smoothed.stretch(along - (width / 2), along + (width / 2));
    // Turn a column by 90 degrees, so that the rest can treat it as a horizontal line.
    const Vec2 way = name.is_vertical ? left_of(stretch.way) * -1 : stretch.way;
    const double steepness = way.y * way.y;
    if (stretch.max_curvature * size * kMinLineRadiusEm > 1 || stretch.turning > kMaxLineTurn ||
        (name.is_upright && steepness > 0.5 + 1e-9))
      continue;
    const double cost = name.cost + (kLineTurnCost * stretch.turning) +
                        (kBendCost * stretch.max_curvature * size) +
                        (kSteepCost * steepness * steepness) +
                        (kOffCentreCost * std::abs(along - ((section.from + section.to) / 2)) /
                         (section.to - section.from));
    if (name.is_on_line) {
      const double stray_em = std::max(stretch.reach[0], stretch.reach[1]) / size;
      if (stray_em <= kMaxOffStreetEm)
        positions.push_back({along, 0, true, cost + (kGapCost * std::max(stray_em, 0.0))});
      continue;
    }
    for (std::size_t side = 0; side < 2; ++side) {
      const double gap_em = stretch.mean_gap.at(side) / size;
      const bool is_above = (side == 0) == (way.x >= 0);
      if (gap_em <= smoothing.max_mean_gap_em)
        positions.push_back({along, stretch.reach.at(side), is_above,
                             cost + (kGapCost * gap_em) + (is_above ? 0 : kBelowLineCost)});
    }
  }
  std::ranges::stable_sort(positions, {}, &LinePosition::cost);
  return positions;
}

}  // namespace isoglyph::placing
