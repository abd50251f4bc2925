#pragma once

#include <cstdint>
#include <vector>

#include "geometry/affine.hpp"
#include "isoglyph/style.hpp"

namespace isoglyph {

/// One colour, or a linear gradient if there are stops.
struct VectorPaint {
  Color color{};  ///< The alpha is ignored. A mark has an opacity instead.
  std::vector<Style::Stop> stops{};
  /// Maps to pixels from a space in which x runs from 0 to 1 along the gradient.
  Affine gradient_place{};
};

/// Something to paint, in terms that SVG and PDF share. Lengths are in pixels, with y down.
struct Mark {  // NOLINT(misc-no-recursion): a copy copies the children.
  enum class Kind : std::uint8_t {
    group,    ///< `children`, which are blended with each other first.
    ink,      ///< The union of `parts`, grown and painted.
    picture,  ///< One part that has colours of its own. `paint` is the text's colour.
  };
  /// Identifies the marks that a file format may write in a special way.
  enum class Role : std::uint8_t { other, fill, halo, shadow };

  Kind kind = Kind::group;
  Role role = Role::other;
  double opacity = 1;

  std::vector<std::uint32_t> parts{};
  VectorPaint paint{};
  double grown_pixels = 0;
  Style::Join join = Style::Join::miter;

  std::vector<Mark> children{};
  std::vector<Mark> cut_outs{};  ///< Black shapes. The mark is hidden where they are.
  Vec2 shift{};
  double blur_pixels = 0;   ///< The standard deviation of a Gaussian blur.
  bool is_clipped = false;  ///< The mark is clipped to the label's box.
  /// `paint`, or one of the four blend modes.
  Style::Halo::Mode blend = Style::Halo::Mode::paint;

  [[nodiscard]] bool is_empty() const { return parts.empty() && children.empty(); }
};

/// The mitre limit, in stroke widths. The shaders use the same limit.
inline constexpr double kMarkMiterLimit = 2;

}  // namespace isoglyph
