#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "isoglyph/placement.hpp"
#include "isoglyph/style.hpp"

namespace isoglyph {

/// A text and its place, in pixels with y down.
struct Label {
  enum class Align : std::uint8_t { left, center, right };

  /// A part of the text, in bytes, with another font or colour. Spans ascend, and do not overlap.
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<std::string> font{};  ///< Tried before the style's.
    std::optional<Color> fill{};
  };

  std::string text{};  ///< UTF-8.
  Style style{};
  double x = 0;  ///< The point of the first baseline that `align` names.
  double y = 0;
  Align align = Align::left;
  double rotation = 0;    ///< In degrees, clockwise.
  double wrap_width = 0;  ///< 0 breaks lines only where the text does.
  std::vector<Span> spans{};

  /// At most one of these bends it. A path, a quad and curves have their own place, so with those
  /// `x`, `y` and `rotation` count as 0.
  double curvature = 0;  ///< One over the first baseline's radius in em. Positive arches.
  std::optional<TextPath> path{};
  std::optional<TextWarp> warp{};
};

/// A label's glyphs: in em, from its position, with y up.
struct Layout {
  struct Glyph {
    std::uint32_t index = 0;    ///< In its font; 0 is the missing-glyph box.
    std::uint32_t font = 0;     ///< In `fonts`.
    std::uint32_t cluster = 0;  ///< The byte of the text at which its characters start.
    std::uint32_t line = 0;
    double x = 0;
    double y = 0;
    double advance = 0;
    double angle = 0;  ///< Of the baseline here, in degrees clockwise.
  };
  /// As it is before the label is bent.
  struct Line {
    double left = 0;
    double baseline = 0;
    double width = 0;
  };

  std::vector<Glyph> glyphs;  ///< Line by line, from left to right.
  std::vector<Line> lines;
  std::vector<std::string> fonts;  ///< Full names.
  std::vector<char32_t> missing;   ///< The characters that no font has.
  /// Round the lines' advances, from the first one's ascender to the last one's descender.
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
};

}  // namespace isoglyph
