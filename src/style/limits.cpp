#include "style/limits.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "base/error.hpp"

namespace isoglyph {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kMostOvershoot = 0.5;
constexpr double kMinSizePixels = 0.01;
constexpr double kMaxCoordinate = 1e9;
constexpr double kMaxPathEm = 100;
constexpr std::size_t kMaxCurvePoints = 100'000;
constexpr std::size_t kMaxCurveBytes = 1'000'000;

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
  if (stops.size() > kMaxStops)
    fail(ErrorCode::over_limit, "{} has over {} stops; use fewer", key, kMaxStops);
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
  check("fill.angle", s.fill.angle, -kMaxCoordinate, kMaxCoordinate);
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
  check("bevel.angle", s.bevel.angle, -kMaxCoordinate, kMaxCoordinate);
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
  check("halo.opacity", s.halo.opacity, 0, 1);
  check_em("halo.blur", s.halo.blur, 0, s);
  check("halo.ratio", s.halo.ratio, 1, 21);
  check("noise.amount", s.noise.amount, 0, 1);
  check_em("noise.thickness", s.noise.thickness, 0, s, 0.5);
  check_em("noise.size", s.noise.size, 0.01, s, 100);
  check("noise.speed", s.noise.speed, -1000, 1000);
}

void check_curve(std::string_view key, const Curve& curve) {
  if (curve.points.size() > kMaxCurvePoints || curve.data.size() > kMaxCurveBytes) {
    fail(ErrorCode::over_limit,
         "{} is over the limit of {} points or {} bytes of data; keep the stretch that the label "
         "needs",
         key, kMaxCurvePoints, kMaxCurveBytes);
  }
  if (curve.points.size() == 1 || (curve.points.empty() && curve.data.empty()))
    fail("{} needs two points or more, and has {}", key, curve.points.empty() ? "none" : "one");
  for (const Curve::Point point : curve.points) check_point(key, point);
}

void check_shape(const TextWarp::Arc& arc) { check("warp.arc", arc.degrees, -360, 360); }
void check_shape(const TextWarp::Trapezoid& sides) {
  for (const double side : {sides.left, sides.right, sides.top, sides.bottom})
    check("a side of warp.trapezoid is a factor, which", side, 0, kMostTrapezoidFactor);
}
void check_shape(const TextWarp::Quad& quad) {
  for (const Curve::Point corner : quad.corners) check_point("warp.quad", corner);
}
void check_shape(const TextWarp::Curves& curves) {
  check_curve("warp.top", curves.top);
  check_curve("warp.bottom", curves.bottom);
}

void check_bend(const Label& label) {
  check("curvature", label.curvature, -kMaxCoordinate, kMaxCoordinate);
  if (std::ranges::count(
          std::array{label.curvature != 0, label.path.has_value(), label.warp.has_value()}, true) >
      1)
    fail("a label takes one of curvature, path and warp; drop the others");
  if (const auto& path = label.path) {
    check_curve("path", path->curve);
    check_em("path.offset", path->offset, -kMaxPathEm, label.style, kMaxPathEm);
    check_em("path.smoothing", path->smoothing.value_or(0), 0, label.style, kMaxPathEm);
    check("path.at", path->at.value_or(0), 0, 1);
  }
  if (label.warp) std::visit([](const auto& shape) { check_shape(shape); }, label.warp->shape);
}

/// Calls `visit(value, least, most, slack)` for each number that a tween may take past its limits.
template <class AnyStyle>
void for_each_tweened(AnyStyle& s, const auto& visit) {
  const auto unit = [&](auto& value) { visit(value, 0, 1, kMostOvershoot); };
  const auto color = [&](auto& c) { (unit(c.red), unit(c.green), unit(c.blue), unit(c.alpha)); };
  const auto width = [&](auto& value) { visit(value, 0, kInfinity, kMostOvershoot); };
  visit(s.size, kMinSizePixels, kInfinity, kInfinity);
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
    if (!span.fill) continue;
    for (auto* part : {&span.fill->red, &span.fill->green, &span.fill->blue, &span.fill->alpha})
      visit(*part, 0, 1, kMostOvershoot);
  }
  visit(label.wrap_width, 0, kInfinity, kInfinity);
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

void check_point(std::string_view key, Curve::Point point) {
  for (const double place : {point.x, point.y}) check(key, place, -kMaxCoordinate, kMaxCoordinate);
}

void check_style(const Style& style) {
  check("size", style.size, kMinSizePixels, kMaxSizePixels);
  check_em("spacing", style.spacing, -1, style, kMaxSpacingEm);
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
  check_point("position", {x, y});
  check("rotation", rotation, -kMaxCoordinate, kMaxCoordinate);
}

void check_label(const Label& label) {
  check_style(label.style);
  check_place(label.x, label.y, label.rotation);
  check_bend(label);
  check("wrapWidth", label.wrap_width, 0, kMaxCoordinate);
  for (const Label::Span& span : label.spans)
    check_color("a span's fill", span.fill.value_or(Color()));
}

}  // namespace isoglyph
