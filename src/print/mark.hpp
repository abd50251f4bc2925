#pragma once

#include <cstdint>
#include <vector>

#include "geometry/affine.hpp"
#include "isoglyph/style.hpp"

namespace isoglyph {

/// One colour, or a linear gradient if there are stops.
struct VectorPaint {
  Color color{};  ///< Its alpha is ignored. A mark has an opacity instead.
  std::vector<Style::Stop> stops{};
  Affine gradient_place{};  ///< From a place whose x runs from 0 to 1 along the gradient to pixels.
};

/// Something to paint, in terms that SVG and PDF share. Lengths are in pixels, with y down.
struct Mark {  // NOLINT(misc-no-recursion): a copy copies the children.
  enum class Kind : std::uint8_t {
    group,    ///< `children`, which are blended with each other first.
    ink,      ///< The union of `parts`, grown and painted.
    picture,  ///< One part that has colours of its own. `paint` is the text's colour.
  };
  /// The marks that a file may want to write in a way of its own.
  enum class Role : std::uint8_t { other, fill, halo, shadow };

  Kind kind = Kind::group;
  Role role = Role::other;
  double opacity = 1;

  std::vector<std::uint32_t> parts{};
  VectorPaint paint{};
  double grown_pixels = 0;
  Style::Join join = Style::Join::miter;

  std::vector<Mark> children{};
  std::vector<Mark> cut_outs{};  ///< In black. The mark does not show where these are.
  Vec2 shift{};
  double blur_pixels = 0;   ///< The deviation of a Gaussian.
  bool is_clipped = false;  ///< To the label's box.
  /// `paint`, or one of the four modes that are blends.
  Style::Halo::Mode blend = Style::Halo::Mode::paint;

  [[nodiscard]] bool is_empty() const { return parts.empty() && children.empty(); }
};

/// A mitre is cut where it passes this many widths, as in the shaders.
inline constexpr double kMarkMiterLimit = 2;

}  // namespace isoglyph
