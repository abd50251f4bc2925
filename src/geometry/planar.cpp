#include "geometry/planar.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/error.hpp"
#include "geometry/flatten.hpp"

namespace isoglyph {
namespace {

constexpr double kFinestStepTexels = 1.0 / 16384;
// Leaves room to double coordinates, subtract them, and still multiply within 63 bits.
constexpr double kLargestCoordinate = 1 << 27;
// A vertex this near to a line is taken to be on it: it was, before both were rounded.
constexpr std::int32_t kSnapSteps = 2;
// Rounding a crossing bends its lines, which may then cross others. Two rounds are usual.
constexpr int kMaxRounds = 24;
// After these, a line is bent only to a vertex whose own grid square it passes through. In a knot
// of many crossings, the looser rule would bend each line to every vertex in turn.
constexpr int kLooseRounds = 2;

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

PlanarRings snap_to_grid(const Polygon& polygon) {
  double extent = 0;
  for (const Vertex& v : polygon.vertices) {
    extent = std::max({extent, std::abs(v.at.x), std::abs(v.at.y)});
  }
  PlanarRings planar;
  planar.texels_per_step = kFinestStepTexels;
  while (extent > kLargestCoordinate * planar.texels_per_step) planar.texels_per_step *= 2;
  const double steps_per_texel = 1 / planar.texels_per_step;

  auto& out = planar.vertices;
  out.reserve(polygon.vertices.size() + polygon.ring_ends.size());
  for (std::size_t ring = 0; ring < polygon.ring_ends.size(); ++ring) {
    const std::size_t first = out.size();
    for (const Vertex& v : polygon.ring(ring)) {
      const GridPoint at{round_to_step(v.at.x * steps_per_texel),
                         round_to_step(v.at.y * steps_per_texel)};
      if (out.size() > first && out.back().at == at) {
        out.back() = {at, v.verb, v.corner || out.back().corner};
      } else {
        out.push_back({at, v.verb, v.corner});
      }
    }
    if (out.back().at == out[first].at) out.pop_back();
    if (out.size() < first + 3) {
      out.resize(first);
      continue;
    }
    out.push_back(out[first]);
    planar.rings.push_back(
        {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(out.size() - 1)});
  }
  return planar;
}

void find_runs(PlanarRings& planar) {
  const auto& v = planar.vertices;
  planar.runs.clear();
  planar.runs.reserve(v.size() / 2);
  for (std::uint32_t ring = 0; ring < planar.rings.size(); ++ring) {
    const auto add_run = [&](std::uint32_t first, std::uint32_t last) {
      const GridPoint a = v[first].at;
      const GridPoint b = v[last].at;
      planar.runs.push_back({first,
                             last,
                             ring,
                             {std::min(a.x, b.x), std::min(a.y, b.y)},
                             {std::max(a.x, b.x), std::max(a.y, b.y)}});
    };
    std::uint32_t first = planar.rings[ring].first;
    unsigned headings = 0;  // Bits 0 and 1: right and up. Bits 2 and 3: left and down.
    for (std::uint32_t i = first; i < planar.rings[ring].last; ++i) {
      const GridPoint a = v[i].at;
      const GridPoint b = v[i + 1].at;
      const unsigned heading = (b.x > a.x ? 1U : 0U) | (b.y > a.y ? 2U : 0U) |
                               (b.x < a.x ? 4U : 0U) | (b.y < a.y ? 8U : 0U);
      headings |= heading;
      if ((headings & (headings >> 2U)) == 0) continue;
      add_run(first, i);
      first = i;
      headings = heading;
    }
    add_run(first, planar.rings[ring].last);
  }
  std::ranges::sort(planar.runs, {}, [](const MonotoneRun& run) {
    return (std::int64_t{run.low.y} * (std::int64_t{1} << 32U)) + run.first;
  });
}

/// One search of all pairs of lines. Marks junctions, and lists the cuts that are still needed.
class MeetingSearch {
 public:
  MeetingSearch(PlanarRings& planar, bool loose) : planar_(planar), loose_(loose) {}

