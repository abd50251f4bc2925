#include "place/chains.hpp"

#include "geometry/track.hpp"
#include "place/grid_index.hpp"

namespace isoglyph::placing {
namespace {

struct End {
  std::size_t piece = 0;
  bool is_last = false;
  Vec2 at{};
  Vec2 way_out{};
};

void sort_by_length(std::vector<Polyline>& lines) {
  std::vector<std::pair<double, Polyline>> measured;
  for (Polyline& line : std::exchange(lines, {}))
    measured.emplace_back(length_of(line), std::move(line));
  std::ranges::stable_sort(measured, std::greater(), &std::pair<double, Polyline>::first);
  for (auto& [size, line] : measured) {
    if (size > 1e-6) lines.push_back(std::move(line));
  }
}

/// The direction in which a line leaves one of its ends, measured over about this distance.
Vec2 way_out(const Polyline& line, bool at_last, double distance) {
  const auto point = [&](std::size_t i) { return line[at_last ? line.size() - 1 - i : i]; };
  // On a small map, all the points of a detailed line may be nearer than that.
  constexpr std::size_t kMostPoints = 512;
  std::size_t i = 1;
  while (i + 1 < std::min(line.size(), kMostPoints) && length(point(i) - point(0)) < distance) ++i;
  return unit(point(0) - point(i));
}

}  // namespace

std::vector<Polyline> chained(std::vector<Polyline> pieces, double tolerance) {
  sort_by_length(pieces);
  if (pieces.size() < 2) return pieces;
  Box area;
  for (const Polyline& piece : pieces) area.include(bounds_of(piece));
  GridIndex<End> ends(area, {tolerance, tolerance}, 4.0 * static_cast<double>(pieces.size()));
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    for (const bool is_last : {false, true}) {
      const Vec2 at = is_last ? pieces[i].back() : pieces[i].front();
      ends.add(box_at(at), {i, is_last, at, way_out(pieces[i], is_last, tolerance)});
    }
  }
  const auto take = [&](std::size_t number) {
    for (const Vec2 at : {pieces[number].front(), pieces[number].back()})
      ends.remove(box_at(at), [&](const End& end) { return end.piece == number; });
    return std::exchange(pieces[number], {});
  };
  const auto extend = [&](Polyline& chain) {
    const Vec2 ahead = way_out(chain, true, tolerance);
    std::optional<End> best;
    double least = std::numeric_limits<double>::infinity();
    ends.any(box_at(chain.back()).grown(tolerance), [&](const End& end) {
      const double gap = length(end.at - chain.back());
      // -1 is straight on.
      const double turn = dot(ahead, end.way_out);
      if (gap <= tolerance && turn < 0.9 && gap + turn < least)
        std::tie(best, least) = std::pair(end, gap + turn);
      return false;
    });
    if (!best) return false;
    Polyline piece = take(best->piece);
    if (best->is_last) std::ranges::reverse(piece);
    chain.insert(chain.end(), piece.begin() + (piece.front() == chain.back() ? 1 : 0), piece.end());
    return true;
  };
  std::vector<Polyline> chains;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (pieces[i].empty()) continue;
    Polyline& chain = chains.emplace_back(take(i));
    for (int side = 0; side < 2; ++side) {
      while (extend(chain)) {
      }
      std::ranges::reverse(chain);
    }
  }
  sort_by_length(chains);
  return chains;
}

}  // namespace isoglyph::placing
