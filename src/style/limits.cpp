#include "style/limits.hpp"

#include <algorithm>
#include <span>

#include "base/error.hpp"

namespace isoglyph {
namespace {

constexpr double kFarthest = 1e9;

void check(std::string_view key, double value, double least, double most) {
  if (value >= least && value <= most) return;
  fail("{} must be from {:g} to {:g}, not {:g}", key, least, most, value);
}

/// The usual slip is to give pixels.
void check_em(std::string_view key, double value, double least, const Style& style,
              double most = kMaxWidthEm) {
  if (value >= least && value <= most) return;
  fail("{} is in em, and must be from {:g} to {:g}; for {:g} pixels at this size, write {:.3g}",
       key, least, most, value, value / style.size);
}

void check_color(std::string_view key, const Color& color) {
  for (const double part : {color.red, color.green, color.blue, color.alpha})
    check(key, part, 0, 1);
}

void check_stops(std::string_view key, std::span<const Style::Stop> stops, double least,
                 double most) {
  if (stops.size() > kMaxStops) fail("{} has over {} stops; use fewer", key, kMaxStops);
  for (const Style::Stop& stop : stops) {
    if (!(stop.at >= least) || stop.at > most)
      fail("the stops of {} must be from {:g} to {:g}, not {:g}", key, least, most, stop.at);
    check_color(key, stop.color);
  }
  if (!std::ranges::is_sorted(stops, {}, &Style::Stop::at))
    fail("the stops of {} must ascend; put them in order", key);
}

void check_paint(const Style& s) {
  check_color("fill", s.fill.color);
  check_stops("fill.gradient", s.fill.gradient, 0, 1);
  check_stops("fill.byEdge", s.fill.by_edge, 0, 360);
  check("fill.angle", s.fill.angle, -kFarthest, kFarthest);
  check("fill.textureSize", s.fill.texture_size, 0.01, 1000);
  check_stops("ramp", s.ramp, -1, kMaxWidthEm);
  if (s.outlines.size() > kMaxStops) fail("there are over {} outlines; use fewer", kMaxStops);
  double total = 0;
  for (const Style::Outline& outline : s.outlines) {
    check_em("outlines: width", outline.width, 0, s);
    check_color("outlines: color", outline.color);
    total += outline.width;
  }
  check("the sum of the outlines' widths", total, 0, kMaxWidthEm + 1e-9);
  check_em("bevel.width", s.bevel.width, 0, s, 1);
  check("bevel.angle", s.bevel.angle, -kFarthest, kFarthest);
  check("bevel.strength", s.bevel.strength, 0, 4);
}

void check_effects(const Style& s) {
  check_em("glow.width", s.glow.width, 0, s);
  check_color("glow.color", s.glow.color);
  for (const double offset : {s.shadow.x, s.shadow.y})
    check_em("shadow.offset", offset, -kMaxWidthEm, s);
  check_em("shadow.softness", s.shadow.softness, 0, s);
  check_color("shadow.color", s.shadow.color);
  check_em("halo.width", s.halo.width, 0, s);
  check_em("halo.softness", s.halo.softness, 0, s);
  check_color("halo.color", s.halo.color);
  check("noise.amount", s.noise.amount, 0, 1);
  check_em("noise.thickness", s.noise.thickness, 0, s, 0.5);
  check_em("noise.size", s.noise.size, 0.01, s, 100);
  check("noise.speed", s.noise.speed, -1000, 1000);
}

}  // namespace

void check_style(const Style& style) {
  check("size", style.size, 0.01, kMaxSizePixels);
  check_em("spacing", style.spacing, -1, style, 100);
  check_em("lineHeight", style.line_height, 0, style, 10);
  check("oblique", style.oblique, -60, 60);
  check_em("thickness", style.thickness, -0.5, style, 0.5);
  check("opacity", style.opacity, 0, 1);
  check("antialias", style.antialias, 0, 16);
  check("gamma", style.gamma, 0.2, 5);
  if (style.language.find_first_not_of(
          "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") !=
      std::string::npos) {
    fail(R"(language must be a tag such as "tr" or "zh-Hant", not "{}")", style.language);
  }
  check_paint(style);
  check_effects(style);
}

void check_place(double x, double y, double rotation) {
  for (const double place : {x, y}) check("position", place, -kFarthest, kFarthest);
  check("rotation", rotation, -kFarthest, kFarthest);
}

void check_label(const Label& label) {
  check_style(label.style);
  check_place(label.x, label.y, label.rotation);
  check("wrapWidth", label.wrap_width, 0, kFarthest);
  for (const Label::Span& span : label.spans)
    check_color("a span's fill", span.fill.value_or(Color()));
}

}  // namespace isoglyph