  std::vector<Cut> run() && {
    const auto& runs = planar_.runs;
    for (auto a = runs.begin(); a != runs.end(); ++a) {
      for (auto b = a + 1; b != runs.end() && b->low.y <= a->high.y + kSnapSteps; ++b) {
        if (std::max(a->low.x, b->low.x) > std::min(a->high.x, b->high.x) + kSnapSteps) continue;
        walk(*a, *b);
      }
    }
    return std::move(cuts_);
  }

 private:
  [[nodiscard]] GridPoint at(std::uint32_t vertex) const { return planar_.vertices[vertex].at; }

  /// Walks two runs side by side along the axis on which their bounds overlap least.
  void walk(const MonotoneRun& a, const MonotoneRun& b) {
    const auto shared = [&](std::int32_t GridPoint::* axis) {
      return std::min(a.high.*axis, b.high.*axis) - std::max(a.low.*axis, b.low.*axis);
    };
    const bool along_x = shared(&GridPoint::x) < shared(&GridPoint::y);
    const auto along = along_x ? &GridPoint::x : &GridPoint::y;
    const auto across = along_x ? &GridPoint::y : &GridPoint::x;
    const std::int32_t from = std::max(a.low.*along, b.low.*along) - kSnapSteps;
    const std::int32_t to = std::min(a.high.*along, b.high.*along) + kSnapSteps;

    Cursor near_b = ascend(b, along, from);
    for (Cursor i = ascend(a, along, from); i.low != i.end && at(i.low).*along <= to; i.next()) {
      const GridPoint p = at(i.low);
      const GridPoint q = at(i.high());
      while (near_b.low != near_b.end && at(near_b.high()).*along < p.*along - kSnapSteps) {
        near_b.next();
      }
      const std::int32_t least = std::min(p.*across, q.*across) - kSnapSteps;
      const std::int32_t most = std::max(p.*across, q.*across) + kSnapSteps;
      for (Cursor j = near_b; j.low != j.end && at(j.low).*along <= q.*along + kSnapSteps;
           j.next()) {
        const std::int32_t r = at(j.low).*across;
        const std::int32_t s = at(j.high()).*across;
        if (std::max(r, s) >= least && std::min(r, s) <= most) {
          meet(i.line(), j.line(), planar_.rings[a.ring]);
        }
      }
    }
  }

  /// Steps through a run's lines in ascending order of one coordinate.
  struct Cursor {
    std::uint32_t low, end, step;  // `step` is 1, or -1 modulo 2^32.
    [[nodiscard]] std::uint32_t high() const { return low + step; }
    [[nodiscard]] std::uint32_t line() const { return std::min(low, high()); }
    void next() { low += step; }
  };

  /// Starts at the first line that reaches `from`.
  [[nodiscard]] Cursor ascend(const MonotoneRun& run, std::int32_t GridPoint::* axis,
                              std::int32_t from) const {
    Cursor cursor = at(run.first).*axis <= at(run.last).*axis ? Cursor{run.first, run.last, 1}
                                                              : Cursor{run.last, run.first, ~0U};
    for (std::uint32_t lines = run.last - run.first; lines > 1; lines -= lines / 2) {
      const std::uint32_t middle = cursor.low + (cursor.step * (lines / 2));
      cursor.low = at(middle).*axis < from ? middle : cursor.low;
    }
    return cursor;
  }

  void meet(std::uint32_t i, std::uint32_t j, GridRing ring_of_i) {
    const bool j_follows = j == (i + 1 == ring_of_i.last ? ring_of_i.first : i + 1);
    const bool j_leads = j + 1 == (i == ring_of_i.first ? ring_of_i.last : i);
    if (j_follows || j_leads) {
      // Neighbours meet anyway; all that they can do wrong is fold back on each other.
      const auto [first, second] = j_follows ? std::pair(i, j) : std::pair(j, i);
      if (dot_from(at(second), at(first), at(second + 1)) <= 0) return;
      touch(first, second);
      touch(second + 1, first);
      return;
    }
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
  PlanarRings planar = snap_to_grid(polygon);
  for (int round = 0;; ++round) {
    find_runs(planar);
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
