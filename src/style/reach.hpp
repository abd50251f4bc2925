#pragma once

#include "isoglyph/style.hpp"

namespace isoglyph {

/// The distances that a style reads, in em from the font's own outline.
struct Reach {
  double letters = 0;  ///< The fill, the outlines and the ramp.
  double bands = 0;    ///< The halo and the glow.
  double shadow = 0;   ///< From the shifted outline.
  double inner = 0;
  double hard = 0;    ///< The furthest edge that is not soft.
  double mitred = 0;  ///< The furthest that has pointed corners.

  [[nodiscard]] double outer() const;
};

Reach reach_of(const Style& style);

bool has_halo(const Style& style);
bool has_glow(const Style& style);
bool has_shadow(const Style& style);
/// Whether it needs to know which way edges face.
bool reads_slopes(const Style& style);
/// Whether it would show the edges at which joined letters meet.
bool looks_inside(const Style& style);
double total_outline_width(const Style& style);

/// Narrows each of a style's parts that reaches further than this.
void shrink_to_reach(Style& style, double limit_em);

}  // namespace isoglyph
