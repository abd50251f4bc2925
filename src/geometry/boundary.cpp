#include "geometry/boundary.hpp"

#include <algorithm>
#include <bit>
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

  /// `other` is a line that has a point level with the ray's start.
  void meet(std::uint32_t other, GridPoint p, GridPoint q) {
    const bool along = p == from && q == to;
    if (along || (q == from && p == to)) {
      parallel += along ? 1 : -1;
      repeated = repeated || other < line;
      return;
    }
    const int downward = (p.y > middle.y ? 1 : 0) - (q.y > middle.y ? 1 : 0);
    beyond += downward * (side_of(p, q, middle) * downward < 0 ? 1 : 0);
  }
};

constexpr std::size_t kChainsInBlock = 32;

/// How high each block of chains reaches, so that a ray can pass over the blocks below it.
std::vector<std::int32_t> tops_of_blocks(std::span<const Chain> chains) {
  std::vector<std::int32_t> tops;
  for (std::size_t i = 0; i < chains.size(); ++i) {
    if (i % kChainsInBlock == 0) tops.push_back(chains[i].high.y);
    tops.back() = std::max(tops.back(), chains[i].high.y);
  }
  return tops;
}

/// A bit for each line of the chain that has a point at the height `doubled_y` / 2.
unsigned lines_level_with(const PlanarRings& planar, const Chain& chain, std::int32_t doubled_y) {
  unsigned above = 0;
  unsigned below = 0;
  for (std::uint32_t i = 0; i <= kChainLines; ++i) {
    const std::int32_t y = 2 * planar.vertices[std::min(chain.first + i, chain.last)].at.y;
    above |= (y > doubled_y ? 1U : 0U) << i;
    below |= (y < doubled_y ? 1U : 0U) << i;
  }
  return ~((above & (above >> 1U)) | (below & (below >> 1U))) &
         ((1U << (chain.last - chain.first)) - 1);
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
  for (std::size_t block = 0; block < tops.size(); ++block) {
    if (2 * tops[block] < middle.y) continue;
    const std::span rest = std::span(planar.chains).subspan(block * kChainsInBlock);
    if (planar.chains_are_sorted() && 2 * rest.front().low.y > middle.y) break;
    for (const Chain& chain : rest.first(std::min(kChainsInBlock, rest.size()))) {
      // However a chain winds, its ends alone give the sum of its crossings with the whole row.
      const int downward =
          (doubled(chain.first).y > middle.y ? 1 : 0) - (doubled(chain.last).y > middle.y ? 1 : 0);
      ray.beyond += downward * (2 * chain.low.x > middle.x ? 1 : 0);
      if (((middle.x - (2 * chain.low.x)) | (middle.y - (2 * chain.low.y)) |
           ((2 * chain.high.x) - middle.x) | ((2 * chain.high.y) - middle.y)) < 0)
        continue;
      for (unsigned level = lines_level_with(planar, chain, middle.y); level != 0;
           level &= level - 1) {
        const std::uint32_t i = chain.first + static_cast<std::uint32_t>(std::countr_zero(level));
        ray.meet(i, doubled(i), doubled(i + 1));
      }
    }
  }
  const bool ray_starts_left = a.y == b.y ? b.x > a.x : b.y < a.y;
  if (ray_starts_left) return {ray.beyond, ray.beyond + ray.parallel, ray.repeated};
  return {ray.beyond - ray.parallel, ray.beyond, ray.repeated};
}

/// The arcs that are filled on one side only, turned so that it is their left.
std::vector<Arc> boundary_arcs(const PlanarRings& planar, FillRule rule) {
  const std::vector<std::int32_t> tops = tops_of_blocks(planar.chains);
  std::vector<Arc> arcs;
  arcs.reserve(4 * planar.rings.size());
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
      : planar_(&planar), corner_sine_(corner_sine) {
    out_.vertices.resize(planar.vertices.size());
    out_.ring_ends.reserve(planar.rings.size());
  }

  void add(const Arc& arc) {
    // The loop works on copies, which its stores cannot alias, and calls nothing.
    const double scale = planar_->texels_per_step;
    const std::ptrdiff_t step = arc.from < arc.to ? 1 : -1;
    const std::ptrdiff_t to_verb = std::min<std::ptrdiff_t>(step, 0);
    const GridVertex* in = &planar_->vertices[arc.from];
    const GridVertex* const stop = &planar_->vertices[arc.to];
    Vertex* const ring = &out_.vertices[start_];
    const auto place_of = [scale](const GridVertex* vertex) {
      return Point<Texel>{vertex->at.x * scale, vertex->at.y * scale};
    };
    if (in->junction && (count_ == 0 || !too_near(place_of(in), ring[count_ - 1].at)))
      undecided_.push_back(count_);
    while (in != stop) {
      Vertex* out = ring + count_;
      Point<Texel> last = count_ > 0 ? out[-1].at : Point<Texel>{HUGE_VAL, 0};
      for (; in != stop; in += step) {
        const Point<Texel> at = place_of(in);
        if (too_near(at, last)) break;
        *out++ = {at, in[to_verb].verb, in->corner};
        last = at;
      }
      count_ = static_cast<std::size_t>(out - ring);
      if (in == stop) break;
      out[-1].verb = in[to_verb].verb;
      undecided_.push_back(count_ - 1);
      in += step;
    }
  }

  void close_ring() {
    std::span<Vertex> ring = std::span(out_.vertices).subspan(start_, count_);
    while (ring.size() > 1 && too_near(ring.back().at, ring.front().at)) {
      ring = ring.first(ring.size() - 1);
      undecided_.push_back(0);
    }
    if (ring.size() >= 3 && !is_sliver(ring)) {
      decide_corners(ring);
      start_ += ring.size();
      out_.ring_ends.push_back(start_);
    }
    count_ = 0;
    undecided_.clear();
  }

  Polygon finish() && {
    out_.vertices.resize(start_);
    return std::move(out_);
  }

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

  const PlanarRings* planar_;
  double corner_sine_;
  Polygon out_;
  std::size_t start_ = 0;
  std::size_t count_ = 0;  ///< The number of vertices in the open ring.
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
      writer.add(*arc);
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
