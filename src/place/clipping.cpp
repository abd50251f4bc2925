#include "place/clipping.hpp"

#include <array>

namespace isoglyph::placing {
namespace {

/// The points on one side of a vertical or horizontal line.
struct HalfPlane {
  Vec2 inwards;
  double least = 0;

  [[nodiscard]] double depth(Vec2 p) const { return dot(p, inwards) - least; }
  [[nodiscard]] Vec2 crossing(Vec2 a, Vec2 b) const {
    const Vec2 close = a + ((b - a) * (depth(a) / (depth(a) - depth(b))));
    return close - (inwards * depth(close));
  }
};

std::array<HalfPlane, 4> sides_of(const Box& box) {
  return {{{{1, 0}, box.left}, {{0, 1}, box.top}, {{-1, 0}, -box.right}, {{0, -1}, -box.bottom}}};
}

}  // namespace

Polyline cut_ring(Polyline ring, const Box& box) {
  for (const HalfPlane& side : sides_of(box)) {
    if (std::ranges::all_of(ring, [&](Vec2 p) { return side.depth(p) >= 0; })) continue;
    Polyline kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 from = ring[(i == 0 ? ring.size() : i) - 1];
      if ((side.depth(from) < 0) != (side.depth(ring[i]) < 0))
        kept.push_back(side.crossing(from, ring[i]));
      if (side.depth(ring[i]) >= 0) kept.push_back(ring[i]);
    }
    ring = std::move(kept);
  }
  return ring;
}

std::vector<Polyline> cut_line(Polyline whole, const Box& box) {
  std::vector<Polyline> lines{std::move(whole)};
  for (const HalfPlane& side : sides_of(box)) {
    std::vector<Polyline> kept;
    for (const Polyline& line : lines) {
      for (std::size_t i = 0; i < line.size(); ++i) {
        const bool is_in = side.depth(line[i]) >= 0;
        const bool was_in = i > 0 && side.depth(line[i - 1]) >= 0;
        if (is_in && !was_in) kept.emplace_back();
        if (i > 0 && is_in != was_in) kept.back().push_back(side.crossing(line[i - 1], line[i]));
        if (is_in) kept.back().push_back(line[i]);
      }
    }
    lines = std::move(kept);
  }
  return lines;
}

}  // namespace isoglyph::placing
