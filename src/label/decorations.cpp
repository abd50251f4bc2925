#include "label/decorations.hpp"

#include <algorithm>
#include <cmath>

#include <hb-ot.h>

namespace isoglyph {
namespace {

enum class Decoration : std::uint8_t { underline, strikethrough, highlight };

/// Longer pieces would each need a large field that nothing else shares.
constexpr double kLongestPieceEm = 4;
/// Highlights of one colour overlap by this much, along a line and between lines, so that no
/// hairline shows between them.
constexpr double kHighlightOverlapEm = 0.04;

/// Enough to hide the rounding of two fields, and too little to show as a mix of colours.
constexpr double kAbuttingOverlapEm = 0.002;

/// The middle and the thickness of a stroke, in em.
struct Stroke {
  double middle = 0;
  double thickness = 0;
};

Stroke stroke_of(Decoration kind, const Typeface& first, const Label& label) {
  constexpr Stroke kUsualUnderline{-0.125, 0.05};
  constexpr Stroke kUsualStrike{0.28, 0.05};
  const bool is_underline = kind == Decoration::underline;
  if (is_vertical(label)) {
    // Japanese and Korean have the line to the right of the column, and Chinese to the left.
    constexpr double kBesideColumnEm = 0.56;
    const std::string& language = label.style.language;
    const double side = language.starts_with("ja") || language.starts_with("ko") ? 1 : -1;
    return {is_underline ? side * kBesideColumnEm : 0, kUsualUnderline.thickness};
  }
  hb_position_t top = 0;
  hb_position_t size = 0;
  if (first.font) {
    hb_font_t* font = first.font->harfbuzz();
    hb_ot_metrics_get_position(
        font,
        is_underline ? HB_OT_METRICS_TAG_UNDERLINE_OFFSET : HB_OT_METRICS_TAG_STRIKEOUT_OFFSET,
        &top);
    hb_ot_metrics_get_position(
        font, is_underline ? HB_OT_METRICS_TAG_UNDERLINE_SIZE : HB_OT_METRICS_TAG_STRIKEOUT_SIZE,
        &size);
  }
  if (size <= 0 || top == 0) return is_underline ? kUsualUnderline : kUsualStrike;
  // Some fonts ask for a hairline, which would fade away in small text.
  const double thickness = std::clamp(size * first.ems_per_unit, 0.04, 0.2);
  return {(top * first.ems_per_unit) - (thickness / 2), thickness};
}

/// A cluster of a line, with its pen and its span.
struct LineCluster {
  std::uint32_t glyph = 0;
  double left = 0;
  double right = 0;
  const Label::Span* span = nullptr;
};

bool has(Decoration kind, const Label::Span* span) {
  if (span == nullptr) return false;
  if (kind == Decoration::highlight) return span->highlight.has_value();
  return (kind == Decoration::underline ? span->underline : span->strikethrough).value_or(false);
}

struct Decorator {
  const ShapedText* text;
  const Label* label;
  std::span<const Label::Span> spans;
  bool splits_clusters;
  Parts* parts;

  /// The bottom and the top of a decoration. `em` is the size of the largest span that it runs
  /// under.
  [[nodiscard]] std::pair<double, double> heights_of(Decoration kind, const LineCluster& at,
                                                     double em) const {
    const Typeface& first = *text->typefaces.front();
    const double baseline = text->layout.lines[text->layout.glyphs[at.glyph].line].baseline;
    if (kind != Decoration::underline) em = em_of(*at.span, label->style) * text->layout.scale;
    if (kind == Decoration::highlight) {
      const double ascender = is_vertical(*label) ? 0.6 : first.ascender;
      const double descender = is_vertical(*label) ? -0.6 : first.descender;
      return {baseline + ((descender - kHighlightOverlapEm) * em),
              baseline + ((ascender + kHighlightOverlapEm) * em)};
    }
    const auto [middle, thickness] = stroke_of(kind, first, *label);
    double rise = 0;
    if (kind == Decoration::strikethrough) {
      rise = rise_of(at.span->baseline) * em;
      em *= scale_of(at.span->baseline);
    }
    return {baseline + rise + ((middle - (thickness / 2)) * em),
            baseline + rise + ((middle + (thickness / 2)) * em)};
  }

