#include "place/point_candidates.hpp"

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
constexpr auto kPositions = std::to_array<Position>(
    {{65, {-1, 1}, 0},          {90, {-1, 0}, 0.015},    {115, {-1, -1}, 0.03},
     {-65, {1, 1}, 0.04},       {-90, {1, 0}, 0.05},     {-115, {1, -1}, 0.065},
     {0, {0, 1}, 0.06},         {180, {0, -1}, 0.08},    {0, {-0.95, 1}, 0.05},
     {180, {-0.95, -1}, 0.075}, {0, {0.95, 1}, 0.08},    {180, {0.95, -1}, 0.1},
     {0, {-0.5, 1}, 0.08},      {180, {-0.5, -1}, 0.1},  {0, {0.5, 1}, 0.1},
     {180, {0.5, -1}, 0.12},    {80, {-1, 0.55}, 0.02},  {100, {-1, -0.55}, 0.035},
     {-80, {1, 0.55}, 0.055},   {-100, {1, -0.55}, 0.07}});
constexpr std::size_t kPositionsForTwoLines = 8;
/// A shorter name is never broken.
constexpr double kMinBrokenEm = 5.5;
/// For breaking a name into two lines. It costs about as much as a position below the symbol.
constexpr double kPointLineBreakCost = 0.08;
/// An unbroken name costs this much for each em beyond kLongNameEm, so very long names get broken.
constexpr double kLongNameCost = 0.02;
constexpr double kLongNameEm = 9;
/// For a name that is shifted as far as it may be from the point that it should be centred on.
constexpr double kShiftCost = 0.25;

}  // namespace

Label::Align align_for(double touching_x) {
  if (std::abs(touching_x) < 0.75) return Label::Align::center;
  return touching_x < 0 ? Label::Align::left : Label::Align::right;
}

std::vector<Candidate> variants_of(CandidateFilter& filter, const Candidate& base) {
  std::vector<Candidate> variants;
  const double width_em = filter.box_of(base).width() / base.size;
  if (!(width_em > 0)) return variants;
  for (std::string& text : line_variants(base.text, width_em < kMinBrokenEm ? 1 : 2)) {
    Candidate candidate = base;
    candidate.text = std::move(text);
    candidate.cost += variants.empty() ? kLongNameCost * std::max(width_em - kLongNameEm, 0.0)
                                       : kPointLineBreakCost;
    variants.push_back(std::move(candidate));
  }
  return variants;
}

void add_around_symbol(CandidateFilter& filter, const Candidate& base, Vec2 at, double radius) {
  const double away = radius + filter.gap_pixels(base.size);
  std::size_t count = kPositions.size();
  for (const Candidate& variant : variants_of(filter, base)) {
    for (const Position& position :
         std::span(kPositions).first(std::exchange(count, kPositionsForTwoLines))) {
      Candidate candidate = variant;
      candidate.align = align_for(position.touching.x);
      candidate.cost += position.cost;
      const Vec2 exact =
          at + (heading(position.degrees) * away) -
          to_oriented(filter.box_of(candidate)).at(position.touching.x, position.touching.y);
      // Small letters are crisper on a whole baseline. It is rounded away from the symbol.
      candidate.position = {rounded(exact.x, 10),
                            rounded(exact.y - (0.4 * position.touching.y), 1)};
      filter.add(candidate, filter.boxes_of(candidate));
    }
  }
}

void add_over_point(CandidateFilter& filter, const Candidate& base, Vec2 at, double reach) {
  for (const Candidate& variant : variants_of(filter, base)) {
    const Vec2 middle = filter.box_of(variant).middle();
    for (int row = -3; row <= 3; ++row) {
      for (int column = -2; column <= 2; ++column) {
        const Vec2 shift{column / 2.0, row / 3.0};
        Candidate candidate = variant;
        const Vec2 exact = at + (shift * reach) - middle;
        candidate.position = {rounded(exact.x, 10), rounded(exact.y, 1)};
        candidate.cost += kShiftCost * length(shift);
        if (length(shift) <= (reach > 0 ? 1 : 0)) filter.add(candidate, filter.boxes_of(candidate));
      }
    }
  }
}

}  // namespace isoglyph::placing
