#include "place/outside_candidates.hpp"

#include <numbers>

#include "geometry/track.hpp"
#include "place/point_candidates.hpp"

namespace isoglyph::placing {
namespace {

constexpr int kDirections = 24;
constexpr double kMaxOutlinePoints = 200;
/// The gaps between a name and its feature that a leader spans.
constexpr std::array kLeaderGapsEm{1.2, 2.2, 3.4, 4.6, 6.0};
/// How far a leader reaches into an area, so that it does not seem to point at the border.
constexpr double kLeaderDepthEm = 0.45;
constexpr double kMinLeaderLengthEm = 0.8;
constexpr double kMaxAreaLeaderEm = 7;
/// At most this many candidates are added, nearest first.
constexpr std::size_t kEnoughLeaders = 56;

/// For each em from the feature's middle to the name. A name should stand where its feature is
/// wide.
constexpr double kDistanceCost = 0.06;
/// For standing to the left, as for a town's name.
constexpr double kLeftSideCost = 0.04;
/// For each em of a leader's length.
constexpr double kLeaderLengthCost = 0.1;

/// How far a box must slide from the target's middle, until no point of the outline is in it or
/// ahead of it.
double slide_to_clear(const Target& target, Vec2 half, Vec2 way) {
  double slide = 0;
  for (const Vec2 point : target.outline) {
    const Vec2 p = point - target.middle;
    const auto [x_in, x_out] = std::minmax({(p.x - half.x) / way.x, (p.x + half.x) / way.x});
    const auto [y_in, y_out] = std::minmax({(p.y - half.y) / way.y, (p.y + half.y) / way.y});
    if (std::max(x_in, y_in) <= std::min(x_out, y_out))
      slide = std::max(slide, std::min(x_out, y_out));
  }
  return slide;
}

Vec2 nearest_in(const Box& box, Vec2 point) {
  return {std::clamp<double>(point.x, box.left, box.right),
          std::clamp<double>(point.y, box.top, box.bottom)};
}

/// Calls `visit(candidate, box)` with the name on each side of the target, at this gap.
void for_each_side(CandidateFilter& filter, const Candidate& variant, const Target& target,
                   double gap, const auto& visit) {
  for (int i = 0; i < kDirections; ++i) {
    // Never exactly horizontal or vertical, because `slide_to_clear` divides by both components.
    const double angle = (2 * std::numbers::pi * i / kDirections) + 1e-6;
    const Vec2 way{std::cos(angle), std::sin(angle)};
    Candidate candidate = variant;
    candidate.align = align_for(-way.x);
    const OrientedBox own = to_oriented(filter.box_of(candidate));
    const Vec2 middle =
        target.middle + (way * slide_to_clear(target, own.half + Vec2{gap, gap}, way));
    const Vec2 exact = middle - own.middle;
    candidate.position = {rounded(exact.x, 10), rounded(exact.y + (0.4 * way.y), 1)};
    candidate.cost += way.x < -0.5 ? kLeftSideCost : 0;
    const Box box = box_at(own.middle + candidate.position, own.half);
    visit(std::move(candidate), box);
  }
}

/// It starts level with the middle of the name if it leaves by an end, as a drawn one would.
Polyline leader_from(const Box& name, const Target& target, double size,
                     const CandidateFilter& filter) {
  Vec2 start = nearest_in(name.grown(0.25 * size), target.middle);
  if (target.middle.x < name.left - size || target.middle.x > name.right + size)
    start.y = name.middle().y;
  const Vec2 way = unit(target.middle - start);
  double reach = length(target.middle - start) - target.radius;
  for (int step = 0; target.mask != nullptr && step < reach; ++step) {
    if (!target.mask->contains(start + (way * step))) continue;
    const double deeper = std::min(step + (kLeaderDepthEm * size), reach);
    if (target.mask->contains(start + (way * deeper))) reach = deeper;
    if (reach == deeper) break;
  }
  reach = filter.leader_reach(start, start + (way * reach));
  if (reach < kMinLeaderLengthEm * size || reach > target.max_leader_em * size) return {};
  return {rounded_point(start), rounded_point(start + (way * reach))};
}

}  // namespace

Target target_of(std::span<const Area> areas, Vec2 middle, const AreaMask& mask) {
  double perimeter = 0;
  for (const Area& area : areas) perimeter += length_of(area.front());
  const double step = std::max(perimeter / kMaxOutlinePoints, 1.5);
  Target target{middle, {}, kMaxAreaLeaderEm, &mask};
  for (const Area& area : areas) {
    Vec2 from = area.front().back();
    double next = 0;  // From `from` to the next point.
    for (const Vec2 to : area.front()) {
      const double side = length(to - from);
      while (next <= side) {
        target.outline.push_back(from + (unit(to - from) * next));
        next += step;
      }
      next -= side;
      from = to;
    }
  }
  return target;
}

Target target_of(const Symbol& symbol, double max_leader_em) {
  return {symbol.at, {symbol.at}, max_leader_em, nullptr, symbol.radius + 1};
}

void add_beside(CandidateFilter& filter, const Candidate& base, const Target& target) {
  const double gap = filter.gap_pixels(base.size) + 0.5;
  for (const Candidate& variant : variants_of(filter, base)) {
    // Further out too, to clear the name of a small island's own town.
    for (const double more_em : {0.0, 0.5}) {
      for_each_side(filter, variant, target, gap + (more_em * base.size),
                    [&](Candidate candidate, const Box& box) {
                      const double away = length(nearest_in(box, target.middle) - target.middle);
                      candidate.cost += kDistanceCost * ((away / base.size) + (2 * more_em));
                      filter.add(candidate, filter.boxes_of(candidate));
                    });
    }
  }
}

void add_with_leaders(CandidateFilter& filter, const Candidate& base, const Target& target) {
  const std::size_t enough = filter.harmless_count() + kEnoughLeaders;
  const std::vector<Candidate> variants = variants_of(filter, base);
  for (const double gap_em : kLeaderGapsEm) {
    if (gap_em > target.max_leader_em) break;
    for (const Candidate& variant : variants) {
      for_each_side(filter, variant, target, target.radius + (gap_em * base.size),
                    [&](Candidate candidate, const Box& box) {
                      candidate.leader = leader_from(box, target, base.size, filter);
                      if (candidate.leader.empty()) return;
                      candidate.cost += kLeaderLengthCost * length_of(candidate.leader) / base.size;
                      filter.add(candidate, filter.boxes_of(candidate));
                    });
    }
    if (filter.harmless_count() >= enough) break;
  }
}

}  // namespace isoglyph::placing