  void add_pieces(Decoration kind, const LineCluster& at, const Bounds<Em>& box,
                  double overlap) const {
    const int count = static_cast<int>(std::ceil(box.width() / (2 * kLongestPieceEm)));
    for (int i = 0; i < count; ++i) {
      Part part{.first = at.glyph, .count = 0, .ink = box};
      part.kind = kind == Decoration::highlight ? Part::Kind::highlight : Part::Kind::stroke;
      part.span = static_cast<std::uint32_t>(at.span - spans.data()) + 1;
      part.slant = 0;
      if (i > 0) part.ink.left = box.left + (box.width() * i / count) - overlap;
      if (i + 1 < count) part.ink.right = box.left + (box.width() * (i + 1) / count) + overlap;
      parts->list.push_back(part);
    }
  }

  /// `run` holds neighbouring clusters that all have the decoration.
  void add_run(Decoration kind, std::span<const LineCluster> run) const {
    double em = 0;
    for (const LineCluster& one : run)
      em = std::max(em, em_of(*one.span, label->style) * text->layout.scale);
    for (std::size_t first = 0, end = 0; first < run.size(); first = end) {
      const LineCluster& start = run[first];
      for (++end; end < run.size() && !splits_clusters && run[end].span == start.span &&
                  run[end].left - start.left < kLongestPieceEm;)
        ++end;
      const auto [bottom, top] = heights_of(kind, start, em);
      const double overlap =
          kind == Decoration::highlight ? kHighlightOverlapEm * em : (top - bottom) / 2;
      // Where strokes may differ in colour they only abut, so that the colours meet in a line.
      const auto overlap_at = [&](std::size_t edge) {
        if (edge == 0 || edge == run.size()) return 0.0;
        const bool abuts = kind != Decoration::highlight &&
                           (splits_clusters || run[edge - 1].span != run[edge].span);
        parts->abut = parts->abut || abuts;
        return abuts ? kAbuttingOverlapEm : overlap;
      };
      add_pieces(
          kind, start,
          {start.left - overlap_at(first), bottom, run[end - 1].right + overlap_at(end), top},
          overlap);
    }
  }

  void add_line(std::span<const LineCluster> line) const {
    using enum Decoration;
    for (const Decoration kind : {underline, strikethrough, highlight}) {
      const auto is_decorated = [&](const LineCluster& one) { return has(kind, one.span); };
      for (auto end = line.begin(); end != line.end();) {
        const auto first = std::find_if(end, line.end(), is_decorated);
        end = std::find_if_not(first, line.end(), is_decorated);
        add_run(kind, {first, end});
      }
    }
  }
};

}  // namespace

void add_decorations(const ShapedText& text, const Label& label, std::span<const Label::Span> spans,
                     bool splits_clusters, Parts& parts) {
  const auto is_decorated = [](const Label::Span& span) {
    return span.underline == true || span.strikethrough == true || span.highlight;
  };
  if (std::ranges::none_of(spans, is_decorated)) return;
  const Decorator decorator{&text, &label, spans, splits_clusters, &parts};
  const std::vector<Layout::Glyph>& glyphs = text.layout.glyphs;
  std::vector<LineCluster> line;
  for (std::uint32_t i = 0; i < glyphs.size(); ++i) {
    const Layout::Glyph& glyph = glyphs[i];
    if (text.sources[i].traits.role != GlyphTraits::Role::ruby) {
      const double pen = line.empty() ? text.layout.lines[glyph.line].left : line.back().right;
      if (line.empty() || glyphs[line.back().glyph].cluster != glyph.cluster)
        line.push_back({i, pen, pen, span_at(spans, glyph.cluster)});
      line.back().right += glyph.advance;
    }
    if (i + 1 < glyphs.size() && glyphs[i + 1].line == glyph.line) continue;
    decorator.add_line(line);
    line.clear();
  }
}

}  // namespace isoglyph
