#include "style/limits.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/error.hpp"

namespace isoglyph {
namespace {

constexpr double kUsualSizePixels = 32;  ///< For advice about a span that has no size of its own.
constexpr double kMaxCoordinate = 1e9;
constexpr double kMaxPathEm = 100;
constexpr std::size_t kMaxCurvePoints = 100'000;
constexpr std::size_t kMaxCurveBytes = 1'000'000;
/// Each is worked out for each letter, in every frame.
constexpr std::size_t kMaxSpanAnimations = 256;

void check(std::string_view key, double value, double least, double most) {
  if (value >= least && value <= most) return;
  fail("{} must be from {:g} to {:g}, not {:g}", key, least, most, value);
}

/// The message suggests a value, because the usual mistake is to give pixels.
void check_em(std::string_view key, double value, double least, double size,
              double most = kMaxWidthEm) {
  if (value >= least && value <= most) return;
  // Then it is not a number of pixels either.
  if (!(value / size >= least) || value / size > most) check(key, value, least, most);
  fail("{} is in em, and must be from {:g} to {:g}; for {:g} pixels at this size, write {:.3g}",
       key, least, most, value, value / size);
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

void check_fill(const Style::Fill& fill) {
  check_color("fill", fill.color);
  check_stops("fill.gradient", fill.gradient, 0, 1);
  check_stops("fill.byEdge", fill.by_edge, 0, 360);
  check("fill.angle", fill.angle, -kMaxCoordinate, kMaxCoordinate);
  check("fill.textureSize", fill.texture_size, 0.01, 1000);
}

void check_outlines(std::span<const Style::Outline> outlines, double size) {
  if (outlines.size() > kMaxStops) fail("there are over {} outlines; use fewer", kMaxStops);
  double total = 0;
  for (const Style::Outline& outline : outlines) {
    check_em("outlines: width", outline.width, 0, size);
    check_color("outlines: color", outline.color);
    total += outline.width;
  }
  check("the sum of the outlines' widths", total, 0, kMaxWidthEm + 1e-9);
}

void check_glow(const Style::Glow& glow, double size) {
  check_em("glow.width", glow.width, 0, size);
  check_color("glow.color", glow.color);
}

void check_shadow(const Style::Shadow& shadow, double size) {
  for (const double offset : {shadow.x, shadow.y})
    check_em("shadow.offset", offset, -kMaxWidthEm, size);
  check_em("shadow.softness", shadow.softness, 0, size);
  check_color("shadow.color", shadow.color);
}

void check_language(const std::string& language) {
  if (!is_language_tag(language))
    fail(R"(language must be a tag such as "tr" or "zh-Hant", not "{}")", language);
}

void check_paint(const Style& s) {
  check_fill(s.fill);
  check_stops("ramp", s.ramp, -1, kMaxWidthEm);
  check_outlines(s.outlines, s.size);
  check_em("bevel.width", s.bevel.width, 0, s.size, 1);
  check("bevel.angle", s.bevel.angle, -kMaxCoordinate, kMaxCoordinate);
  check("bevel.strength", s.bevel.strength, 0, 4);
}

void check_effects(const Style& s) {
  check_glow(s.glow, s.size);
  check_shadow(s.shadow, s.size);
  check_em("halo.width", s.halo.width, 0, s.size);
  check_em("halo.softness", s.halo.softness, 0, s.size);
  check_color("halo.color", s.halo.color);
  check("halo.opacity", s.halo.opacity, 0, 1);
  check_em("halo.blur", s.halo.blur, 0, s.size);
  check("halo.ratio", s.halo.ratio, 1, 21);
  check("noise.amount", s.noise.amount, 0, 1);
  check_em("noise.thickness", s.noise.thickness, 0, s.size, 0.5);
  check_em("noise.size", s.noise.size, 0.01, s.size, 100);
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
    check_em("path.offset", path->offset, -kMaxPathEm, label.style.size, kMaxPathEm);
    check_em("path.smoothing", path->smoothing.value_or(0), 0, label.style.size, kMaxPathEm);
    check("path.at", path->at.value_or(0), 0, 1);
  }
  if (label.warp) std::visit([](const auto& shape) { check_shape(shape); }, label.warp->shape);
}

void check_box(const Label& label) {
  check("wrapWidth", label.wrap_width, 0, kMaxCoordinate);
  if (const auto& box = label.box) {
    check("box.width", box->width, 0, kMaxCoordinate);
    check("box.height", box->height, 0, kMaxCoordinate);
    check("box.maxLines", box->max_lines, 0, kMaxCoordinate);
    if (box->min_size != 0) check("box.minSize", box->min_size, kMinSizePixels, kMaxSizePixels);
  }
  for (const TabStop& stop : label.tabs)
    check("a tab stop", stop.at, 0, kMaxTabEm * label.style.size);
  if (!std::ranges::is_sorted(label.tabs, {}, &TabStop::at))
    fail("the tab stops must ascend; put them in order");
}

void check_leader(const Label& label) {
  constexpr std::size_t kMaxLeaderPoints = 1000;
  constexpr double kMaxLeaderEm = 2000;
  if (label.leader.size() < 2 || label.leader.size() > kMaxLeaderPoints)
    fail("a leader has from 2 to {} points", kMaxLeaderPoints);
  double pixels = 0;
  Curve::Point from = label.leader.front();
  for (const Curve::Point to : label.leader) {
    check_point("a leader", to);
    pixels += std::hypot(to.x - from.x, to.y - from.y);
    from = to;
  }
  if (pixels > kMaxLeaderEm * label.style.size)
    fail(ErrorCode::over_limit, "a leader may be {} em long", kMaxLeaderEm);
}

}  // namespace

void check_point(std::string_view key, Curve::Point point) {
  for (const double place : {point.x, point.y}) check(key, place, -kMaxCoordinate, kMaxCoordinate);
}

void check_style(const Style& style) {
  check("size", style.size, kMinSizePixels, kMaxSizePixels);
  check_em("spacing", style.spacing, -1, style.size, kMaxSpacingEm);
  check_em("lineHeight", style.line_height, 0, style.size, 10);
  check("oblique", style.oblique, -60, 60);
  check_em("thickness", style.thickness, -0.5, style.size, 0.5);
  check("opacity", style.opacity, 0, 1);
  check("antialias", style.antialias, 0, 16);
  check("gamma", style.gamma, 0.2, 5);
  check_language(style.language);
  check_paint(style);
  check_effects(style);
}

bool is_language_tag(std::string_view text) {
  return text.find_first_not_of(
             "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") ==
         std::string::npos;
}

void check_animation(const LetterAnimation& animation) {
  if (animation.kind > LetterAnimation::Kind::fade_out) fail("an animation's kind is unknown");
  check("an animation's amount", animation.amount, -kMostShiftEm, kMostShiftEm);
  check("an animation's speed", animation.speed, -1e4, 1e4);
  check("an animation's length", animation.length, -1e9, 1e9);
}

void check_span(const Label::Span& span) {
  const double size = span.size.value_or(kUsualSizePixels);
  if (span.fill) check_color("a span's fill", *span.fill);
  check("a span's size", size, kMinSizePixels, kMaxSizePixels);
  check("a span's scale", span.scale, 1e-3, 1e3);
  check("a span's opacity", span.opacity, 0, 1);
  if (span.weight) check("weight", *span.weight, 1, 1000);
  if (span.oblique) check("oblique", *span.oblique, -60, 60);
  if (span.thickness) check_em("thickness", *span.thickness, -0.5, size, 0.5);
  if (span.spacing) check_em("spacing", *span.spacing, -1, size, kMaxSpacingEm);
  if (!span.language.empty()) check_language(span.language);
  if (span.paint) check_fill(*span.paint);
  if (span.outlines) check_outlines(*span.outlines, size);
  if (span.glow) check_glow(*span.glow, size);
  if (span.shadow) check_shadow(*span.shadow, size);
  if (span.highlight) check_color("highlight", *span.highlight);
  if (span.animations.size() > kMaxSpanAnimations)
    fail(ErrorCode::over_limit, "a span is over the limit of {} animations; use fewer",
         kMaxSpanAnimations);
  for (const LetterAnimation& animation : span.animations) check_animation(animation);
  if (span.icon) {
    check_em("an icon's width", span.icon->width, 0, size, kMaxIconEm);
    check_em("an icon's height", span.icon->height, 0, size, kMaxIconEm);
  }
}

void count_span_copy(const Label::Span& span, std::size_t& total_bytes) {
  constexpr std::size_t kMaxMebibytes = 128;
  // Ruby becomes glyphs, which take far more memory than their text.
  constexpr std::size_t kRubyWeight = 16;
  constexpr std::size_t kItemBytes = 32;
  total_bytes += span.link.size() + span.language.size() + (kRubyWeight * span.ruby.size()) +
                 (kItemBytes * span.animations.size()) + (span.icon ? span.icon->name.size() : 0);
  for (const auto* names : {&span.font, &span.features}) {
    for (const std::string& name : *names) total_bytes += kItemBytes + name.size();
  }
  if (total_bytes > kMaxMebibytes << 20U) {
    fail(ErrorCode::over_limit,
         "the links, ruby, fonts and animations of the label's spans are over the limit of {} MiB; "
         "use shorter ones, or cut it into several labels",
         kMaxMebibytes);
  }
}

void check_place(double x, double y, double rotation) {
  check_point("position", {x, y});
  check("rotation", rotation, -kMaxCoordinate, kMaxCoordinate);
}

void check_label(const Label& label) {
  check_style(label.style);
  check_place(label.x, label.y, label.rotation);
  check_bend(label);
  check_box(label);
  if (!label.leader.empty()) check_leader(label);
  if (label.align > Label::Align::justify) fail("the alignment is unknown");
  if (label.reveal && std::isnan(*label.reveal)) fail("reveal is not a number");
  if (label.markup && !label.spans.empty())
    fail("a label has either markup or spans; write the spans as tags, or turn markup off");
  for (const Label::Span& span : label.spans) check_span(span);
}

}  // namespace isoglyph
