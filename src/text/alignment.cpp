#include "text/alignment.hpp"

#include <algorithm>

namespace isoglyph {
namespace {

Label::Align align_of(const Label& label, const ShapedParagraphs& shaped, const Paragraph& text) {
  const std::uint32_t format = text.units.empty() ? 0 : text.units.front().format;
  return shaped.formats[format].align.value_or(label.align);
}

/// Writes glyphs into a layout.
class GlyphWriter {
 public:
  GlyphWriter(const ShapedParagraphs& shaped, double scale, ShapedText& set)
      : shaped_(&shaped), scale_(scale), set_(&set) {}

  /// Drops any glyphs that are left over from the previous layout.
  void finish() { resize(count_); }

  /// Writes the glyphs of the layout's last line, and then their ruby.
  void write_line(std::span<const ShapedGlyph> glyphs) {
    const Layout::Line& line = set_->layout.lines.back();
    write(glyphs, line.left, 0);
    if (shaped_->ruby.empty()) return;
    double pen = line.left;
    for (auto end = glyphs.begin(); end != glyphs.end();) {
      const auto first = end;
      end = std::find_if(first, glyphs.end(),
                         [&](const ShapedGlyph& one) { return one.format != first->format; });
      const double width = width_of(std::span(first, end)) * scale_;
      write_ruby(shaped_->formats[first->format], pen, width);
      pen += width;
    }
  }

 private:
  /// `gap` goes after each cluster.
  void write(std::span<const ShapedGlyph> glyphs, double pen, double gap) {
    Layout& layout = set_->layout;
    const auto line = static_cast<std::uint32_t>(layout.lines.size() - 1);
    const double baseline = layout.lines.back().baseline;
    const std::size_t first = std::exchange(count_, count_ + glyphs.size());
    if (count_ > layout.glyphs.size()) resize(count_);
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
      const ShapedGlyph& glyph = glyphs[i];
      if (glyph.typeface != typeface_) take_typeface(glyph.typeface);
      if (gap != 0 && i > 0 && glyph.unit != glyphs[i - 1].unit) pen += gap;
      std::uint32_t index = glyph.glyph;
      if (typeface_->stored != nullptr)
        index = index == kNoGlyph ? 0 : typeface_->stored->glyphs[index].index;
      Layout::Glyph& placed = layout.glyphs[first + i];
      placed.index = index;
      placed.font = font_;
      placed.cluster = glyph.byte;
      placed.line = line;
      placed.x = pen + (glyph.offset.x * scale_);
      placed.y = baseline + (glyph.offset.y * scale_);
      placed.advance = glyph.advance * scale_;
      placed.angle = 0;
      placed.size = shaped_->formats[glyph.format].scale * scale_;
      ShapedText::Source& source = set_->sources[first + i];
      source.typeface = typeface_;
      source.glyph = glyph.glyph;
      source.traits = glyph.traits;
      pen += glyph.advance * scale_;
    }
  }

  /// Kana and bopomofo are spread over their base. Words of other scripts are centred on it.
  void write_ruby(const Format& base, double left, double width) {
    const auto ruby =
        std::span(shaped_->ruby).subspan(base.first_ruby_glyph, base.ruby_glyph_count);
    if (ruby.empty()) return;
    const double spare = width - (width_of(ruby) * scale_);
    int clusters = 1;
    for (std::size_t i = 1; i < ruby.size(); ++i)
      clusters += ruby[i].unit != ruby[i - 1].unit ? 1 : 0;
    const double gap = base.spreads_ruby ? spare / clusters : 0;
    write(ruby, left + ((spare - (gap * (clusters - 1))) / 2), gap);
  }

  void resize(std::size_t count) {
    set_->layout.glyphs.resize(count);
    set_->sources.resize(count);
  }

  void take_typeface(const Typeface* typeface) {
    Typefaces& used = set_->typefaces;
    typeface_ = typeface;
    font_ = static_cast<std::uint32_t>(std::ranges::find(used, typeface) - used.begin());
    if (font_ == used.size()) used.push_back(typeface);
  }

