#pragma once

#include <span>
#include <vector>

#include "text/paragraph.hpp"

namespace isoglyph {

/// In the label's em, along the line and with y up. A column is a line that is turned afterwards.
struct ShapedGlyph {
  const Typeface* typeface = nullptr;
  /// The glyph's index. For a baked atlas, an index into StoredFont::glyphs.
  std::uint32_t glyph = 0;
  std::uint32_t unit = 0;  ///< Where its cluster starts in the paragraph.
  std::uint32_t byte = 0;  ///< `byte`, `format` and `traits` are copied from that unit.
  std::uint32_t format = 0;
  GlyphTraits traits{};
  /// The glyph depends on the text before its cluster, so a line that starts there is shaped again.
  bool is_unsafe_to_break = false;
  double advance = 0;
  Vec2 offset{};
};

/// The glyph for a character that a baked atlas lacks, if the atlas has no missing-glyph box.
inline constexpr std::uint32_t kNoGlyph = 0xFFFFFFFF;
inline constexpr Bounds<Em> kNoGlyphInk{0.07, 0, 0.43, 0.7};

/// Some of a paragraph's units.
struct UnitRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Turns text into glyphs. It keeps its working memory.
class Shaper {
 public:
  /// The formats apply to all later calls, and must outlive those calls.
  void set_formats(const std::vector<Format>& formats, bool is_vertical) {
    formats_ = &formats;
    is_vertical_ = is_vertical;
  }

  /// Adds the glyphs of `range` to `out`, in the order of the text. Letters join to their
  /// neighbours in `line`, which holds `range`.
  void shape(const Paragraph& paragraph, UnitRange line, UnitRange range,
             std::vector<ShapedGlyph>& out);
  /// Adds those glyphs of a baked string that are in `line`, from left to right.
  void shape_baked_string(const Paragraph& paragraph, UnitRange line,
                          std::vector<ShapedGlyph>& out) const;

 private:
  [[nodiscard]] bool share_a_run(const Paragraph::Unit& a, const Paragraph::Unit& b) const;
  void list_features(const Paragraph::Unit& first);
  bool shape_plain_run(const Paragraph& paragraph, UnitRange run, std::vector<ShapedGlyph>& out);
  void shape_with_harfbuzz(const Paragraph& paragraph, UnitRange line, UnitRange run,
                           std::vector<ShapedGlyph>& out);
  void part_ligatures(const Paragraph& paragraph, UnitRange line, UnitRange run, std::size_t first,
                      std::vector<ShapedGlyph>& out);
  void shape_with_atlas(const Paragraph& paragraph, UnitRange run,
                        std::vector<ShapedGlyph>& out) const;
  void apply_format(const Format& format, std::span<ShapedGlyph> glyphs) const;

  const std::vector<Format>* formats_ = nullptr;
  bool is_vertical_ = false;
  hb::unique_ptr<hb_buffer_t> buffer_{hb_buffer_create()};
  std::vector<hb_feature_t> features_;
  std::vector<PlainShaper::Glyph> plain_glyphs_;
};

}  // namespace isoglyph
