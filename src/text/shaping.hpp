#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "text/paragraph.hpp"

namespace isoglyph {

/// In em, with y up.
struct ShapedGlyph {
  const Typeface* typeface = nullptr;
  std::uint32_t glyph = 0;  ///< Its index; in a baked atlas, its place in the font's list.
  std::size_t unit = 0;     ///< Where its cluster starts in the paragraph.
  double advance = 0;
  Vec2 offset;
};

/// Stands for a character that a baked atlas lacks, if it has no box of its own for that.
inline constexpr std::uint32_t kNoGlyph = 0xFFFFFFFF;
inline constexpr Bounds<Em> kNoGlyphInk{0.07, 0, 0.43, 0.7};

/// Fails unless each is as in "smcp", "-liga" or "salt=2".
std::vector<hb_feature_t> parse_features(std::span<const std::string> features);

/// Shapes lines, with a style's features, language and spacing. It keeps its working memory.
class LineShaper {
 public:
  /// Applies to the lines that are shaped after it.
  void set_style(const Style& style);

  /// Replaces `glyphs` with those of the units from `begin` to `end`, from left to right, as a line
  /// by themselves.
  void shape(const Paragraph& paragraph, std::size_t begin, std::size_t end,
             std::vector<ShapedGlyph>& glyphs);

 private:
  struct Run {
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  void shape_baked_string(const Paragraph& paragraph, Run line,
                          std::vector<ShapedGlyph>& out) const;
  void list_features(const Paragraph& paragraph, Run line, Run run);
  bool shape_plain_run(const Paragraph& paragraph, Run run, std::vector<ShapedGlyph>& out);
  void shape_with_font(const Paragraph& paragraph, Run line, Run run,
                       std::vector<ShapedGlyph>& out);
  void shape_with_atlas(const Paragraph& paragraph, Run run, std::vector<ShapedGlyph>& out) const;
  void add_spacing(const Paragraph& paragraph, std::vector<ShapedGlyph>& glyphs) const;

  hb::unique_ptr<hb_buffer_t> buffer_{hb_buffer_create()};
  std::vector<hb_feature_t> features_, run_features_;
  hb_language_t language_ = HB_LANGUAGE_INVALID;
  double spacing_ = 0;
  bool has_span_features_ = false;
  std::vector<PlainShaper::Glyph> plain_glyphs_;
  std::vector<Run> runs_;
  std::vector<std::uint8_t> levels_;
};

}  // namespace isoglyph
