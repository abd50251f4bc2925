#pragma once

#include <unordered_map>
#include <vector>

#include "text/shaping.hpp"

namespace isoglyph {

/// A paragraph that has been shaped once, from which lines of any length are set.
struct ShapedParagraph {
  Paragraph text;
  std::vector<ShapedGlyph> glyphs;  ///< In the order of the text. Empty for a baked string.

  // The members below are filled in when the paragraph is first wrapped. The first three have an
  // item for each unit, and one for the end.
  std::vector<double> pen;  ///< The advance before the unit, if all is on one line.
  std::vector<std::uint32_t> first_glyph;
  std::vector<std::uint8_t> is_safe_to_break;
  std::vector<std::size_t> word_ends;  ///< Where a line may break.
  /// The units at which a word that is too long may be cut.
  std::vector<std::size_t> cluster_ends;
  bool adds_space = false;  ///< A line's width may differ from the sum of its shaped advances.

  /// A cache of the ranges beside a break that were shaped again. Each value is the start and the
  /// count of the range's glyphs in `edge_glyphs`.
  std::unordered_map<std::uint64_t, std::pair<std::size_t, std::size_t>> edges;
  std::vector<ShapedGlyph> edge_glyphs;

  [[nodiscard]] bool is_indexed() const { return !pen.empty(); }
  [[nodiscard]] std::size_t size() const { return text.units.size(); }
};

double width_of(std::span<const ShapedGlyph> glyphs);

/// Sets parts of a shaped paragraph as lines. It keeps its working memory.
class LineSetter {
 public:
  /// The label and the formats apply to all later calls, and must outlive those calls.
  void start(const Label& label, const std::vector<Format>& formats);

  /// Fills in `paragraph.glyphs` from `paragraph.text`.
  void shape(ShapedParagraph& paragraph);

  /// Adds the glyphs of `range` to `out` as one line, from left to right, and returns their width.
  /// Unless `range` is the whole paragraph, the paragraph must have been indexed.
  double set(ShapedParagraph& paragraph, UnitRange range, std::vector<ShapedGlyph>& out);
  /// As `set`, but the soft hyphen at the end of `range` is drawn.
  double set_hyphenated(ShapedParagraph& paragraph, UnitRange range, std::vector<ShapedGlyph>& out);

 private:
  double set_line(ShapedParagraph& paragraph, UnitRange range, bool is_hyphenated,
                  std::vector<ShapedGlyph>& out);
  void add_glyphs(ShapedParagraph& paragraph, UnitRange line, bool is_hyphenated,
                  std::vector<ShapedGlyph>& out);
  void add_edge(ShapedParagraph& paragraph, UnitRange line, UnitRange edge, bool is_hyphenated,
                std::vector<ShapedGlyph>& out);
  void reorder(std::span<ShapedGlyph> line);
  void add_spacing(const Paragraph& paragraph, std::span<ShapedGlyph> line) const;
  void pad_under_ruby(std::span<ShapedGlyph> line) const;
  void set_tabs(const Paragraph& paragraph, std::span<ShapedGlyph> line) const;

  const Label* label_ = nullptr;
  const std::vector<Format>* formats_ = nullptr;
  bool has_spacing_ = false;
  bool has_ruby_ = false;
  Shaper shaper_;
  std::vector<ShapedGlyph> logical_;
  std::vector<std::size_t> run_starts_;
  std::vector<std::uint8_t> levels_;
};

}  // namespace isoglyph
