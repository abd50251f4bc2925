#include "studio/control_points.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/numbers.hpp"
#include "geometry/path_data.hpp"
#include "label/frame.hpp"
#include "style/limits.hpp"

namespace isoglyph {
namespace {

ControlLine line_of(std::span<const Curve::Point> points) {
  ControlLine line;
  for (const Curve::Point p : points) line.points.push_back({p.x, p.y});
  return line;
}

ControlLine line_of(const Curve& curve) {
  if (!curve.points.empty()) return line_of(curve.points);
  const Outline outline = parse_path_data(curve.data).outline;
  ControlLine line{.verbs = outline.verbs};
  for (const Point<Design> p : outline.points) line.points.push_back({p.x, p.y});
  return line;
}

Curve curve_of(const ControlLine& line) {
  if (!line.verbs.empty()) return {.data = to_path_data(line)};
  Curve curve;
  for (const Vec2 p : line.points) curve.points.push_back({p.x, p.y});
  return curve;
}

/// Maps a trapezoid's factors, which are negative on the left and the top, to pixels.
Affine frame_of_factors(const Label& label, const Bounds<Em>& box) {
  return frame_of(label) * Affine{{box.width() / 2, 0},
                                  {0, box.height() / 2},
                                  {(box.left + box.right) / 2, -(box.bottom + box.top) / 2}};
}

ControlLine corners_of(const TextWarp::Trapezoid& sides, const Affine& frame) {
  return {{frame({-sides.top, -sides.left}), frame({sides.top, -sides.right}),
           frame({sides.bottom, sides.right}), frame({-sides.bottom, sides.left})}};
}

/// Sets the factors of the two sides that meet at each corner that has moved.
void fit_sides(const ControlLine& corners, const Affine& frame, TextWarp::Trapezoid& sides) {
  const ControlLine before = corners_of(sides, frame);
  for (std::size_t i = 0; i < 4; ++i) {
    if (corners.points[i] == before.points[i]) continue;
    const Vec2 factors = inverse(frame)(corners.points[i]);
    const bool is_top = i < 2;
    const bool is_left = i % 3 == 0;
    (is_top ? sides.top : sides.bottom) =
        std::clamp(is_left ? -factors.x : factors.x, 0.0, kMostTrapezoidFactor);
    (is_left ? sides.left : sides.right) =
        std::clamp(is_top ? -factors.y : factors.y, 0.0, kMostTrapezoidFactor);
  }
}

}  // namespace

std::vector<ControlLine> control_lines(const Label& label, const Envelope& envelope) {
  if (label.path) return {line_of(label.path->curve)};
  if (!label.warp) return {};
  const auto* shape = &label.warp->shape;
  if (const auto* sides = std::get_if<TextWarp::Trapezoid>(shape))
    return {corners_of(*sides, frame_of_factors(label, envelope.box))};
  if (const auto* quad = std::get_if<TextWarp::Quad>(shape)) return {line_of(quad->corners)};
  if (const auto* curves = std::get_if<TextWarp::Curves>(shape))
    return {line_of(curves->top), line_of(curves->bottom)};
  return {};
}

void set_control_lines(const std::vector<ControlLine>& lines, const Envelope& envelope,
                       Label& label) {
  if (label.path) label.path->curve = curve_of(lines[0]);
  if (!label.warp) return;
  auto* shape = &label.warp->shape;
  if (auto* sides = std::get_if<TextWarp::Trapezoid>(shape))
    fit_sides(lines[0], frame_of_factors(label, envelope.box), *sides);
  if (auto* quad = std::get_if<TextWarp::Quad>(shape))
    std::ranges::copy(curve_of(lines[0]).points, quad->corners.begin());
  if (auto* curves = std::get_if<TextWarp::Curves>(shape))
    *curves = {curve_of(lines[0]), curve_of(lines[1])};
}

std::string to_path_data(const ControlLine& line) {
  const auto tidy = [](double place) { return rounded(place, 100); };
  std::string data;
  auto point = line.points.begin();
  for (const Verb verb : line.verbs) {
    const auto degree = static_cast<std::size_t>(verb);
    data += fmt::format("{}{}", data.empty() ? "" : " ", std::string_view("MLQC")[degree]);
    for (std::size_t i = 0; i < std::max<std::size_t>(degree, 1); ++i, ++point)
      data += fmt::format(" {} {}", tidy(point->x), tidy(point->y));
  }
  return data;
}

}  // namespace isoglyph
