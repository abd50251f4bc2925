#pragma once

#include <span>

#include "isoglyph/style.hpp"

namespace isoglyph {

/// How far each part of a style's paint reaches, in em from the font's own outline.
struct Reach {
  double letters = 0;   ///< The fill, the outlines and the ramp.
  double bands = 0;     ///< A painted halo, and the glow.
  double map_halo = 0;  ///< A halo that is made from the map.
  double shadow = 0;    ///< The shadow, measured from its shifted outline.
  double inner = 0;
  double hard = 0;    ///< The furthest edge that is not soft.
  double mitred = 0;  ///< The furthest edge that has mitred corners.

  [[nodiscard]] double outer() const;
  [[nodiscard]] Reach divided(double divisor) const;
};

Reach reach_of(const Style& style);

/// Whether the style has a halo that is simply painted, as the other effects are.
bool has_halo(const Style& style);
/// Whether the style has a halo that is made from the map.
bool has_map_halo(const Style& style);
/// The halo's opacity, times its colour's alpha if its mode uses the colour.
double strength_of(const Style::Halo& halo);
bool has_glow(const Style& style);
bool has_shadow(const Style& style);
bool is_opaque(const std::vector<Style::Stop>& stops);
inline bool has_gradient(const Style::Fill& fill) {
  return !fill.gradient.empty() && fill.texture.empty();
}
bool paints_by_edge(const Style::Fill& fill);
/// Whether the style needs the direction of edges, as a bevel does.
bool reads_slopes(const Style& style);
/// Whether the style reads distances inside letters, and so would show the seams of joined letters.
bool looks_inside(const Style& style);
double width_of(std::span<const Style::Outline> outlines);
inline double total_outline_width(const Style& style) { return width_of(style.outlines); }

/// Narrows each of the style's effects that reaches further than `limit_em`.
void shrink_to_reach(Style& style, double limit_em);

}  // namespace isoglyph
