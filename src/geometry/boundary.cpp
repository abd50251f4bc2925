#include "geometry/boundary.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "geometry/flatten.hpp"
#include "geometry/planar.hpp"

namespace isoglyph {
namespace {

// Rounding to the grid decides the direction of a shorter line.
constexpr double kShortestLineTexels = 1.0 / 512;
// Curves that abut, but were cut into different chords, leave slivers thinner than this.
constexpr double kThinnestRingTexels = 0.005;

/// Lines of one ring from junction to junction: all of them are on the boundary, or none is.
struct Arc {
  std::uint32_t from = 0;  ///< Vertex indices. `to` is the lower one if the arc was reversed.
  std::uint32_t to = 0;
  bool used = false;

  [[nodiscard]] std::uint32_t after(std::uint32_t i) const { return from < to ? i + 1 : i - 1; }
  [[nodiscard]] std::uint32_t before(std::uint32_t i) const { return from < to ? i - 1 : i + 1; }
};

/// Clockwise winding numbers on either side of a line.
struct Sides {
  int left = 0;
  int right = 0;
  bool repeated = false;  ///< An earlier line coincides with this one and stands for it.
};

bool is_filled(int winding, FillRule rule) {
  switch (rule) {
    case FillRule::evenodd: return winding % 2 != 0;
    case FillRule::positive: return winding > 0;
    case FillRule::negative: return winding < 0;
    case FillRule::nonzero: break;
  }
  return winding != 0;
}

/// A ray towards +x from just above a line's middle. Coordinates are doubled, so that the middle is
/// on the grid.
struct Ray {
  std::uint32_t line = 0;
  GridPoint from, to, middle;
  int beyond = 0;    ///< The winding number at its start, leaving out coincident lines.
  int parallel = 0;  ///< Coincident lines that run the same way, less those that run against it.
  bool repeated = false;

  void meet(std::uint32_t other, GridPoint p, GridPoint q, int downward) {
    if (std::min(p.y, q.y) > middle.y || std::max(p.y, q.y) < middle.y) return;
    const bool along = p == from && q == to;
    if (along || (q == from && p == to)) {
      parallel += along ? 1 : -1;
      repeated = repeated || other < line;
    } else if (std::max(p.y, q.y) > middle.y && side_of(p, q, middle) * downward < 0) {
      beyond += downward;
    }
  }
};

constexpr std::size_t kRunsInBlock = 32;

/// How high each block of runs reaches, so that a ray can pass over those below it.
std::vector<std::int32_t> tops_of_blocks(std::span<const MonotoneRun> runs) {
  std::vector<std::int32_t> tops;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (i % kRunsInBlock == 0) tops.push_back(runs[i].high.y);
    tops.back() = std::max(tops.back(), runs[i].high.y);
  }
  return tops;
}

Sides winding_beside(const PlanarRings& planar, std::span<const std::int32_t> tops,
                     std::uint32_t line) {
  const auto doubled = [&](std::uint32_t i) {
    return GridPoint{2 * planar.vertices[i].at.x, 2 * planar.vertices[i].at.y};
  };
  const GridPoint a = planar.vertices[line].at;
  const GridPoint b = planar.vertices[line + 1].at;
  const GridPoint middle{a.x + b.x, a.y + b.y};
  Ray ray{line, doubled(line), doubled(line + 1), middle};
  for (std::size_t next = 0; next < planar.runs.size();) {
    if (2 * tops[next / kRunsInBlock] < middle.y) {
      next += kRunsInBlock;
      continue;
    }
    const MonotoneRun& run = planar.runs[next++];
    if (2 * run.low.y > middle.y) break;
    if (2 * run.high.y < middle.y || 2 * run.high.x < middle.x) continue;
    const int downward = doubled(run.first).y > doubled(run.last).y ? 1 : -1;
    if (2 * run.low.x > middle.x) {
      if (2 * run.high.y > middle.y) ray.beyond += downward;
      continue;
    }
    for (std::uint32_t i = run.first; i < run.last; ++i) {
      ray.meet(i, doubled(i), doubled(i + 1), downward);
    }
  }
  const bool ray_starts_left = a.y == b.y ? b.x > a.x : b.y < a.y;
  if (ray_starts_left) return {ray.beyond, ray.beyond + ray.parallel, ray.repeated};
  return {ray.beyond - ray.parallel, ray.beyond, ray.repeated};
}

/// The arcs that are filled on one side only, turned so that it is their left.
std::vector<Arc> boundary_arcs(const PlanarRings& planar, FillRule rule) {
  const std::vector<std::int32_t> tops = tops_of_blocks(planar.runs);
  std::vector<Arc> arcs;
  for (const GridRing ring : planar.rings) {
    std::uint32_t from = ring.first;
    for (std::uint32_t to = from + 1; to <= ring.last; ++to) {
      if (to != ring.last && !planar.vertices[to].junction) continue;
      const Sides sides = winding_beside(planar, tops, from);
      const bool left = is_filled(sides.left, rule);
      if (!sides.repeated && left != is_filled(sides.right, rule)) {
        arcs.push_back(left ? Arc{from, to} : Arc{to, from});
      }
      from = to;
    }
  }
  return arcs;
}

Vec2 step_between(const PlanarRings& planar, std::uint32_t from, std::uint32_t to) {
  const GridPoint a = planar.vertices[from].at;
  const GridPoint b = planar.vertices[to].at;
  return {static_cast<double>(b.x - a.x), static_cast<double>(b.y - a.y)};
}

/// Of the arcs that leave where `arc` ends, the one that turns furthest left, which keeps shapes
/// that only touch in rings of their own. `arcs` is sorted by start.
Arc* continuation(const PlanarRings& planar, const Arc& arc, std::span<Arc> arcs) {
  const auto start = [&](const Arc& other) { return planar.vertices[other.from].at; };
  const auto leaving = std::ranges::equal_range(arcs, planar.vertices[arc.to].at, {}, start);
  const Vec2 arriving = step_between(planar, arc.before(arc.to), arc.to);
  const auto turn = [&](const Arc& other) {
    const Vec2 step = step_between(planar, other.from, other.after(other.from));
    return std::atan2(cross(arriving, step), dot(arriving, step));
  };
  return leaving.empty() ? nullptr : &*std::ranges::max_element(leaving, {}, turn);
}

/// Collects rings, without their shortest lines, and finds the corners that joining made.
class RingWriter {
 public:
  RingWriter(const PlanarRings& planar, double corner_sine)
      : texels_per_step_(planar.texels_per_step), corner_sine_(corner_sine) {
    out_.vertices.reserve(planar.vertices.size());
  }

