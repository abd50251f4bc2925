#include "place/point_spots.hpp"

#include "label/frame.hpp"
#include "place/spellings.hpp"

namespace isoglyph::placing {
namespace {

struct Position {
  double degrees;  ///< From the symbol to the box, clockwise from above.
  Vec2 touching;   ///< The point of the box that is nearest, with -1 and 1 for its sides.
  double cost;
};

/// Right is better than left and above than below, as mapmakers have long ranked them. A corner is
/// better than a side, where the symbol reads as a letter.
constexpr auto kPositions = std::to_array<Position>({{65, {-1, 1}, 0},
                                                     {90, {-1, 0}, 0.015},
                                                     {115, {-1, -1}, 0.03},
                                                     {-65, {1, 1}, 0.04},
                                                     {-90, {1, 0}, 0.05},
                                                     {-115, {1, -1}, 0.065},
                                                     {0, {0, 1}, 0.06},
                                                     {180, {0, -1}, 0.08},
                                                     {0, {-0.95, 1}, 0.05},
                                                     {180, {-0.95, -1}, 0.075},
                                                     {0, {0.95, 1}, 0.08},
                                                     {180, {0.95, -1}, 0.1},
                                                     {0, {-0.5, 1}, 0.08},
                                                     {180, {-0.5, -1}, 0.1},
                                                     {0, {0.5, 1}, 0.1},
                                                     {180, {0.5, -1}, 0.12}});
constexpr std::size_t kPositionsForTwoLines = 8;
/// A shorter name is never broken.
constexpr double kLeastBrokenEm = 5.5;

/// Lines are ranged towards the symbol, so the name also grows away from it when it is retyped.
Label::Align align_for(double touching_x) {
  if (std::abs(touching_x) < 0.75) return Label::Align::center;
  return touching_x < 0 ? Label::Align::left : Label::Align::right;
}

/// The usual spot on each number of lines. Breaking costs less, the longer the name is.
std::vector<Spot> variants_of(Sieve& sieve, const Spot& usual) {
  std::vector<Spot> variants;
  const double width_em = sieve.box_of(usual).width() / usual.size;
  if (!(width_em > 0)) return variants;
  for (std::string& text : line_variants(usual.text, width_em < kLeastBrokenEm ? 1 : 2)) {
    Spot spot = usual;
    spot.text = std::move(text);
    spot.cost += variants.empty() ? 0.02 * std::max(width_em - 9, 0.0) : 0.08;
    variants.push_back(std::move(spot));
  }
  return variants;
}

}  // namespace

void offer_round(Sieve& sieve, const Spot& usual, Vec2 at, double radius) {
  const double away = radius + sieve.gap_pixels(usual.size);
  std::size_t count = kPositions.size();
  for (const Spot& variant : variants_of(sieve, usual)) {
    for (const Position& position :
         std::span(kPositions).first(std::exchange(count, kPositionsForTwoLines))) {
      Spot spot = variant;
      spot.align = align_for(position.touching.x);
      spot.cost += position.cost;
      const Vec2 exact = at + (heading(position.degrees) * away) -
                         tile_of(sieve.box_of(spot)).at(position.touching.x, position.touching.y);
      // Small letters are crisper on a whole baseline. It is rounded away from the symbol.
      spot.position = {rounded(exact.x, 10), rounded(exact.y - (0.4 * position.touching.y), 1)};
      sieve.offer(spot, sieve.tiles_of(spot));
    }
  }
}

void offer_over(Sieve& sieve, const Spot& usual, Vec2 at, double reach) {
  for (const Spot& variant : variants_of(sieve, usual)) {
    const Vec2 middle = sieve.box_of(variant).middle();
    for (int row = -3; row <= 3; ++row) {
      for (int column = -2; column <= 2; ++column) {
        const Vec2 shift{column / 2.0, row / 3.0};
        Spot spot = variant;
        const Vec2 exact = at + (shift * reach) - middle;
        spot.position = {rounded(exact.x, 10), rounded(exact.y, 1)};
        spot.cost += 0.25 * length(shift);
        if (length(shift) <= 1) sieve.offer(spot, sieve.tiles_of(spot));
      }
    }
  }
}

}  // namespace isoglyph::placing
