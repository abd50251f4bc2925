#pragma once

#include <array>

#include "place/candidate_filter.hpp"

namespace isoglyph::placing {

struct Position {
  double degrees;  ///< From the symbol to the box, clockwise from above.
  Vec2 touching;   ///< The box's nearest point, in coordinates that run from -1 to 1.
  double cost;
};

/// The usual ranking in cartography: right is better than left, and above is better than below. A
/// corner is better than a side, where the symbol would read as a letter.
inline constexpr auto kPositions = std::to_array<Position>(
    {{65, {-1, 1}, 0},          {90, {-1, 0}, 0.015},    {115, {-1, -1}, 0.03},
     {-65, {1, 1}, 0.04},       {-90, {1, 0}, 0.05},     {-115, {1, -1}, 0.065},
     {0, {0, 1}, 0.06},         {180, {0, -1}, 0.08},    {0, {-0.95, 1}, 0.05},
     {180, {-0.95, -1}, 0.075}, {0, {0.95, 1}, 0.08},    {180, {0.95, -1}, 0.1},
     {0, {-0.5, 1}, 0.08},      {180, {-0.5, -1}, 0.1},  {0, {0.5, 1}, 0.1},
     {180, {0.5, -1}, 0.12},    {80, {-1, 0.55}, 0.02},  {100, {-1, -0.55}, 0.035},
     {-80, {1, 0.55}, 0.055},   {-100, {1, -0.55}, 0.07}});
inline constexpr std::size_t kPositionsForTwoLines = 8;

/// Lines are aligned towards the feature, so the name also grows away from it when it is retyped.
/// The feature is at -1 if it is to the left of the name, and at 1 if it is to the right.
Label::Align align_for(double touching_x);

/// A name on one line and on two lines, each with its cost. Breaking costs less, the longer the
/// name is.
std::vector<std::pair<std::string, double>> point_variants(const std::string& text,
                                                           double width_em);
/// As `point_variants`, for the base candidate.
std::vector<Candidate> variants_of(CandidateFilter& filter, const Candidate& base);

/// Adds candidates around a symbol. Each has the size of `base`, and adds to the cost of `base`.
void add_around_symbol(CandidateFilter& filter, const Candidate& base, Vec2 at, double radius);

/// Adds candidates that are centred on a point with no symbol, or shifted by up to `reach`.
void add_over_point(CandidateFilter& filter, const Candidate& base, Vec2 at, double reach);

}  // namespace isoglyph::placing
