#pragma once

#include <vector>

#include "text/line_setter.hpp"

namespace isoglyph {

/// Lines that have been set, but not yet aligned.
struct SetLines {
  struct Line {
    ShapedParagraph* paragraph = nullptr;
    UnitRange shown;
    std::size_t next = 0;  ///< The unit after the spaces that a break has dropped.
    std::size_t first_glyph = 0;
    std::size_t glyph_count = 0;
    double width = 0;
    LineExtent extent{};
    bool has_ellipsis = false;
  };

  std::vector<Line> list;
  std::vector<ShapedGlyph> glyphs;
  bool cuts_a_word = false;

  [[nodiscard]] std::span<ShapedGlyph> glyphs_of(const Line& line) {
    return std::span(glyphs).subspan(line.first_glyph, line.glyph_count);
  }
  /// Keeps only that many lines.
  void truncate(std::size_t count) {
    if (count >= list.size()) return;
    glyphs.resize(list[count].first_glyph);
    list.resize(count);
  }
};

/// A line may exceed its limit by this much, to allow for rounding.
inline constexpr double kRoundingEm = 1e-9;

/// Breaks paragraphs into lines. Widths are in em.
struct Wrapper {
  const Label* label = nullptr;
  const std::vector<Format>* formats = nullptr;
  LineSetter* setter = nullptr;
  FontLibrary* fonts = nullptr;
  Breaks* breaks = nullptr;
  SetLines* lines = nullptr;

  /// Adds the paragraph's lines, each as full as it can be. A `width` of 0 is no limit.
  void wrap(ShapedParagraph& paragraph, double width) const;
  /// Adds as many lines as `wrap` does, but at the smallest width that needs no extra line.
  void wrap_balanced(ShapedParagraph& paragraph, double width) const;
  /// Sets the last line again, with as much of its paragraph as leaves room for an ellipsis.
  /// `ellipsis_for` gives the ellipsis's glyphs in a format.
  void end_with_ellipsis(
      double width,
      const std::function<std::span<const ShapedGlyph>(std::uint32_t format)>& ellipsis_for) const;
};

/// Widens a line to `width` at its spaces, and between Chinese and Japanese characters.
void justify(SetLines::Line& line, std::span<ShapedGlyph> glyphs, double width);

}  // namespace isoglyph
