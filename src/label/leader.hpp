#pragma once

#include "label/arrangement.hpp"

namespace isoglyph {

inline constexpr double kLeaderThicknessEm = 0.08;

/// The leader's points in the label's em, with y down.
std::vector<Vec2> leader_in_em(const Label& label);

/// Adds the label's leader to its parts, as rectangles that have no id yet, and to its arrangement.
void add_leader(const Label& label, Parts& parts, Arrangement& arrangement);

}  // namespace isoglyph
