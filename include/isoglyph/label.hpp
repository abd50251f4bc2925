#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "isoglyph/bend.hpp"
#include "isoglyph/style.hpp"

namespace isoglyph {

/// A text, its style and its position. Lengths are in pixels, with y down.
struct Label {
  enum class Align : std::uint8_t { left, center, right };

  /// A part of the text that has another font or colour. `begin` and `end` count bytes. List spans
  /// in the order of the text, and do not let them overlap.
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<std::string> font{};  ///< These fonts are tried before the style's fonts.
    std::optional<Color> fill{};
  };

  std::string text{};  ///< UTF-8.
  Style style{};
  double x = 0;  ///< The first baseline's left end, centre or right end, as `align` says.
  double y = 0;
  Align align = Align::left;
  double rotation = 0;    ///< In degrees, clockwise.
  double wrap_width = 0;  ///< Lines wrap at this width. With 0, only line ends break them.
  std::vector<Span> spans{};

  /// Set at most one of the next three members, to bend the label. A path, and a warp to a quad or
  /// to curves, have coordinates of their own, so `x`, `y` and `rotation` are then ignored.
  double curvature = 0;  ///< 1 / the first baseline's radius in em. Positive makes an arch.
  std::optional<TextPath> path{};
  std::optional<TextWarp> warp{};
};

/// Where a label's glyphs go. Lengths are in em, from the label's position, with y up.
struct Layout {
  struct Glyph {
    std::uint32_t index = 0;    ///< The glyph's index in its font. 0 is the missing-glyph box.
    std::uint32_t font = 0;     ///< An index into `fonts`.
    std::uint32_t cluster = 0;  ///< The byte of the text at which the glyph's characters start.
    std::uint32_t line = 0;
    double x = 0;
    double y = 0;
    double advance = 0;
    double angle = 0;  ///< The baseline's direction at this glyph, in degrees clockwise.
  };
  /// A line, measured before the label is bent.
  struct Line {
    double left = 0;
    double baseline = 0;
    double width = 0;
  };

  std::vector<Glyph> glyphs;  ///< Line by line, from left to right.
  std::vector<Line> lines;
  std::vector<std::string> fonts;  ///< The fonts' full names.
  std::vector<char32_t> missing;   ///< The characters that no font has.
  /// The box around all the lines: as wide as their advances, and from the first line's ascender
  /// down to the last line's descender.
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
};

}  // namespace isoglyph
