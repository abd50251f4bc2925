#pragma once

#include "base/hidden.hpp"
#include "isoglyph/text_geometry.hpp"
#include "label/label_geometry.hpp"

namespace isoglyph {

/// Lengths are in em, in the straight layout.
class ISOGLYPH_HIDDEN TextGeometry::State {
 public:
  /// The room that one grapheme cluster takes on its line.
  struct Cell {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    double left = 0;
    double right = 0;
    bool is_rtl = false;
  };
  /// A place on a line where a caret can stand: edge 0 is the left of the first cell.
  struct Stop {
    std::size_t line = 0;
    std::size_t edge = 0;
  };
  struct Line {
    Layout::Line measures;
    std::size_t first_cell = 0;
    std::size_t cell_count = 0;
    std::uint32_t end = 0;    ///< After the spaces that wrapping has dropped.
    bool is_wrapped = false;  ///< The next line continues at `end`.
  };

  std::string text;
  std::vector<std::uint32_t> cluster_starts;  ///< The last item is the text's size.
  std::vector<std::uint32_t> word_starts;
  std::vector<std::uint32_t> word_ends;
  std::vector<Line> lines;
  std::vector<Cell> cells;  ///< Line by line, from left to right.
  /// The place in `cells` of each cluster that has a cell.
  std::vector<std::optional<std::uint32_t>> cell_of_cluster;
  std::vector<Link> links;
  std::vector<IconBox> icons;

  double pixels_per_em = 1;
  Affine frame;  ///< From the label's em, with y down, to pixels.
  std::optional<Bounds<Em>> clip;
  Affine to_pixels;  ///< To pixels: from the layout or, if there are `bends`, from their results.
  std::vector<Bend> bends;  ///< One for each line of a label that is bent.

  [[nodiscard]] std::span<const Cell> cells_of(std::size_t line) const {
    return std::span(cells).subspan(lines[line].first_cell, lines[line].cell_count);
  }
  [[nodiscard]] Point point_at(std::size_t line, Vec2 at) const {
    const Vec2 pixel = to_pixels(bends.empty() ? at : bends[line](at));
    return {pixel.x, pixel.y};
  }
  [[nodiscard]] Quad quad_of(std::size_t line, const Bounds<Em>& b) const {
    return {point_at(line, {b.left, b.top}), point_at(line, {b.right, b.top}),
            point_at(line, {b.right, b.bottom}), point_at(line, {b.left, b.bottom})};
  }
  /// As high as the line.
  [[nodiscard]] Quad quad_of(std::size_t line, double left, double right) const {
    const Layout::Line& own = lines[line].measures;
    return quad_of(line, {left, own.baseline + own.descender, right, own.baseline + own.ascender});
  }
};

/// `geometry` must have been built from `label`, including the step `bend`.
TextGeometry make_text_geometry(const Label& label, LabelGeometry& geometry,
                                GeometryBuilder& builder);

}  // namespace isoglyph
