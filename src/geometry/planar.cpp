#include "geometry/planar.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "base/error.hpp"
#include "geometry/flatten.hpp"
#include "geometry/near_lines.hpp"

namespace isoglyph {
namespace {

constexpr double kFinestStepTexels = 1.0 / 16384;
// Leaves room to double coordinates, subtract them, and still multiply within 63 bits.
constexpr std::uint64_t kLargestCoordinate = 1U << 27U;
// A vertex this near to a line is taken to be on it: it was, before both were rounded.
constexpr std::int32_t kSnapSteps = 2;
// Rounding a crossing bends its lines, which may then cross others. Two rounds are usual.
constexpr int kMaxRounds = 24;
// After these, a line is bent only to a vertex whose own grid square it passes through. In a knot
// of many crossings, the looser rule would bend each line to every vertex in turn.
constexpr int kLooseRounds = 2;

static_assert(kChainLines == kBoxesInGroup);

struct Cut {
  std::uint32_t line = 0;
  std::int64_t along = 0;
  GridPoint at;
};

constexpr std::int64_t dot_from(GridPoint origin, GridPoint a, GridPoint b) {
  return (std::int64_t{a.x - origin.x} * (b.x - origin.x)) +
         (std::int64_t{a.y - origin.y} * (b.y - origin.y));
}

std::int32_t round_to_step(double steps) {
  return static_cast<std::int32_t>(steps + std::copysign(0.5, steps));
}

/// Adding this rounds a double to a whole number, and leaves that number in the sum's low bits.
constexpr double kRounder = 0x1.8p52;

/// Returns false if the grid is too fine for the polygon's size.
bool snap_to_grid(const Polygon& polygon, PlanarRings& planar) {
  const double steps_per_texel = 1 / planar.texels_per_step;
  std::uint64_t spread = 0;
  const auto snap = [&](double texels) {
    const auto steps = std::bit_cast<std::uint64_t>((texels * steps_per_texel) + kRounder) -
                       std::bit_cast<std::uint64_t>(kRounder);
    spread |= steps + kLargestCoordinate;
    return static_cast<std::int32_t>(steps);
  };

  planar.vertices.resize(polygon.vertices.size() + polygon.ring_ends.size());
  planar.rings.clear();
  planar.rings.reserve(polygon.ring_ends.size());
  GridVertex* const out = planar.vertices.data();
  GridVertex* end = out;
  for (std::size_t ring = 0; ring < polygon.ring_ends.size(); ++ring) {
    GridVertex* const first = end;
    GridPoint last{BoxGroup::kMost, 0};
    for (const Vertex& v : polygon.ring(ring)) {
      const GridPoint at{snap(v.at.x), snap(v.at.y)};
      bool corner = v.corner;
      if (std::bit_cast<std::uint64_t>(at) == std::bit_cast<std::uint64_t>(last) && end != first)
        corner = (--end)->corner || corner;
      *end++ = {at, v.verb, corner};
      last = at;
    }
    if (last == first->at) --end;
    if (end - first < 3) {
      end = first;
      continue;
    }
    *end = *first;
    planar.rings.push_back(
        {static_cast<std::uint32_t>(first - out), static_cast<std::uint32_t>(end++ - out)});
  }
  planar.vertices.resize(static_cast<std::size_t>(end - out));
  return spread < 2 * kLargestCoordinate;
}

void find_chains(PlanarRings& planar) {
  const auto& v = planar.vertices;
  planar.chains.clear();
  planar.chains.reserve((v.size() / kChainLines) + planar.rings.size());
  for (std::uint32_t ring = 0; ring < planar.rings.size(); ++ring) {
    const auto [begin, end] = planar.rings[ring];
    for (std::uint32_t first = begin; first < end; first += kChainLines) {
      const std::uint32_t last = std::min(first + kChainLines, end);
      GridPoint low = v[first].at;
      GridPoint high = low;
      for (std::uint32_t i = 1; i <= kChainLines; ++i) {
        const GridPoint at = v[std::min(first + i, last)].at;
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
      }
      planar.chains.emplace_back() = {first, last, ring, low, high};
    }
  }
  if (!planar.chains_are_sorted()) return;
  std::ranges::sort(planar.chains, {}, [](const Chain& chain) {
    return (std::int64_t{chain.low.y} * (std::int64_t{1} << 32U)) + chain.first;
  });
}

/// The box is grown, so that it overlaps the box of whatever is near enough to be snapped to it.
void set_box(BoxGroup& group, std::size_t index, GridPoint a, GridPoint b) {
  group.left[index] = std::min(a.x, b.x);
  group.bottom[index] = std::min(a.y, b.y);
  group.right[index] = std::max(a.x, b.x) + kSnapSteps;
  group.top[index] = std::max(a.y, b.y) + kSnapSteps;
}

/// One search of all pairs of lines. Marks junctions, and lists the cuts that are still needed.
class MeetingSearch {
 public:
  MeetingSearch(PlanarRings& planar, bool loose) : planar_(planar), loose_(loose) {}

