#pragma once

#include <span>

#include "isoglyph/style.hpp"

namespace isoglyph {

/// The distances that a style reads, in em from the font's own outline.
struct Reach {
  double letters = 0;   ///< The fill, the outlines and the ramp.
  double bands = 0;     ///< A painted halo, and the glow.
  double map_halo = 0;  ///< A halo that is made from the map.
  double shadow = 0;    ///< From the shifted outline.
  double inner = 0;
  double hard = 0;    ///< The furthest edge that is not soft.
  double mitred = 0;  ///< The furthest that has pointed corners.

  [[nodiscard]] double outer() const;
  [[nodiscard]] Reach divided(double divisor) const;
};

Reach reach_of(const Style& style);

/// Whether the style has a halo that is simply painted, as the other effects are.
bool has_halo(const Style& style);
/// Whether the style has a halo that is made from the map.
bool has_map_halo(const Style& style);
/// Its opacity, with that of its colour if it has a use for one.
double strength_of(const Style::Halo& halo);
bool has_glow(const Style& style);
bool has_shadow(const Style& style);
bool is_opaque(const std::vector<Style::Stop>& stops);
inline bool has_gradient(const Style::Fill& fill) {
  return !fill.gradient.empty() && fill.texture.empty();
}
bool paints_by_edge(const Style::Fill& fill);
/// Whether it needs to know which way edges face.
bool reads_slopes(const Style& style);
/// Whether it would show the edges at which joined letters meet.
bool looks_inside(const Style& style);
double width_of(std::span<const Style::Outline> outlines);
inline double total_outline_width(const Style& style) { return width_of(style.outlines); }

/// Narrows each of a style's parts that reaches further than this.
void shrink_to_reach(Style& style, double limit_em);

}  // namespace isoglyph
