#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/affine.hpp"
#include "geometry/polygon.hpp"
#include "image/picture.hpp"

// A COLR glyph as a tree of paints, and the steps that turn the tree into pixels.

namespace isoglyph::colr {

/// From 0 to 1, and premultiplied unless a comment says otherwise.
using Rgba = std::array<float, 4>;

struct ColorStop {
  double offset = 0;
  Rgba color{};  ///< With straight alpha.
};

/// Colour for the whole plane: a solid colour or a gradient.
struct Fill {
  enum class Kind : std::uint8_t { solid, linear, radial, sweep };
  enum class Extend : std::uint8_t { pad, repeat, reflect };

  Kind kind = Kind::solid;
  Extend extend = Extend::pad;
  std::vector<ColorStop> stops;  ///< By ascending offset. Never empty.
  /// The gradient's points, radii and angles, in the order and the units of the table.
  std::array<double, 6> values{};
  Affine from_em;  ///< To the space of `values`.
};

/// Numbered as in the table. The modes after `plus` blend colours.
enum class CompositeMode : std::uint8_t {
  clear,
  source,
  destination,
  source_over,
  destination_over,
  source_in,
  destination_in,
  source_out,
  destination_out,
  source_atop,
  destination_atop,
  exclusive_or,
  plus,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  multiply,
  hue,
  saturation,
  color,
  luminosity
};

/// Transforms have been applied to the outlines and the fills, so no paint stands for one.
struct Paint {
  enum class Kind : std::uint8_t {
    layers,     ///< The children, from the bottom up.
    fill,       ///< No children.
    clip,       ///< One child, which shows inside `outline`.
    composite,  ///< The backdrop and the source, combined by `mode`.
  };

  Kind kind = Kind::layers;
  CompositeMode mode = CompositeMode::clear;
  Bounds<Em> bounds;  ///< Nothing is painted outside. They may be infinite.
  std::vector<Paint> children;
  Fill fill;
  Outline outline;  ///< In em.
  Polygon polygon;  ///< The outline in pixels, once it is being drawn.
};

/// What two boxes share. It contains nothing if that has no area.
template <class Space>
Bounds<Space> overlap(const Bounds<Space>& a, const Bounds<Space>& b) {
  const Bounds<Space> both{std::max(a.left, b.left), std::max(a.bottom, b.bottom),
                           std::min(a.right, b.right), std::min(a.top, b.top)};
  return both.has_area() ? both : Bounds<Space>();
}

/// `picture` is blank, and holds the paint's bounds.
void draw_paint(Paint paint, Picture& picture);

/// The share of each pixel that the polygon covers. The first pixel of `mask`, which must hold
/// zeros, has its bottom left corner at `corner`. It is exact where contours do not overlap.
void cover_polygon(const Polygon& polygon, Point<Texel> corner, ImageView<float> mask);

/// Blends a fill over a row of pixels, each by its `coverage`. The first pixel's centre is `start`,
/// and the next is `step_em` to its right.
void blend_fill(const Fill& fill, Point<Em> start, double step_em, std::span<const float> coverage,
                Rgba* pixels);

Rgba composite(CompositeMode mode, const Rgba& source, const Rgba& backdrop);

inline void blend_over(const Rgba& source, float coverage, Rgba& backdrop) {
  const float kept = 1 - (source[3] * coverage);
  const auto channel = [&](std::size_t c) { return (source[c] * coverage) + (backdrop[c] * kept); };
  backdrop = {channel(0), channel(1), channel(2), channel(3)};
}

}  // namespace isoglyph::colr
