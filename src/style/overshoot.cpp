#include "style/overshoot.hpp"

#include <algorithm>
#include <cmath>

#include "style/limits.hpp"

namespace isoglyph {
namespace {

constexpr double kMostOvershoot = 0.5;

/// Calls `visit(value, least, most, slack)` for each number that a tween may take past its limits.
template <class AnyStyle>
void for_each_tweened(AnyStyle& s, const auto& visit) {
  const auto unit = [&](auto& value) { visit(value, 0, 1, kMostOvershoot); };
  const auto color = [&](auto& c) { (unit(c.red), unit(c.green), unit(c.blue), unit(c.alpha)); };
  const auto width = [&](auto& value) { visit(value, 0, HUGE_VAL, kMostOvershoot); };
  visit(s.size, kMinSizePixels, HUGE_VAL, HUGE_VAL);
  for (auto* one : {&s.fill.color, &s.glow.color, &s.shadow.color, &s.halo.color}) color(*one);
  for (auto* stops : {&s.fill.gradient, &s.fill.by_edge, &s.ramp}) {
    for (auto& stop : *stops) color(stop.color);
  }
  for (auto& stop : s.fill.gradient) unit(stop.at);
  for (auto& outline : s.outlines) {
    color(outline.color);
    width(outline.width);
  }
  for (auto* one : {&s.opacity, &s.halo.opacity, &s.noise.amount}) unit(*one);
  for (auto* one : {&s.glow.width, &s.shadow.softness, &s.halo.width, &s.halo.softness,
                    &s.halo.blur, &s.bevel.width, &s.bevel.strength, &s.noise.thickness})
    width(*one);
}

template <class AnyLabel>
void for_each_tweened_in_label(AnyLabel& label, const auto& visit) {
  for_each_tweened(label.style, visit);
  for (auto& span : label.spans) {
    visit(span.opacity, 0, 1, kMostOvershoot);
    for (auto* color : {&span.fill, &span.highlight}) {
      if (!*color) continue;
      for (auto* part : {&(*color)->red, &(*color)->green, &(*color)->blue, &(*color)->alpha})
        visit(*part, 0, 1, kMostOvershoot);
    }
  }
  if (label.box) {
    for (auto* side : {&label.box->width, &label.box->height}) visit(*side, 0, HUGE_VAL, HUGE_VAL);
  }
  visit(label.wrap_width, 0, HUGE_VAL, HUGE_VAL);
  if (label.path && label.path->at) visit(*label.path->at, 0, 1, kMostOvershoot);
}

bool is_overshoot(double value, double least, double most, double slack) {
  return (value < least && value > least - slack) || (value > most && value < most + slack);
}

void clamp_if_overshoot(double& value, double least, double most, double slack) {
  if (is_overshoot(value, least, most, slack)) value = std::clamp(value, least, most);
}

}  // namespace

void clamp_overshoot(Style& style) { for_each_tweened(style, clamp_if_overshoot); }
void clamp_overshoot(Label& label) { for_each_tweened_in_label(label, clamp_if_overshoot); }

bool overshoots(const Label& label) {
  bool found = false;
  for_each_tweened_in_label(label, [&](double value, double least, double most, double slack) {
    found = found || is_overshoot(value, least, most, slack);
  });
  return found;
}

}  // namespace isoglyph
