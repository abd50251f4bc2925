#include "field/coloring.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>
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
  std::array<std::uint32_t, 2> next_entries{};  ///< See `Choice`.
};

struct Pieces {
  std::vector<std::uint32_t> of_line;
  std::uint32_t count = 0;
  std::vector<Link> links;
  std::size_t first_facing_link = 0;  ///< The links before it are between neighbours in a ring.
};

void add_link(std::vector<Link>& links, std::uint32_t a, std::uint32_t b, float cost) {
  links.emplace_back() = {a, b, cost};  // `push_back` would copy it through the stack, and stall.
}

/// Makes the links that reach past one end of a ring's pieces come round to the other end.
void close_ring(std::span<Link> links, std::uint32_t first_piece, std::uint32_t end_piece) {
  for (Link& link : links) {
    link.a = link.a + 1 == first_piece ? end_piece - 1 : link.a;
    link.b = link.b == end_piece ? first_piece : link.b;
  }
}

Pieces cut_into_pieces(const Edges& edges) {
  const Lines& lines = edges.lines;
  Pieces pieces;
  pieces.of_line.resize(lines.count);
  pieces.links.reserve(lines.count);
  const float* const dx = lines.dx.data();
  const float* const dy = lines.dy.data();
  std::uint32_t* const of_line = pieces.of_line.data();
  auto corner = edges.corners.begin();
  std::size_t begin = 0;
  for (const std::size_t end : lines.ring_ends) {
    const auto next_corner = [&] {
      return corner != edges.corners.end() && corner->leaving < end ? corner->leaving : end;
    };
    const std::uint32_t first_piece = pieces.count;
    const std::size_t first_link = pieces.links.size();
    const std::size_t first_line = std::min(next_corner(), end - 1);
    std::size_t line = first_line;
    do {
      const std::uint32_t piece = pieces.count++;
      const bool after_corner = line == next_corner();
      if (after_corner) ++corner;
      const std::size_t stop = next_corner() < end ? next_corner() : first_line;
      float half_length = 0;
      const float start_dx = dx[line];
      const float start_dy = dy[line];
      do {
        half_length += lines.half_length[line];
        of_line[line] = piece;
        line = line + 1 == end ? begin : line + 1;
      } while (line != stop && (start_dx * dx[line]) + (start_dy * dy[line]) >= kPieceEndCosine);
      add_link(pieces.links, piece - 1, piece, after_corner ? kCornerCost : kSmoothCost);
      if (2 * half_length < kShortPieceTexels)
        add_link(pieces.links, piece - 1, piece + 1, kAcrossShortPieceCost);
    } while (line != first_line);

    close_ring(std::span(pieces.links).subspan(first_link), first_piece, pieces.count);
    begin = end;
  }
  pieces.first_facing_link = pieces.links.size();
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

/// The part of a walk along the boundary, in steps of one texel, that is on one line.
struct Stretch {
  std::uint32_t line = 0;
  float along = 0;       ///< From the line's middle to its first step.
  std::int64_t end = 0;  ///< The number of steps up to the end of the line.
};

/// Leaves out the lines on which no step falls. The last stretch only ends the list.
std::vector<Stretch> list_stretches(const Lines& lines, float longest_half) {
  // In fixed point, the running sum is exact and quick.
  constexpr int kFractionBits = 16;
  constexpr float kOne = 1 << kFractionBits;
  std::vector<Stretch> stretches(lines.count + 1);
  Stretch* next = stretches.data();
  std::int64_t walked = 0;
  std::int64_t steps = 0;
  for (std::uint32_t line = 0; line < lines.count; ++line) {
    const float half = std::min(lines.half_length[line], longest_half);
    const float ahead = static_cast<float>((steps << kFractionBits) - walked) / kOne;
    walked += static_cast<std::int64_t>(half * (2 * kOne));
    const std::int64_t end = (walked + (1 << kFractionBits) - 1) >> kFractionBits;
    *next = {line, ahead - half, end};
    next += end > steps ? 1 : 0;
    steps = end;
  }
  *next = {0, 0, steps};
  stretches.resize(static_cast<std::size_t>(next - stretches.data()) + 1);
  return stretches;
}

/// Walks the boundary, leaving a trail in a grid, and looks to both sides for earlier trails that
/// run the opposite way.
void link_facing_pieces(const Lines& lines, Vec2 extent_texels, Pieces& pieces) {
  constexpr int kSight = 2;
  constexpr std::array<float, (2 * kSight) + 1> kCostByOffset = {0.75F, 4, 8, 4, 0.75F};

  const auto width = static_cast<float>(extent_texels.x);
  const auto height = static_cast<float>(extent_texels.y);
  const std::ptrdiff_t stride = static_cast<int>(width) + (2 * kSight) + 1;
  const std::ptrdiff_t rows = static_cast<int>(height) + (2 * kSight) + 1;
  // Each cell holds a piece, and below that one of 8 bits for the heading.
  std::vector<std::uint32_t> trail(static_cast<std::size_t>(stride * rows));
  std::uint32_t* const origin = &trail[static_cast<std::size_t>((kSight * stride) + kSight)];

  // Any more of a line than this is outside the field.
  const std::vector<Stretch> stretches = list_stretches(lines, 2 * (width + height));
  std::vector<Link>& links = pieces.links;
  // One loop over all the steps has no end of a line to guess.
  const Stretch* stretch = stretches.data();
  for (std::int64_t step = 0, first_step = 0; step < stretches.back().end;) {
    const std::uint32_t line = stretch->line;
    const float along = stretch->along + static_cast<float>(step - first_step);
    const std::int64_t is_last = ++step == stretch->end ? 1 : 0;
    first_step += (step - first_step) & -is_last;
    stretch += is_last;

    const float x = lines.x[line] + (lines.dx[line] * along);
    const float y = lines.y[line] + (lines.dy[line] * along);
    if (x < 0 || y < 0 || x > width || y > height) continue;
    const Heading heading = heading_of(lines.dx[line], lines.dy[line]);
    const std::ptrdiff_t sideways = (heading.x * stride) - heading.y;
    const std::uint32_t piece = pieces.of_line[line];
    std::uint32_t* const here = origin + (static_cast<int>(y) * stride) + static_cast<int>(x);
    const std::array seen{here[-2 * sideways], here[-sideways], here[0], here[sideways],
                          here[2 * sideways]};
    *here = (piece << 8U) | heading.bit;
    if (((seen[0] | seen[1] | seen[2] | seen[3] | seen[4]) & heading.opposites) == 0) continue;
    unsigned facing = 0;
    for (std::size_t i = 0; i < seen.size(); ++i)
      facing |= ((seen[i] & heading.opposites) != 0 ? 1U : 0U) << i;
    for (; facing != 0; facing &= facing - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(facing));
      if (links.size() == pieces.first_facing_link || links.back().a != piece ||
          links.back().b != seen[i] >> 8U)
        add_link(links, piece, seen[i] >> 8U, 0);
      links.back().cost += kCostByOffset[i];
    }
  }
}

