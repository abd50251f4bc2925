#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isoglyph/animation.hpp"
#include "isoglyph/bend.hpp"
#include "isoglyph/style.hpp"

namespace isoglyph {

/// A picture, or an empty box, that stands in a line of text.
struct Icon {
  /// An SVG file, which is painted as the letters are; a PNG or a JPEG, which keeps its colours; or
  /// nothing, to leave the box empty. It may be a Host's resource.
  std::filesystem::path file{};
  /// In em. If only one is given, the file's proportions give the other. If neither is given, the
  /// icon is 1 em high. If both are given, the picture is fitted into that box.
  double width = 0;
  double height = 0;
  std::string name{};  ///< For you to recognise the icon by, in a TextGeometry.
};

/// The rectangle that a label's text is set in, in pixels.
struct TextBox {
  /// What happens to text that does not fit in the box.
  enum class Overflow : std::uint8_t { visible, clip, ellipsis, shrink };
  enum class VerticalAlign : std::uint8_t { top, middle, bottom };

  double width = 0;  ///< A side of 0 is as long as the text needs.
  double height = 0;
  Overflow overflow = Overflow::visible;
  VerticalAlign vertical_align = VerticalAlign::top;
  int max_lines = 0;  ///< 0 is no limit.
  /// The smallest size that `shrink` may use, in pixels per em. Text that does not fit at that size
  /// ends in an ellipsis. 0 means a quarter of the style's size.
  double min_size = 0;
  /// If false, only the text's own line ends break it, and an ellipsis cuts each line that is too
  /// wide.
  bool wraps = true;
};

struct TabStop {
  /// Which part of the text after the tab is aligned with the stop. `decimal` aligns the first ".".
  enum class Align : std::uint8_t { start, center, end, decimal };

  double at = 0;  ///< In pixels from the start of the line.
  Align align = Align::start;
};

/// A text, its style and its position. Lengths are in pixels, with y down. docs/scenes.md and
/// docs/rich-text.md describe the members.
struct Label {
  /// `start` and `end` follow each paragraph's direction. `justify` is `start`, but widens each
  /// wrapped line to the full width.
  enum class Align : std::uint8_t { left, center, right, start, end, justify };
  enum class WritingMode : std::uint8_t { horizontal, vertical };

  /// A part of the text that differs from the label's style. `begin` and `end` count bytes. List
  /// spans in the order of the text, and do not let them overlap. A member that is left empty
  /// changes nothing. Lengths are in the span's own em, unless a comment says otherwise.
  struct Span {
    enum class Baseline : std::uint8_t { normal, superscript, subscript };

    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<std::string> font{};  ///< These fonts are tried before the style's fonts.
    std::optional<Color> fill{};

    std::optional<double> size{};    ///< Pixels per em.
    double scale = 1;                ///< Multiplies the size.
    std::optional<double> weight{};  ///< 400 is regular, and 700 is bold.
    std::optional<bool> italic{};
    std::optional<double> oblique{};
    std::optional<double> thickness{};
    std::optional<double> spacing{};
    std::vector<std::string> features{};  ///< They are added to the style's features.
    std::string language{};
    Baseline baseline = Baseline::normal;

    std::optional<Style::Fill> paint{};  ///< A gradient or a texture, if there is no `fill`.
    std::optional<std::vector<Style::Outline>> outlines{};
    std::optional<Style::Glow> glow{};
    std::optional<Style::Shadow> shadow{};
    double opacity = 1;
    std::optional<bool> underline{};
    std::optional<bool> strikethrough{};
    std::optional<Color> highlight{};  ///< The colour of a band behind the letters.
    std::vector<LetterAnimation> animations{};

    std::string link{};            ///< Any text. A TextGeometry tells where each link is.
    std::string ruby{};            ///< Small text over the span, such as its pronunciation.
    std::optional<Icon> icon{};    ///< Drawn in place of the span's text, which must not be empty.
    std::optional<Align> align{};  ///< For the paragraphs that start in the span.
  };
  /// The styles, fonts and icons that markup may name. Each span's `begin` and `end` are ignored.
  using Tags = std::map<std::string, Span, std::less<>>;

  std::string text{};  ///< UTF-8.
  Style style{};
  /// The position: the first baseline's left end, centre or right end, as `align` says. For a label
  /// with a `box`, the box's top left corner.
  double x = 0;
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

  /// Whether `text` is BBCode. The label then has no `spans` of its own, and every byte offset that
  /// the library gives or takes is in the text without its tags.
  bool markup = false;
  /// Labels may share one set of tags. To change the tags, make a new set.
  std::shared_ptr<const Tags> tags{};
  std::optional<TextBox> box{};  ///< Takes the place of `wrap_width`.
  std::vector<TabStop> tabs{};   ///< In ascending order.
  bool balance = false;          ///< Make a paragraph's wrapped lines about equally long.
  WritingMode writing_mode = WritingMode::horizontal;
  std::optional<double> reveal{};  ///< Show only this many clusters, in reading order.
  /// A thin line from the text to the thing that the label names, painted as the letters are. Its
  /// points are in the same pixels as `x` and `y`.
  std::vector<Curve::Point> leader{};
  /// The map feature that the label names, as "layer/name@x,y". Placement sets it, and exports
  /// group the labels by its layer.
  std::string feature{};
};

/// Escapes a text's brackets, so that in markup it shows as it is. Use it on what players type.
ISOGLYPH_CXX_API std::string escape_markup(std::string_view text);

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
    double angle = 0;  ///< How far the glyph is turned, in degrees clockwise.
    double size = 1;   ///< The glyph's size, relative to the label's size.
  };
  /// A line, measured before the label is bent, and before vertical text is turned into columns.
  struct Line {
    double left = 0;
    double baseline = 0;
    double width = 0;
    /// The ascender and the descender of the line's tallest span, from the baseline.
    double ascender = 0;
    double descender = 0;
    std::uint32_t begin = 0;  ///< The bytes of the text that the line shows.
    std::uint32_t end = 0;
    double trailing_space = 0;  ///< The width of the spaces after `end` that wrapping has dropped.
    bool is_rtl = false;        ///< The line's paragraph runs from right to left.
  };

  std::vector<Glyph> glyphs;  ///< Line by line, from left to right. Each line's ruby comes last.
  std::vector<Line> lines;
  std::vector<std::string> fonts;  ///< The fonts' full names. An icon counts as a font.
  std::vector<char32_t> missing;   ///< The characters that no font has.
  /// The box around all the lines: as wide as their advances, and from the first line's ascender
  /// down to the last line's descender.
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
  double scale = 1;        ///< The factor by which the text was shrunk to fit its box.
  bool overflows = false;  ///< Some text is left out, or lies outside the label's box.
};

}  // namespace isoglyph
