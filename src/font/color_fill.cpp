// The colours of COLR's solid fills and gradients.

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "font/color_paint.hpp"

namespace isoglyph::colr {
namespace {

/// The offset of a point that a gradient does not paint.
constexpr double kUnpainted = std::numeric_limits<double>::quiet_NaN();
/// Less than this is the rounding error of the mask's running sum.
constexpr float kLeastCoverage = 1.0F / 4096;

// In these three, `p` is measured from the gradient's first point.

/// Colour is constant along lines that are parallel to the one from the first point to the third.
double linear_offset(const std::array<double, 6>& values, Vec2 p) {
  const auto [x0, y0, x1, y1, x2, y2] = values;
  const Vec2 level{x2 - x0, y2 - y0};
  const double whole = cross({x1 - x0, y1 - y0}, level);
  return whole != 0 ? cross(p, level) / whole : kUnpainted;
}

/// The greatest offset whose circle passes through `p`, and has a radius that is not negative.
double radial_offset(const std::array<double, 6>& values, Vec2 p) {
  const auto [x0, y0, r0, x1, y1, r1] = values;
  const Vec2 shift{x1 - x0, y1 - y0};
  const double growth = r1 - r0;
  // The offset t solves a t² - 2 b t + c = 0.
  const double a = dot(shift, shift) - (growth * growth);
  const double b = dot(p, shift) + (r0 * growth);
  const double c = dot(p, p) - (r0 * r0);
  const double discriminant = (b * b) - (a * c);
  if (discriminant < 0 || (a == 0 && b == 0)) return kUnpainted;
  const double root = std::copysign(std::sqrt(discriminant), a);
  const double greater = a == 0 ? c / (2 * b) : (b + root) / a;
  if (r0 + (greater * growth) >= 0) return greater;
  const double lesser = a == 0 ? greater : (b - root) / a;
  return r0 + (lesser * growth) >= 0 ? lesser : kUnpainted;
}

double sweep_offset(const std::array<double, 6>& values, Vec2 p) {
  // The table counts half turns anticlockwise, less one, in units of 1/16384.
  const double angle = std::atan2(-p.y, -p.x) * (16384 / std::numbers::pi);
  const double span = values[3] - values[2];
  if (span != 0) return (angle - values[2]) / span;
  return std::copysign(std::numeric_limits<double>::infinity(), angle - values[2]);
}

double offset_at(const Fill& fill, Vec2 p) {
  if (fill.kind == Fill::Kind::linear) return linear_offset(fill.values, p);
  return fill.kind == Fill::Kind::radial ? radial_offset(fill.values, p)
                                         : sweep_offset(fill.values, p);
}

/// Brings an offset of a repeating gradient between the first stop and the last.
double wrapped(const Fill& fill, double offset) {
  const double first = fill.stops.front().offset;
  const double span = fill.stops.back().offset - first;
  if (span == 0) return kUnpainted;
  const double periods = (offset - first) / span;
  const double share = fill.extend == Fill::Extend::repeat
                           ? periods - std::floor(periods)
                           : std::abs(periods - (2 * std::floor((periods + 1) / 2)));
  return first + (share * span);
}

Rgba premultiplied(const Rgba& color) {
  return {color[0] * color[3], color[1] * color[3], color[2] * color[3], color[3]};
}

/// Interpolates sRGB values with straight alpha, as browsers do.
Rgba color_at(const Fill& fill, double offset) {
  if (fill.extend != Fill::Extend::pad) offset = wrapped(fill, offset);
  if (std::isnan(offset)) return {};
  if (offset < fill.stops.front().offset) return premultiplied(fill.stops.front().color);
  if (offset >= fill.stops.back().offset) return premultiplied(fill.stops.back().color);
  const auto after = std::ranges::upper_bound(fill.stops, offset, {}, &ColorStop::offset);
  const ColorStop& before = after[-1];
  const auto share = static_cast<float>((offset - before.offset) / (after->offset - before.offset));
  Rgba color = before.color;
  for (std::size_t c = 0; c < 4; ++c) color[c] += (after->color[c] - color[c]) * share;
  return premultiplied(color);
}

}  // namespace

void blend_fill(const Fill& fill, Point<Em> start, double step_em, std::span<const float> coverage,
                Rgba* pixels) {
  Rgba color = premultiplied(fill.stops.front().color);
  const Vec2 first = fill.from_em({start.x, start.y}) - Vec2{fill.values[0], fill.values[1]};
  const Vec2 step = fill.from_em.x_axis * step_em;
  for (std::size_t x = 0; x < coverage.size(); ++x) {
    if (coverage[x] < kLeastCoverage) continue;
    if (fill.kind != Fill::Kind::solid)
      color = color_at(fill, offset_at(fill, first + (step * static_cast<double>(x))));
    blend_over(color, coverage[x], pixels[x]);
  }
}

}  // namespace isoglyph::colr