  void add(const GridVertex& vertex, std::uint32_t verb) {
    const Point<Texel> at{vertex.at.x * texels_per_step_, vertex.at.y * texels_per_step_};
    const bool merged = out_.vertices.size() > start_ && too_near(at, out_.vertices.back().at);
    if (merged) {
      out_.vertices.back().verb = verb;
    } else {
      out_.vertices.push_back({at, verb, vertex.corner});
    }
    if (merged || vertex.junction) undecided_.push_back(out_.vertices.size() - 1 - start_);
  }

  void close_ring() {
    auto& vertices = out_.vertices;
    while (vertices.size() > start_ + 1 && too_near(vertices.back().at, vertices[start_].at)) {
      vertices.pop_back();
      undecided_.push_back(0);
    }
    const std::span<Vertex> ring = std::span(vertices).subspan(start_);
    if (ring.size() < 3 || is_sliver(ring)) {
      vertices.resize(start_);
    } else {
      decide_corners(ring);
      start_ = vertices.size();
      out_.ring_ends.push_back(start_);
    }
    undecided_.clear();
  }

  Polygon finish() && { return std::move(out_); }

 private:
  static bool too_near(Point<Texel> a, Point<Texel> b) {
    return dot(a - b, a - b) < kShortestLineTexels * kShortestLineTexels;
  }

  static bool is_sliver(std::span<const Vertex> ring) {
    double doubled_area = 0;
    double perimeter = 0;  // In city blocks, which is near enough.
    Point<Texel> from = ring.back().at;
    for (const Vertex& to : ring) {
      doubled_area += cross(from - ring[0].at, to.at - ring[0].at);
      perimeter += std::abs(to.at.x - from.x) + std::abs(to.at.y - from.y);
      from = to.at;
    }
    return std::abs(doubled_area) < kThinnestRingTexels * perimeter;
  }

  void decide_corners(std::span<Vertex> ring) const {
    const std::size_t count = ring.size();
    for (const std::size_t i : undecided_) {
      if (i >= count) continue;
      ring[i].corner = is_corner(unit(ring[i].at - ring[(i + count - 1) % count].at),
                                 unit(ring[(i + 1) % count].at - ring[i].at), corner_sine_);
    }
  }

  double texels_per_step_;
  double corner_sine_;
  Polygon out_;
  std::size_t start_ = 0;
  std::vector<std::size_t> undecided_;
};

}  // namespace

Polygon remove_overlaps(const Polygon& polygon, FillRule rule, double corner_sine) {
  const PlanarRings planar = make_planar(polygon);
  std::vector<Arc> arcs = boundary_arcs(planar, rule);
  std::ranges::sort(
      arcs, {}, [&](const Arc& arc) { return std::pair(planar.vertices[arc.from].at, arc.from); });

  RingWriter writer(planar, corner_sine);
  for (Arc& first : arcs) {
    if (first.used) continue;
    for (Arc* arc = &first; arc != nullptr && !arc->used; arc = continuation(planar, *arc, arcs)) {
      arc->used = true;
      for (std::uint32_t i = arc->from; i != arc->to; i = arc->after(i)) {
        writer.add(planar.vertices[i], planar.vertices[std::min(i, arc->after(i))].verb);
      }
    }
    writer.close_ring();
  }
  return std::move(writer).finish();
}

Polygon boundary_of(const Shape& shape, const Projection& projection, double corner_sine,
                    double flatness_texels) {
  const auto resolve = [&](const Outline& outline) {
    return remove_overlaps(flatten(outline, projection, corner_sine, flatness_texels),
                           outline.fill_rule, corner_sine);
  };
  if (shape.size() == 1) return resolve(shape.front());

  Polygon all;
  std::uint32_t earlier_verbs = 0;
  for (const Outline& outline : shape) {
    const Polygon part = resolve(outline);
    for (const std::size_t end : part.ring_ends) all.ring_ends.push_back(all.vertices.size() + end);
    for (const Vertex& v : part.vertices)
      all.vertices.push_back({v.at, earlier_verbs + v.verb, v.corner});
    earlier_verbs += static_cast<std::uint32_t>(outline.verbs.size());
    require_few_lines(all.vertices.size());
  }
  return remove_overlaps(all, FillRule::nonzero, corner_sine);
}

}  // namespace isoglyph
