#include "field/coloring.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

// The boundary is cut into pieces, each of one colour. Links between pieces say what it costs to
// give both the same colour. Pieces are coloured greedily, those with most at stake first. No piece
// has more than two corners, so with three colours no order can run into a dead end.

namespace isoglyph {
namespace {

constexpr float kCornerCost = 1e9F;
// A change of colour along a smooth curve is harmless, but compresses worse.
constexpr float kSmoothCost = -0.5F;
// A piece ends once it has turned by 100 degrees, so that it cannot face itself.
constexpr float kPieceEndCosine = -0.17F;
// The two neighbours of a piece shorter than this nearly make a corner of their own.
constexpr float kShortPieceTexels = 1.5F;
constexpr float kAcrossShortPieceCost = 1;

struct Link {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  float cost = 0;
};

struct Pieces {
  std::vector<std::uint32_t> of_line;
  std::vector<float> stake;  ///< The sum of each piece's costs for facing others.
  std::vector<Link> links;
};

float cosine_between(const Lines& lines, std::size_t a, std::size_t b) {
  return (lines.dx[a] * lines.dx[b]) + (lines.dy[a] * lines.dy[b]);
}

Pieces cut_into_pieces(const Edges& edges, const Polygon& boundary) {
  struct Piece {
    bool after_corner = false;
    float length = 0;
  };
  const Lines& lines = edges.lines;
  std::vector<std::uint8_t> after_corner(lines.count);
  for (const Corner& corner : edges.corners) after_corner[corner.leaving] = 1;

  Pieces pieces;
  pieces.of_line.resize(lines.count);
  pieces.links.reserve(lines.count);
  std::vector<Piece> ring_pieces;
  ring_pieces.reserve(lines.count);
  std::uint32_t base = 0;
  for (std::size_t ring = 0; ring < boundary.ring_ends.size(); ++ring) {
    const std::size_t begin = boundary.ring_start(ring);
    const std::size_t end = boundary.ring_ends[ring];
    std::size_t line = begin;
    while (line + 1 < end && after_corner[line] == 0) ++line;

    ring_pieces.clear();
    std::size_t piece_start = line;
    for (std::size_t visited = begin; visited < end; ++visited) {
      if (ring_pieces.empty() || after_corner[line] != 0 ||
          cosine_between(lines, piece_start, line) < kPieceEndCosine) {
        ring_pieces.push_back({after_corner[line] != 0});
        piece_start = line;
      }
      ring_pieces.back().length += 2 * lines.half_length[line];
      pieces.of_line[line] = base + static_cast<std::uint32_t>(ring_pieces.size() - 1);
      line = line + 1 == end ? begin : line + 1;
    }

    const auto count = static_cast<std::uint32_t>(ring_pieces.size());
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t before = base + (i == 0 ? count : i) - 1;
      const std::uint32_t after = base + (i + 1 == count ? 0 : i + 1);
      pieces.links.push_back(
          {before, base + i, ring_pieces[i].after_corner ? kCornerCost : kSmoothCost});
      if (ring_pieces[i].length < kShortPieceTexels) {
        pieces.links.push_back({before, after, kAcrossShortPieceCost});
      }
    }
    base += count;
  }
  pieces.stake.resize(base);
  return pieces;
}

/// The nearest of the 8 directions of a grid.
struct Heading {
  int x = 0;
  int y = 0;
  std::uint32_t bit = 0;
  std::uint32_t opposites = 0;  ///< The bits of the three headings that point most nearly back.
};

Heading heading_of(float dx, float dy) {
  static constexpr std::array<std::uint8_t, 9> kBits = {32, 64, 128, 16, 0, 1, 8, 4, 2};
  static constexpr std::array<std::uint8_t, 9> kOpposites = {7, 14, 28, 131, 0, 56, 193, 224, 112};
  constexpr float kHalfStepSine = 0.383F;
  const auto round = [](float v) {
    return (v > kHalfStepSine ? 1 : 0) - (v < -kHalfStepSine ? 1 : 0);
  };
  const int index = (3 * round(dy)) + round(dx) + 4;
  return {round(dx), round(dy), kBits[static_cast<std::size_t>(index)],
          kOpposites[static_cast<std::size_t>(index)]};
}

void add_cost(Pieces& pieces, std::uint32_t a, std::uint32_t b, float cost) {
  if (pieces.links.back().a != a || pieces.links.back().b != b) pieces.links.push_back({a, b, 0});
  pieces.links.back().cost += cost;
  pieces.stake[a] += cost;
  pieces.stake[b] += cost;
}

/// Walks the boundary, leaving a trail in a grid, and looks to both sides for earlier trails that
/// run the opposite way.
void link_facing_pieces(const Lines& lines, Vec2 extent_texels, Pieces& pieces) {
  constexpr float kStepTexels = 1;
  constexpr int kSight = 2;
  constexpr std::array<float, (2 * kSight) + 1> kCostByOffset = {0.75F, 4, 8, 4, 0.75F};

  const auto width = static_cast<float>(extent_texels.x);
  const auto height = static_cast<float>(extent_texels.y);
  const std::ptrdiff_t stride = static_cast<int>(width) + (2 * kSight) + 1;
  const std::ptrdiff_t rows = static_cast<int>(height) + (2 * kSight) + 1;
  // Each cell holds a piece, and below that one of 8 bits for the heading.
  std::vector<std::uint32_t> trail(static_cast<std::size_t>(stride * rows));
  std::uint32_t* const origin = &trail[static_cast<std::size_t>((kSight * stride) + kSight)];

  const float longest = 2 * (width + height);  // Any more of a line is outside the field.
  float ahead = 0;
  for (std::size_t line = 0; line < lines.count; ++line) {
    const float half = std::min(lines.half_length[line], longest);
    float along = ahead - half;
    const float dx = lines.dx[line];
    const float dy = lines.dy[line];
    const Heading heading = heading_of(dx, dy);
    const std::ptrdiff_t sideways = (heading.x * stride) - heading.y;
    const std::uint32_t piece = pieces.of_line[line];
    for (; along < half; along += kStepTexels) {  // NOLINT(*FloatLoopCounter,cert-flp30-c)
      const float x = lines.x[line] + (dx * along);
      const float y = lines.y[line] + (dy * along);
      if (std::min({x, y, width - x, height - y}) < 0) continue;
      std::uint32_t* const here = origin + (static_cast<int>(y) * stride) + static_cast<int>(x);
      const auto seen = [&](std::size_t i) {
        return here[(static_cast<int>(i) - kSight) * sideways];
      };
      if (((seen(0) | seen(1) | seen(2) | seen(3) | seen(4)) & heading.opposites) != 0) {
        for (std::size_t i = 0; i < kCostByOffset.size(); ++i) {
          if ((seen(i) & heading.opposites) != 0)
            add_cost(pieces, piece, seen(i) >> 8U, kCostByOffset[i]);
        }
      }
      *here = (piece << 8U) | heading.bit;
    }
    ahead = along - half;
  }
}

std::vector<EdgeColor> choose_colors(const Pieces& pieces) {
  // Each piece's links, as a list threaded through one array. Entry 2k is link k seen from `a`.
  constexpr std::uint32_t kEnd = ~0U;
  const std::size_t count = pieces.stake.size();
  std::vector<std::uint32_t> first(count, kEnd);
  std::vector<std::uint32_t> next(2 * pieces.links.size());
  for (std::uint32_t entry = 0; entry < next.size(); ++entry) {
    const Link& link = pieces.links[entry / 2];
    next[entry] = std::exchange(first[entry % 2 == 0 ? link.a : link.b], entry);
  }

  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::pair(-pieces.stake[i], i); });

  std::vector<std::array<float, kColorCount>> costs(count);
  std::vector<EdgeColor> colors(count);
  for (const std::uint32_t piece : order) {
    const auto color =
        static_cast<EdgeColor>(std::ranges::min_element(costs[piece]) - costs[piece].begin());
    colors[piece] = color;
    for (std::uint32_t entry = first[piece]; entry != kEnd; entry = next[entry]) {
      const Link& link = pieces.links[entry / 2];
      costs[entry % 2 == 0 ? link.b : link.a][color] += link.cost;
    }
  }
  return colors;
}

}  // namespace

void color_edges(Edges& edges, const Polygon& boundary, Vec2 extent_texels) {
  Pieces pieces = cut_into_pieces(edges, boundary);
  link_facing_pieces(edges.lines, extent_texels, pieces);
  const std::vector<EdgeColor> colors = choose_colors(pieces);
  for (std::size_t line = 0; line < edges.lines.count; ++line) {
    edges.lines.color[line] = colors[pieces.of_line[line]];
  }
}

}  // namespace isoglyph