  std::vector<Cut> run() && {
    const std::vector<Chain>& chains = planar_.chains;
    std::vector<BoxGroup> groups(chains.size() +
                                 ((chains.size() + kBoxesInGroup - 1) / kBoxesInGroup));
    const std::span lines = std::span(groups).first(chains.size());
    const std::span wholes = std::span(groups).subspan(chains.size());
    for (std::size_t i = 0; i < chains.size(); ++i) {
      const Chain chain = chains[i];
      set_box(wholes[i / kBoxesInGroup], i % kBoxesInGroup, chain.low, chain.high);
      for (std::uint32_t line = chain.first; line < chain.last; ++line)
        set_box(lines[i], line - chain.first, at(line), at(line + 1));
    }
    find_near_lines(wholes, lines, planar_.chains_are_sorted(),
                    [&](std::span<const NearChains> pairs) {
                      for (const NearChains& pair : pairs)
                        meet_lines(chains[pair.a], chains[pair.b], pair.lines);
                    });
    for (const GridRing ring : planar_.rings) {
      // Neighbours meet anyway. All that they can do wrong is fold back on each other.
      const GridVertex* const v = planar_.vertices.data();
      const auto step_from = [v](std::uint32_t line) {
        return std::array<std::int64_t, 2>{v[line + 1].at.x - v[line].at.x,
                                           v[line + 1].at.y - v[line].at.y};
      };
      std::array arriving = step_from(ring.last - 1);
      for (std::uint32_t line = ring.first; line < ring.last; ++line) {
        const std::array leaving = step_from(line);
        if ((arriving[0] * leaving[0]) + (arriving[1] * leaving[1]) < 0)
          touch_neighbours((line == ring.first ? ring.last : line) - 1, line);
        arriving = leaving;
      }
    }
    return std::move(cuts_);
  }

 private:
  [[nodiscard]] GridPoint at(std::uint32_t vertex) const { return planar_.vertices[vertex].at; }

  void touch_neighbours(std::uint32_t first, std::uint32_t second) {
    touch(first, second);
    touch(second + 1, first);
  }

  /// `near` is as in `NearChains`. Lines that are neighbours in their ring are left out.
  void meet_lines(const Chain& a, const Chain& b, std::uint64_t near) {
    constexpr std::uint64_t kLaterButNotNext = 0x0000'80C0'E0F0'F8FC;
    const GridRing ring = planar_.rings[a.ring];
    const auto follows = [&](const Chain& first, const Chain& second) {
      return second.first == (first.last == ring.last ? ring.first : first.last);
    };
    const auto bit = [](bool is_set, std::size_t i, std::size_t j) {
      return std::uint64_t{is_set} << ((kBoxesInGroup * i) + j);
    };
    near &= a.first == b.first ? kLaterButNotNext : ~std::uint64_t{0};
    near &= ~(bit(follows(a, b), a.last - a.first - 1, 0) |
              bit(follows(b, a), 0, b.last - b.first - 1));
    for (; near != 0; near &= near - 1) {
      const auto index = static_cast<std::uint32_t>(std::countr_zero(near));
      meet(a.first + (index / kChainLines), b.first + (index % kChainLines));
    }
  }

  /// Whether all of line `j` is on one side of line `i`, and too far from it to be snapped.
  [[nodiscard]] bool stays_clear(std::uint32_t i, std::uint32_t j) const {
    const GridPoint a = at(i);
    const GridPoint b = at(i + 1);
    const std::int64_t margin =
        std::int64_t{kSnapSteps} * (std::abs(b.x - a.x) + std::abs(b.y - a.y));
    const std::int64_t from = side_of(a, b, at(j));
    const std::int64_t to = side_of(a, b, at(j + 1));
    return std::max(std::min(from, to), -std::max(from, to)) > margin;
  }

