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

/// Shapes a label's lines, with its features, language and spacing.
class LineShaper {
 public:
  /// `buffer` is only working memory.
  LineShaper(const Style& style, hb_buffer_t* buffer);

  /// The glyphs of the units from `begin` to `end`, from left to right, as a line by themselves.
  std::vector<ShapedGlyph> shape(const Paragraph& paragraph, std::size_t begin, std::size_t end);

 private:
  struct Run {
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  void shape_with_font(const Paragraph& paragraph, Run line, Run run,
                       std::vector<ShapedGlyph>& out);
  void shape_with_atlas(const Paragraph& paragraph, Run run, std::vector<ShapedGlyph>& out) const;
  void add_spacing(const Paragraph& paragraph, std::vector<ShapedGlyph>& glyphs) const;

  hb_buffer_t* buffer_;
  std::vector<hb_feature_t> features_;
  hb_language_t language_;
  double spacing_;
};

}  // namespace isoglyph