/// A piece while the colours are chosen.
struct Choice {
  static constexpr std::uint32_t kEnd = ~0U;
  std::array<float, kColorCount> costs{};
  float stake = 0;  ///< The sum of its costs for facing other pieces.
  /// Its links are a list threaded through them. Entry 2k is link k as seen from its piece `a`.
  std::uint32_t first_entry = kEnd;
  EdgeColor color = kCyan;
};

/// Those with most at stake come first. Each number has a piece in its low 32 bits.
std::vector<std::uint64_t> order_pieces(std::span<const Choice> choices) {
  // Floats that are not negative have the same order as their bits. Few pieces have any stake.
  std::vector<std::uint64_t> order(choices.size() + 1);
  std::size_t count = 0;
  for (std::uint32_t piece = 0; piece < choices.size(); ++piece) {
    order[count] =
        (std::uint64_t{~std::bit_cast<std::uint32_t>(choices[piece].stake)} << 32U) | piece;
    count += choices[piece].stake > 0 ? 1U : 0U;
  }
  std::ranges::sort(std::span(order).first(count));
  for (std::uint32_t piece = 0; piece < choices.size(); ++piece) {
    order[count] = piece;
    count += choices[piece].stake > 0 ? 0U : 1U;
  }
  order.pop_back();
  return order;
}

std::vector<Choice> choose_colors(Pieces& pieces) {
  std::vector<Choice> choices(pieces.count);
  for (std::uint32_t k = 0; k < pieces.links.size(); ++k) {
    Link& link = pieces.links[k];
    link.next_entries[0] = std::exchange(choices[link.a].first_entry, 2 * k);
    link.next_entries[1] = std::exchange(choices[link.b].first_entry, (2 * k) + 1);
  }
  for (const Link& link : std::span(pieces.links).subspan(pieces.first_facing_link)) {
    choices[link.a].stake += link.cost;
    choices[link.b].stake += link.cost;
  }
  for (const std::uint64_t key : order_pieces(choices)) {
    const auto piece = static_cast<std::uint32_t>(key);
    const auto [cyan, magenta, yellow] = choices[piece].costs;
    const auto color = static_cast<EdgeColor>(
        std::max(magenta < cyan ? 1 : 0, yellow < std::min(cyan, magenta) ? 2 : 0));
    choices[piece].color = color;
    for (std::uint32_t entry = choices[piece].first_entry; entry != Choice::kEnd;) {
      const Link& link = pieces.links[entry / 2];
      choices[link.a ^ link.b ^ piece].costs[color] += link.cost;
      entry = link.next_entries[entry % 2];
    }
  }
  return choices;
}

}  // namespace

void color_edges(Edges& edges, Vec2 extent_texels) {
  Pieces pieces = cut_into_pieces(edges);
  link_facing_pieces(edges.lines, extent_texels, pieces);
  const std::vector<Choice> choices = choose_colors(pieces);
  std::ranges::transform(
      pieces.of_line, edges.lines.color.begin(),
      [chosen = choices.data()](std::uint32_t piece) { return chosen[piece].color; });
}

}  // namespace isoglyph
