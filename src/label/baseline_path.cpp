#include "label/baseline_path.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "label/curves.hpp"
#include "text/layout.hpp"

namespace isoglyph {
namespace {

/// The gap between the ends of a text that closes a circle.
constexpr double kRingGapEm = 0.5;
/// The smallest radius that text may follow on a path. In a tighter bend, the letters fan out.
constexpr double kLeastBaselineRadiusEm = 1.75;
constexpr double kLeastAscenderRadiusEm = 0.6;
constexpr double kLeastSmoothingEm = 0.1;
/// More smoothing than this would pull the text away from its path.
constexpr double kMostAddedSmoothingEm = 4;

/// Interpolates linearly from the sorted list `from` to the list `to`. Past the ends, the slope is
/// 1.
double translated(double value, const std::vector<double>& from, const std::vector<double>& to) {
  const auto i = static_cast<std::size_t>(
      std::upper_bound(from.begin() + 1, from.end() - 1, value) - from.begin());
  const double within = std::clamp(value, from[i - 1], from[i]);
  const double step = from[i] - from[i - 1];
  return std::lerp(to[i - 1], to[i], step > 0 ? (within - from[i - 1]) / step : 0) + value - within;
}

struct Stretch {
  double from = 0;
  double to = 0;
};

Ruler widest_ruler(const BaselinePath& baseline_path, const Layout& layout) {
  return ruler_for(baseline_path, layout, std::ranges::max(layout.lines, {}, &Layout::Line::width));
}

void centre_on(BaselinePath& baseline_path, double along, const Layout& layout) {
  baseline_path.anchor =
      widest_ruler(baseline_path, layout).advanced(along, -layout.left - (layout.width / 2));
}

/// The part of the track that the widest line takes.
Stretch stretch_of(const BaselinePath& baseline_path, const Layout& layout) {
  const Ruler ruler = widest_ruler(baseline_path, layout);
  return {ruler.advanced(baseline_path.anchor, layout.left),
          ruler.advanced(baseline_path.anchor, layout.left + layout.width)};
}

/// Whether text that runs this way would be upside down. A column reads downwards.
bool runs_backwards(Vec2 way, const Label& label) {
  if (is_vertical(label)) std::swap(way.x, way.y);
  return way.x < -1e-6 * std::abs(way.y);
}

BaselinePath lay_course(Track track, const TextPath& path, const Label& label, double share,
                        const Layout& layout) {
  BaselinePath baseline_path{std::move(track), 0, path.offset};
  const auto anchor_at = [&](double at) {
    const Ruler ruler = ruler_for(baseline_path, layout, layout.lines.front());
    baseline_path.anchor = ruler.advanced(0, at * ruler.length());
  };
  anchor_at(share);
  if (path.spread && layout.width < baseline_path.track.length()) {
    // What cannot be spread, such as one joined word, stands in the middle.
    anchor_at(0.5);
    centre_on(baseline_path, baseline_path.anchor, layout);
  }
  const auto [from, to] = stretch_of(baseline_path, layout);
  const Vec2 way = baseline_path.track.pose_at(to).at - baseline_path.track.pose_at(from).at;
  // On a ring, the text's ends are too close together to show its direction.
  if (!path.upright || path.spread || !runs_backwards(way, label) || length(way) < layout.width / 4)
    return baseline_path;
  // Reverse the text in place: its end on the track becomes its start.
  baseline_path.track = baseline_path.track.reversed();
  const double aligned = share_of(label.align, layout.lines.front().is_rtl);
  if (label.align == Label::Align::center) {
    anchor_at(1 - share);
  } else {
    baseline_path.anchor = baseline_path.track.length() - (aligned == 0 ? to : from);
  }
  return baseline_path;
}

/// The track's least radii in an arch and in a sag.
std::pair<double, double> least_radii(const BaselinePath& baseline_path, const Layout& layout) {
  return {
      kLeastBaselineRadiusEm - baseline_path.offset - layout.lines.back().baseline,
      baseline_path.offset + std::max(kLeastBaselineRadiusEm, layout.top + kLeastAscenderRadiusEm)};
}

/// Keeps the text's middle in place, and from there rounds each bend off to the smallest radius
/// allowed.
BaselinePath swinging_wide(BaselinePath baseline_path, const Layout& layout) {
  const auto [least_arch, least_sag] = least_radii(baseline_path, layout);
  const double middle = widest_ruler(baseline_path, layout)
                            .advanced(baseline_path.anchor, layout.left + (layout.width / 2));
  baseline_path.track = eased_track(baseline_path.track, middle, least_arch, least_sag);
  centre_on(baseline_path, middle, layout);
  return baseline_path;
}

bool takes_every_bend(const BaselinePath& baseline_path, const Layout& layout, bool is_spread) {
  const auto [from, to] =
      is_spread ? Stretch{0, baseline_path.track.length()} : stretch_of(baseline_path, layout);
  const std::pair<double, double> least = least_radii(baseline_path, layout);
  const std::span<const Track::Station> stations = baseline_path.track.stations();
  return std::ranges::adjacent_find(stations, [&](const auto& a, const auto& b) {
           const double turn = b.angle - a.angle;
           return b.along > from && a.along < to &&
                  b.along - a.along < (turn > 0 ? turn * least.first : -turn * least.second);
         }) == stations.end();
}

}  // namespace

Ruler::Ruler(const Track& track, double arch_height, double sag_height) {
  const Track::Station* last = &track.stations().front();
  double total = 0;
  for (const Track::Station& station : track.stations()) {
    const double step = station.along - last->along;
    const double turn = station.angle - last->angle;
    // Past the centre of a bend the length would run backwards.
    total += std::max(step + (turn * (turn > 0 ? arch_height : sag_height)), step * 1e-6);
    alongs_.push_back(station.along);
    lengths_.push_back(total);
    last = &station;
  }
}

double Ruler::advanced(double along, double length) const {
  return translated(translated(along, alongs_, lengths_) + length, lengths_, alongs_);
}

BaselinePath baseline_on_arc(double curvature, const Layout& layout,
                             const LabelWarning& warn_label) {
  // How far inside the first baseline a line's length is measured.
  const auto depth = [&](const Layout::Line& line) {
    return curvature > 0 ? -line.baseline : line.baseline + layout.top;
  };
  double least_radius = 0;
  for (const Layout::Line& line : layout.lines) {
    least_radius = std::max(
        least_radius, depth(line) + ((std::abs(line.width) + kRingGapEm) / (2 * std::numbers::pi)));
  }
  if (std::abs(curvature) * least_radius > 1) {
    curvature = std::copysign(1 / least_radius, curvature);
    warn_label(fmt::format(
        "would pass a full circle or its centre, so its curvature is held at {:.3g}", curvature));
  }
  double reach = 1;
  for (const Layout::Line& line : layout.lines) {
    reach = std::max(reach, (std::max(std::abs(line.width), layout.width) + 1) /
                                (1 - (std::abs(curvature) * depth(line))));
  }
  return {arc_track(curvature, reach), reach};
}

BaselinePath baseline_on_path(const TextPath& path, const Label& label, const Layout& layout,
                              const LabelWarning& warn_label) {
  std::vector<Vec2> polyline =
      polyline_of(path.curve, "path", label.style.size, BetweenPoints::lines);
  const double aligned = share_of(label.align, layout.lines.front().is_rtl);
  const double share = path.spread ? aligned : path.at.value_or(aligned);
  if (path.upright && path.spread && runs_backwards(polyline.back() - polyline.front(), label))
    std::ranges::reverse(polyline);
  const auto lay = [&](double smoothing) {
    return lay_course(smoothed_track(polyline, smoothing), path, label, share, layout);
  };
  const auto suits = [&](const BaselinePath& one) {
    return takes_every_bend(one, layout, path.spread);
  };

  const double wanted =
      std::max(path.smoothing.value_or(path.curve.points.empty() ? 0.25 : 1), kLeastSmoothingEm);
  BaselinePath baseline_path = lay(wanted);
  if (suits(baseline_path)) return baseline_path;
  // Search for the least smoothing that works, so that a small change to the path moves the text
  // little.
  const double most = wanted + kMostAddedSmoothingEm + std::abs(path.offset);
  double too_little = wanted;
  double enough = std::min(2 * wanted, most);
  while (!suits(lay(enough))) {
    if (enough == most) {
      warn_label(
          "cannot follow its path's sharpest bend, and swings wide of it; use a calmer stretch");
      return swinging_wide(std::move(baseline_path), layout);
    }
    too_little = std::exchange(enough, std::min(2 * enough, most));
  }
  for (int round = 0; round < 6; ++round) {
    const double middle = std::sqrt(too_little * enough);
    (suits(lay(middle)) ? enough : too_little) = middle;
  }
  return lay(enough);
}

}  // namespace isoglyph
