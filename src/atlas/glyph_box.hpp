#pragma once

#include <cstdint>

#include "atlas/packer.hpp"
#include "field/field.hpp"
#include "geometry/outline.hpp"

// The rectangle of texels that a glyph gets. The rules, down to the order of the arithmetic, are
// those that give msdf-atlas-gen's boxes.

namespace isoglyph {

enum class Unit : std::uint8_t { pixel, em };

struct Padding {
  double left = 0;
  double bottom = 0;
  double right = 0;
  double top = 0;

  [[nodiscard]] Padding scaled(double k) const {
    return {left * k, bottom * k, right * k, top * k};
  }
  [[nodiscard]] Padding divided(double k) const {
    return {left / k, bottom / k, right / k, top / k};
  }
};

/// A range or a padding that may grow with the size.
template <class T>
struct Measured {
  T value;
  Unit unit = Unit::pixel;

  [[nodiscard]] T in_texels(double texels_per_em) const {
    return unit == Unit::em ? value.scaled(texels_per_em) : value;
  }
  [[nodiscard]] T in_ems(double texels_per_em) const {
    return unit == Unit::em ? value : value.divided(texels_per_em);
  }
};

struct AxisFlags {
  bool x = false;
  bool y = true;
};

struct BoxOptions {
  Measured<Range> range{};
  Measured<Padding> inner_padding{};  ///< Enlarges the box and the quad.
  Measured<Padding> outer_padding{};  ///< Enlarges the box only.
  AxisFlags align{};                  ///< Puts the glyph's origin on a texel's corner.
  double miter_limit = 1;             ///< Leaves room for mitres of up to this many outer ranges.
};

/// One axis of a box: texel i is sampled at `start + i + 0.5` from the glyph's origin.
struct BoxSide {
  double start = 0;
  int texels = 0;
};

struct GlyphBox {
  BoxSide x, y;

  [[nodiscard]] bool empty() const { return x.texels <= 0 || y.texels <= 0; }
  [[nodiscard]] Extent extent() const { return {x.texels, y.texels}; }
};

/// What a glyph's quad must cover: its bounds, the range, the mitres and the paddings.
Bounds<Design> padded_bounds(const Shape& shape, Bounds<Design> bounds, const BoxOptions& options,
                             double texels_per_em, double ems_per_unit);

/// The smallest side whose outermost samples span `from` to `to`.
BoxSide tight_side(double from, double to, double texels_per_unit, bool aligned);

/// A side of a given length, centred on `from` to `to`.
BoxSide centered_side(double from, double to, double texels_per_unit, bool aligned, int texels);

}  // namespace isoglyph