  void meet(std::uint32_t i, std::uint32_t j) {
    if (stays_clear(i, j) || stays_clear(j, i)) return;
    const int touches = touch(i, j) + touch(i + 1, j) + touch(j, i) + touch(j + 1, i);
    if (touches == 0) cross_lines(i, j);
  }

  /// Returns 1 if the vertex is on the line, else 0.
  int touch(std::uint32_t vertex, std::uint32_t line) {
    const GridPoint p = at(vertex);
    const GridPoint a = at(line);
    const GridPoint b = at(line + 1);
    if (p == a || p == b) {
      planar_.vertices[vertex].junction = true;
      return 1;
    }
    // Both halves must be shorter than the whole, or a cluster of vertices could cut for ever.
    const std::int64_t length_squared = dot_from(a, b, b);
    if (std::max(dot_from(a, p, p), dot_from(b, p, p)) >= length_squared) return 0;
    const auto side = static_cast<double>(side_of(a, b, p));
    const bool on_line =
        loose_ ? side * side <= kSnapSteps * kSnapSteps * static_cast<double>(length_squared)
               : 2 * std::abs(side) < std::abs(b.x - a.x) + std::abs(b.y - a.y);
    if (!on_line) return 0;
    cut(line, p);
    return 1;
  }

  void cross_lines(std::uint32_t i, std::uint32_t j) {
    const auto opposite = [](std::int64_t s, std::int64_t t) {
      return (s < 0 && t > 0) || (s > 0 && t < 0);
    };
    const GridPoint a = at(i);
    const GridPoint b = at(i + 1);
    const std::int64_t side_a = side_of(at(j), at(j + 1), a);
    const std::int64_t side_b = side_of(at(j), at(j + 1), b);
    if (!opposite(side_a, side_b) || !opposite(side_of(a, b, at(j)), side_of(a, b, at(j + 1)))) {
      return;
    }
    const double t = static_cast<double>(side_a) / static_cast<double>(side_a - side_b);
    const GridPoint crossing{a.x + round_to_step(t * (b.x - a.x)),
                             a.y + round_to_step(t * (b.y - a.y))};
    cut(i, crossing);
    cut(j, crossing);
  }

  void cut(std::uint32_t line, GridPoint p) {
    if (p == at(line) || p == at(line + 1)) return;
    cuts_.push_back({line, dot_from(at(line), at(line + 1), p), p});
    if (planar_.vertices.size() + cuts_.size() > 2 * kMaxPolygonLines) {
      fail(ErrorCode::over_limit,
           "the shape crosses itself over the limit of {} times; simplify it",
           kMaxPolygonLines / 2);
    }
  }

  PlanarRings& planar_;  // NOLINT(*-avoid-const-or-ref-data-members): lives for one call.
  bool loose_;
  std::vector<Cut> cuts_;
};

void apply_cuts(std::vector<Cut> cuts, PlanarRings& planar) {
  std::ranges::sort(cuts, {}, [](const Cut& c) { return std::tie(c.line, c.along, c.at); });
  std::vector<GridVertex> out;
  out.reserve(planar.vertices.size() + cuts.size());
  auto cut = cuts.begin();
  for (GridRing& ring : planar.rings) {
    const auto first = static_cast<std::uint32_t>(out.size());
    for (std::uint32_t i = ring.first; i <= ring.last; ++i) {
      const GridVertex& v = planar.vertices[i];
      out.push_back(v);
      for (; cut != cuts.end() && cut->line == i; ++cut) {
        if (cut->at != out.back().at) out.push_back({cut->at, v.verb});
      }
    }
    ring = {first, static_cast<std::uint32_t>(out.size() - 1)};
  }
  planar.vertices = std::move(out);
}

}  // namespace

PlanarRings make_planar(const Polygon& polygon) {
  PlanarRings planar{.texels_per_step = kFinestStepTexels};
  while (!snap_to_grid(polygon, planar)) planar.texels_per_step *= 2;
  for (int round = 0;; ++round) {
    find_chains(planar);
    std::vector<Cut> cuts = MeetingSearch(planar, round < kLooseRounds).run();
    if (cuts.empty() || round == kMaxRounds) break;
    apply_cuts(std::move(cuts), planar);
  }
  for (const GridRing ring : planar.rings) {
    bool& first = planar.vertices[ring.first].junction;
    bool& last = planar.vertices[ring.last].junction;
    first = last = first || last;
  }
  return planar;
}

}  // namespace isoglyph
