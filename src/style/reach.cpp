#include "style/reach.hpp"

#include <algorithm>

namespace isoglyph {
namespace {

/// Half the stroke of a heavy font.
constexpr double kDeepestEm = 0.2;

bool shows(const Style::Halo& halo) {
  return strength_of(halo) > 0 && halo.width + halo.softness > 0;
}
bool reads_map(const Style::Halo& halo) {
  return halo.auto_color || halo.mode != Style::Halo::Mode::paint;
}

}  // namespace

double strength_of(const Style::Halo& halo) {
  using enum Style::Halo::Mode;
  return halo.opacity *
         (halo.auto_color || halo.mode == blur || halo.mode == knockout ? 1 : halo.color.alpha);
}

bool has_halo(const Style& style) { return shows(style.halo) && !reads_map(style.halo); }
bool has_map_halo(const Style& style) { return shows(style.halo) && reads_map(style.halo); }
bool has_glow(const Style& style) { return style.glow.color.alpha > 0 && style.glow.width > 0; }
bool has_shadow(const Style& style) { return style.shadow.color.alpha > 0; }

bool is_opaque(const std::vector<Style::Stop>& stops) {
  return std::ranges::all_of(stops, [](const Style::Stop& stop) { return stop.color.alpha == 1; });
}

bool paints_by_edge(const Style::Fill& fill) {
  return !fill.by_edge.empty() && fill.gradient.empty() && fill.texture.empty();
}

bool reads_slopes(const Style& style) {
  return (style.bevel.strength > 0 && style.bevel.width > 0) || paints_by_edge(style.fill);
}

bool looks_inside(const Style& style) {
  return reads_slopes(style) || style.thickness < style.noise.thickness || style.small_text ||
         (!style.ramp.empty() && style.ramp.front().at < 0);
}

double width_of(std::span<const Style::Outline> outlines) {
  double total = 0;
  for (const Style::Outline& outline : outlines) total += outline.width;
  return total;
}

double Reach::outer() const { return std::max({letters, bands, map_halo, shadow}); }

Reach Reach::divided(double divisor) const {
  return {letters / divisor, bands / divisor, map_halo / divisor, shadow / divisor,
          inner / divisor,   hard / divisor,  mitred / divisor};
}

Reach reach_of(const Style& style) {
  const double edge = style.thickness + style.noise.thickness;
  const double spread = 1 + style.noise.amount;
  const auto outside = [&](double width) { return std::max(edge + (width * spread), 0.0); };

  Reach reach{.mitred = outside(0)};
  double outlines = 0;
  for (const Style::Outline& outline : style.outlines) {
    outlines += outline.width;
    if (outline.join == Style::Join::miter) reach.mitred = outside(outlines);
  }
  reach.letters = outside(std::max(outlines, style.ramp.empty() ? 0 : style.ramp.back().at));
  reach.hard = reach.letters;
  if (has_glow(style)) reach.bands = outside(style.glow.width);
  if (shows(style.halo)) {
    double& own = reads_map(style.halo) ? reach.map_halo : reach.bands;
    own = std::max(own, outside(style.halo.width) + (style.halo.softness / 2));
    if (style.halo.softness < 0.1) reach.hard = std::max(reach.hard, outside(style.halo.width));
  }
  if (has_shadow(style)) reach.shadow = outside(outlines) + (style.shadow.softness / 2);

  if (style.shadow.softness < 0.05) reach.hard = std::max(reach.hard, reach.shadow);

  double depth = style.ramp.empty() ? 0 : std::max(-style.ramp.front().at * spread, 0.0);
  if (style.bevel.strength > 0) depth = std::max(depth, style.bevel.width);
  if (paints_by_edge(style.fill)) depth = std::max(depth, kDeepestEm);
  reach.inner = std::max(depth - style.thickness + style.noise.thickness, 0.0);
  return reach;
}

void shrink_to_reach(Style& style, double limit_em) {
  style.noise.thickness = std::min(style.noise.thickness, limit_em);
  style.thickness = std::min(style.thickness, limit_em - style.noise.thickness);
  const double spread = 1 + style.noise.amount;
  const double room = (limit_em - style.thickness - style.noise.thickness) / spread;
  // Stacked bands are scaled by one factor, so that none of them disappears.
  const auto factor = [&](double width) { return width > room ? room / width : 1; };

  const double outlines = factor(total_outline_width(style));
  for (Style::Outline& outline : style.outlines) outline.width *= outlines;
  const double ramp = style.ramp.empty() ? 1 : factor(style.ramp.back().at);
  for (Style::Stop& stop : style.ramp) stop.at = std::min(stop.at, stop.at * ramp);
  const double halo = factor(style.halo.width + (style.halo.softness / 2));
  style.halo.width *= halo;
  style.halo.softness *= halo;
  style.glow.width = std::min(style.glow.width, room);
  style.shadow.softness =
      std::clamp(2 * (room - total_outline_width(style)), 0.0, style.shadow.softness);
}

}  // namespace isoglyph
