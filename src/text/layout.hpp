#pragma once

#include <memory>
#include <vector>

#include "text/shaping.hpp"

namespace isoglyph {

inline constexpr std::size_t kMaxLabelBytes = std::size_t{1} << 22U;

/// A layout, with what drawing needs to know of each of its glyphs.
struct ShapedText {
  struct Source {
    const Typeface* typeface = nullptr;
    std::uint32_t glyph = 0;  ///< As in ShapedGlyph.
    bool is_joined = false;   ///< The glyph's script joins its letters, as Arabic does.
  };
  Layout layout;
  std::vector<Source> sources;
  Typefaces typefaces;  ///< Those of `layout.fonts`.
  /// The byte at which each grapheme cluster of the text starts. Spaces and line ends count.
  std::vector<std::uint32_t> cluster_starts;
};

/// Sets labels into lines. For one thread at a time.
class LayoutEngine {
 public:
  LayoutEngine(OnWarning on_warning, Host host) : fonts_(std::move(on_warning), std::move(host)) {}

  ShapedText lay_out(const Label& label);
  /// The same, in the memory that `set` already has. After a failure, `set` is not valid.
  void lay_out(const Label& label, ShapedText& set);
  FontLibrary& fonts() { return fonts_; }

 private:
  void add_paragraph(const Label& label, double line_height, ShapedText& set);
  void warn_of_missing(const ShapedText& set);

  FontLibrary fonts_;
  Breaks breaks_;
  LineShaper shaper_;
  std::vector<std::string_view> texts_;
  Paragraph paragraph_;
  std::vector<ShapedGlyph> line_;
};

/// Fails unless it is UTF-8, and within the limit.
void check_text(std::string_view text);

/// The text between line ends: LF, CR, both, and Unicode's own. There is always at least one.
std::vector<std::string_view> split_paragraphs(std::string_view text);

/// Adds to `key` all of the label that its layout depends on.
void append_layout_key(const Label& label, std::string& key);

}  // namespace isoglyph
