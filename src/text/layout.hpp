#pragma once

#include <memory>
#include <vector>

#include "geometry/affine.hpp"
#include "text/wrapping.hpp"

namespace isoglyph {

inline constexpr std::size_t kMaxLabelBytes = std::size_t{1} << 22U;

/// A label's text after shaping, which does not depend on the width of its lines.
struct ShapedParagraphs {
  std::string key;  ///< Everything that the shaping depends on. Empty if it must not be reused.
  std::uint64_t font_epoch = 0;
  std::vector<Format> formats;
  /// Items from `count` on are unused, and only keep their memory.
  std::vector<ShapedParagraph> list;
  std::size_t count = 0;
  std::vector<ShapedGlyph> ruby;
  std::vector<std::uint32_t> cluster_starts;
  std::vector<char32_t> missing;
};

/// A layout, with what drawing needs to know of each of its glyphs.
struct ShapedText {
  struct Source {
    const Typeface* typeface = nullptr;
    std::uint32_t glyph = 0;  ///< As in ShapedGlyph.
    GlyphTraits traits{};
  };
  /// Always in straight, horizontal lines, even if the label is bent or vertical.
  Layout layout;
  std::vector<Source> sources;
  Typefaces typefaces;  ///< One for each of `layout.fonts`.
  /// The byte at which each grapheme cluster of the text starts. Spaces and line ends count.
  std::vector<std::uint32_t> cluster_starts;
  /// For a label that wraps: where each line ends, with the spaces that a break has dropped.
  std::vector<std::uint32_t> line_ends;
  /// The layout's origin, from the corner at which the label's box starts. It is 0 for a straight,
  /// horizontal layout, which has already been moved there.
  Vec2 origin;
  /// Kept for a label that wraps, so that laying it out again at another width shapes nothing.
  std::shared_ptr<ShapedParagraphs> paragraphs;
};

/// Sets labels into lines. For one thread at a time. It does not parse markup.
class LayoutEngine {
 public:
  LayoutEngine(OnWarning on_warning, Host host) : fonts_(std::move(on_warning), std::move(host)) {}

  ShapedText lay_out(const Label& label);
  /// As above, but reuses the memory of `set`. After a failure, `set` is not valid.
  void lay_out(const Label& label, ShapedText& set);
  FontLibrary& fonts() { return fonts_; }
  Breaks& breaks() { return breaks_; }

 private:
  ShapedParagraphs& paragraphs_of(const Label& label, ShapedText& set);
  void shape(const Label& label, ShapedParagraphs& shaped);
  void shape_ruby(const Label& label, ShapedParagraphs& shaped);
  std::span<const ShapedGlyph> shape_added(const Label& label, ShapedParagraphs& shaped,
                                           std::string_view text, const Format& format,
                                           GlyphTraits::Role role);
  void break_lines(const Label& label, ShapedParagraphs& shaped, double width);
  double shrink_to_fit(const Label& label, ShapedParagraphs& shaped, Vec2 room);
  bool leave_out_lines(const Label& label, ShapedParagraphs& shaped, Vec2 room);
  Wrapper wrapper_for(const Label& label, const ShapedParagraphs& shaped);
  void warn_of_missing(const ShapedText& set);

  FontLibrary fonts_;
  Breaks breaks_;
  LineSetter setter_;
  std::vector<std::string_view> texts_;
  ShapedParagraphs unwrapped_;  ///< The shaped text of the last label that did not wrap.
  ShapedParagraph added_;
  std::vector<ShapedGlyph> added_glyphs_;
  SetLines lines_;
  std::string key_;
};

/// Fails unless the text is valid UTF-8 of at most `kMaxLabelBytes`.
void check_text(std::string_view text);

/// Splits at LF, CR, CR LF and Unicode's other line ends. There is always at least one paragraph.
std::vector<std::string_view> split_paragraphs(std::string_view text);

inline bool is_vertical(const Label& label) {
  return label.writing_mode == Label::WritingMode::vertical;
}
inline bool is_straight(const Label& label) {
  return label.curvature == 0 && !label.path && !label.warp;
}

/// The room for the text, in em: along its lines, and across them. 0 is no limit.
inline Vec2 room_of(const Label& label) {
  if (!label.box) return {label.wrap_width / label.style.size, 0};
  const Vec2 size{label.box->width / label.style.size, label.box->height / label.style.size};
  return is_vertical(label) ? Vec2{size.y, size.x} : size;
}

/// Whether the label's lines depend on a width or on a box.
inline bool wraps(const Label& label) { return label.wrap_width != 0 || label.box; }

/// The share of a line's width that lies to the left of the point that it is aligned to.
double share_of(Label::Align align, bool is_rtl);

}  // namespace isoglyph