  const ShapedParagraphs* shaped_;
  double scale_;
  ShapedText* set_;
  const Typeface* typeface_ = nullptr;
  std::uint32_t font_ = 0;
  std::size_t count_ = 0;
};

/// Where the layout's origin is, from the start of the box's first line, and from its top.
Vec2 origin_in_box(const Label& label, const SetLines& lines, double scale, double block_left) {
  const double room = room_of(label).y;
  const double spare = room == 0 ? 0 : room - (height_of(lines.list) * scale);
  const double above = lines.list.front().extent.above * scale;
  return {-block_left,
          -above - (spare * static_cast<int>(label.box.value_or(TextBox()).vertical_align) / 2)};
}

void set_box(Layout& layout) {
  const Layout::Line widest = std::ranges::max(layout.lines, {}, &Layout::Line::width);
  layout.left = widest.left;
  layout.width = widest.width;
  // Paragraphs may be aligned in different ways.
  for (const Layout::Line& line : layout.lines) {
    const double left = std::min(layout.left, line.left);
    const double right = std::max(layout.left + layout.width, line.left + line.width);
    if (line.width <= 0 || right - left < layout.width + kRoundingEm) continue;
    layout.left = left;
    layout.width = right - left;
  }
  layout.top = layout.lines.front().baseline + layout.lines.front().ascender;
  layout.height = layout.top - layout.lines.back().descender - layout.lines.back().baseline;
}

}  // namespace

double share_of(Label::Align align, bool is_rtl) {
  using enum Label::Align;
  if (align <= right) return static_cast<int>(align) / 2.0;
  return (align == end) != is_rtl ? 1 : 0;
}

double height_of(std::span<const SetLines::Line> lines) {
  double height = 0;
  for (const SetLines::Line& line : lines) height += line.extent.above + line.extent.below;
  return height;
}

void align_lines(const Label& label, const ShapedParagraphs& shaped, SetLines& lines, double scale,
                 ShapedText& set) {
  Layout& layout = set.layout;
  const double room = room_of(label).x;
  const double block =
      room != 0 ? room : std::ranges::max(lines.list, {}, &SetLines::Line::width).width * scale;
  const double anchor = share_of(label.align, shaped.list.front().text.is_rtl);
  set.origin = label.box ? origin_in_box(label, lines, scale, -block * anchor) : Vec2();
  // Columns start at the box's right edge, but the label's position is at its left edge.
  if (label.box && is_vertical(label))
    set.origin.y += room_of(label).y != 0 ? room_of(label).y : height_of(lines.list) * scale;
  const Vec2 origin =
      is_straight(label) && !is_vertical(label) ? std::exchange(set.origin, {}) : Vec2();

  layout.lines.clear();
  layout.lines.reserve(lines.list.size());
  set.line_ends.clear();
  layout.glyphs.reserve(lines.glyphs.size() + shaped.ruby.size());
  set.sources.reserve(layout.glyphs.capacity());
  GlyphWriter writer(shaped, scale, set);
  const LineExtent& usual = shaped.formats.front().extent;
  const double line_height =
      label.style.line_height > 0 ? label.style.line_height : set.typefaces.front()->line_height;
  double growth = usual.above - lines.list.front().extent.above;
  for (SetLines::Line& line : lines.list) {
    const ShapedParagraph& paragraph = *line.paragraph;
    const Label::Align align = align_of(label, shaped, paragraph.text);
    if (align == Label::Align::justify && line.next < paragraph.size() && !line.has_ellipsis)
      justify(line, lines.glyphs_of(line), block / scale);
    const double width = line.width * scale;
    const double share = share_of(align, paragraph.text.is_rtl);
    growth += line.extent.above - usual.above;
    const double drop = (static_cast<double>(layout.lines.size()) * line_height) + growth;
    growth += line.extent.below - usual.below;
    const double trailing =
        line.next > line.shown.end ? paragraph.pen[line.next] - paragraph.pen[line.shown.end] : 0;
    layout.lines.push_back({origin.x + (block * (share - anchor)) - (width * share),
                            origin.y - (drop * scale), width, line.extent.ascender * scale,
                            line.extent.descender * scale, paragraph.text.byte_at(line.shown.begin),
                            paragraph.text.byte_at(line.shown.end), trailing * scale,
                            paragraph.text.is_rtl});
    if (wraps(label)) set.line_ends.push_back(paragraph.text.byte_at(line.next));
    writer.write_line(lines.glyphs_of(line));
  }
  writer.finish();
  layout.scale = scale;
  set_box(layout);
}

}  // namespace isoglyph
