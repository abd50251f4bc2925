#include "label/warp.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "label/curves.hpp"

namespace isoglyph {
namespace {

/// With more stretch, a field's range would exceed the shaders' `kNowhere`, their largest distance.
constexpr double kMostStretch = 200;
constexpr double kLeastInnerRadiusEm = 0.05;

using Corners = std::array<Vec2, 4>;

/// From 0 to 1 across the box, and down it.
Vec2 shares_of(Vec2 p, const Bounds<Em>& box) {
  return {(p.x - box.left) / box.width(), (box.top - p.y) / box.height()};
}

Vec2 between(Vec2 a, Vec2 b, double share) { return a + ((b - a) * share); }

Bend onto_corners(const Corners& c, const Bounds<Em>& box) {
  return [=](Vec2 p) {
    const auto [across, down] = shares_of(p, box);
    return between(between(c[0], c[1], across), between(c[3], c[2], across), down);
  };
}

/// The box keeps its width at half its height, which distorts least. The radius is increased if the
/// box would cross the arc's centre.
Bend bend_of(const TextWarp::Arc& arc, const Bounds<Em>& box, double /*pixels_per_em*/) {
  const double turn_per_em = arc.degrees * kDegree / box.width();
  if (std::abs(turn_per_em) < 1e-9) return [](Vec2 p) { return Vec2{p.x, -p.y}; };
  const double to_middle =
      std::max(1 / std::abs(turn_per_em), (box.height() / 2) + kLeastInnerRadiusEm);
  const double radius = std::copysign(to_middle, turn_per_em) - box.bottom - (box.height() / 2);
  const double middle = box.left + (box.width() / 2);
  return [=](Vec2 p) {
    const double angle = (p.x - middle) * turn_per_em;
    const double half_sine = std::sin(angle / 2);
    return Vec2{middle + ((radius + p.y) * std::sin(angle)),
                (2 * (radius + p.y) * half_sine * half_sine) - p.y};
  };
}

Bend bend_of(const TextWarp::Trapezoid& sides, const Bounds<Em>& box, double /*pixels_per_em*/) {
  const Vec2 half{box.width() / 2, box.height() / 2};
  const auto corner = [&](double x, double y) {
    return Vec2{box.left + (half.x * (1 + x)), (half.y * (1 + y)) - box.top};
  };
  return onto_corners({corner(-sides.top, -sides.left), corner(sides.top, -sides.right),
                       corner(sides.bottom, sides.right), corner(-sides.bottom, sides.left)},
                      box);
}

Bend bend_of(const TextWarp::Quad& quad, const Bounds<Em>& box, double pixels_per_em) {
  Corners c;
  std::ranges::transform(quad.corners, c.begin(),
                         [&](Curve::Point p) { return Vec2{p.x, p.y} * (1 / pixels_per_em); });
  const auto parts = [](Vec2 from, Vec2 to, Vec2 a, Vec2 b) {
    return cross(to - from, a - from) * cross(to - from, b - from) < 0;
  };
  const auto crosses = [&](Vec2 a, Vec2 b, Vec2 p, Vec2 q) {
    return parts(a, b, p, q) && parts(p, q, a, b);
  };
  if (crosses(c[0], c[1], c[2], c[3]) || crosses(c[1], c[2], c[3], c[0])) {
    fail(
        "the sides of warp.quad cross; list its corners as top left, top right, bottom right, "
        "bottom left");
  }
  return onto_corners(c, box);
}

Bend bend_of(const TextWarp::Curves& curves, const Bounds<Em>& box, double pixels_per_em) {
  const auto track_of = [&](const Curve& curve, std::string_view key) {
    const std::vector<Vec2> line = polyline_of(curve, key, pixels_per_em, BetweenPoints::spline);
    return smoothed_track(line, length_of(line) / 100);
  };
  const auto way_of = [](const Track& one) {
    return one.stations().back().at - one.stations().front().at;
  };
  Track top = track_of(curves.top, "warp.top");
  Track bottom = track_of(curves.bottom, "warp.bottom");
  // A band is often drawn as one outline, out along the top and back along the bottom.
  if (dot(way_of(top), way_of(bottom)) < 0) bottom = bottom.reversed();
  return [top = std::move(top), bottom = std::move(bottom), box](Vec2 p) {
    const auto [across, down] = shares_of(p, box);
    return between(top.pose_at(across * top.length()).at,
                   bottom.pose_at(across * bottom.length()).at, down);
  };
}

}  // namespace

Warping warping_of(const TextWarp& warp, const Bounds<Em>& box, double pixels_per_em,
                   const LabelWarning& warn_label) {
  Bend bend =
      std::visit([&](const auto& shape) { return bend_of(shape, box, pixels_per_em); }, warp.shape);
  constexpr int kColumns = 32;
  constexpr int kRows = 4;
  double least = kMostStretch;
  double most = 0;
  double mean_area = 0;
  int mirrored = 0;
  for (int column = 0; column < kColumns; ++column) {
    for (int row = 0; row < kRows; ++row) {
      const Affine map = tangent_map(bend, {box.left + (box.width() * (column + 0.5) / kColumns),
                                            box.bottom + (box.height() * (row + 0.5) / kRows)});
      const double area = cross(map.y_axis, map.x_axis);
      const double longest = std::max(length(map.x_axis), length(map.y_axis));
      mirrored += area < 0 ? 1 : 0;
      mean_area += std::abs(area) / (kColumns * kRows);
      most = std::max(most, longest);
      least = std::min(least, std::abs(area) / std::max(longest, 1e-9));
    }
  }
  if (most > kMostStretch) {
    fail(ErrorCode::over_limit,
         "the warp enlarges the letters {:.0f} times, over the limit of {}; give a larger size",
         most, kMostStretch);
  }
  if (!(mean_area > 1e-6)) fail("the warp has no area; move its sides apart");
  if (mirrored == kColumns * kRows) {
    warn_label("is mirrored; a warp runs from left to right, with its top first");
  } else if (mirrored > 0) {
    warn_label("folds over itself, since its warp has a dent or its curves cross");
  }
  // The most compressed letters set the resolution, unless the other letters' fields would get too
  // large.
  return {std::move(bend), std::max({least, std::sqrt(mean_area) / 2, most / 8})};
}

}  // namespace isoglyph
