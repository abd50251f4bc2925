#include "text/line_setter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "unicode/properties.hpp"

namespace isoglyph {
namespace {

constexpr int kSpacesInATab = 4;

/// Finds how much text beside a break must be shaped again. Goes from `unit` towards `limit`, and
/// stops where HarfBuzz says that a break is safe, at a space if one is near.
std::size_t end_of_edge(const ShapedParagraph& paragraph, std::size_t unit, std::size_t limit) {
  constexpr int kMostLetters = 16;
  const std::u16string& text = paragraph.text.text;
  for (int steps = 1; unit != limit; ++steps) {
    unit = unit < limit ? unit + 1 : unit - 1;
    if (unit != limit && paragraph.is_safe_to_break[unit] != 0 &&
        (steps >= kMostLetters || text[unit - 1] == u' ' || text[unit] == u' '))
      break;
  }
  return unit;
}

/// How much of the text after a tab lies before the tab's stop. `field` starts after the tab.
double lead_of(const Paragraph& paragraph, TabStop::Align align, auto field, const auto& line_end) {
  using enum TabStop::Align;
  double width = 0;
  for (; align != start && field != line_end && !paragraph.units[field->unit].is_tab; ++field) {
    if (align == decimal && paragraph.text[field->unit] == u'.')
      return paragraph.is_rtl ? width + field->advance : width;
    width += field->advance;
  }
  // A number runs from left to right in any paragraph.
  if (align == decimal && paragraph.is_rtl) return 0;
  return align == center ? width / 2 : width;
}

/// Widens each tab to its stop. `glyph` starts at the line's start.
void move_to_stops(const Paragraph& paragraph, const Label& label, auto glyph,
                   const auto& line_end) {
  auto stop = label.tabs.begin();
  for (double pen = 0; glyph != line_end; pen += glyph++->advance) {
    if (!paragraph.units[glyph->unit].is_tab) continue;
    while (stop != label.tabs.end() && stop->at / label.style.size <= pen) ++stop;
    const double step = kSpacesInATab * glyph->advance;
    if (stop != label.tabs.end()) {
      const double lead = lead_of(paragraph, stop->align, glyph + 1, line_end);
      glyph->advance = std::max((stop++->at / label.style.size) - lead - pen, 0.0);
    } else if (step > 0) {
      glyph->advance = ((std::floor((pen / step) + 0.125) + 1) * step) - pen;
    }
  }
}

}  // namespace

double width_of(std::span<const ShapedGlyph> glyphs) {
  return std::transform_reduce(glyphs.begin(), glyphs.end(), 0.0, std::plus(),
                               [](const ShapedGlyph& glyph) { return glyph.advance; });
}

void LineSetter::start(const Label& label, const std::vector<Format>& formats) {
  label_ = &label;
  formats_ = &formats;
  has_spacing_ = std::ranges::any_of(formats, [](const Format& one) { return one.spacing != 0; });
  has_ruby_ = std::ranges::any_of(formats, &Format::has_ruby);
  shaper_.set_formats(formats, label.writing_mode == Label::WritingMode::vertical);
}

void LineSetter::shape(ShapedParagraph& paragraph) {
  paragraph.glyphs.clear();
  paragraph.pen.clear();
  paragraph.adds_space =
      has_spacing_ || has_ruby_ || paragraph.text.has_tabs || paragraph.text.baked != nullptr;
  paragraph.edge_glyphs.clear();
  if (!paragraph.edges.empty()) paragraph.edges.clear();
  const UnitRange all{0, paragraph.size()};
  paragraph.glyphs.reserve(all.end);
  if (paragraph.text.baked == nullptr) shaper_.shape(paragraph.text, all, all, paragraph.glyphs);
}

void LineSetter::add_edge(ShapedParagraph& paragraph, UnitRange line, UnitRange edge,
                          bool is_hyphenated, std::vector<ShapedGlyph>& out) {
  if (edge.begin == edge.end) return;
  constexpr std::size_t kSpareGlyphs = 1024;
  if (paragraph.edge_glyphs.size() > (4 * paragraph.glyphs.size()) + kSpareGlyphs) {
    paragraph.edges.clear();
    paragraph.edge_glyphs.clear();
  }
  // The key includes whether the range ends a line, where letters join differently. No text has
  // 2^28 units, so the fields do not overlap.
  const std::uint64_t key = (std::uint64_t{edge.begin} << 32U) | (edge.end << 3U) |
                            (edge.begin == line.begin ? 4U : 0U) |
                            (edge.end == line.end ? 2U : 0U) | (is_hyphenated ? 1U : 0U);
  auto known = paragraph.edges.find(key);
  if (known == paragraph.edges.end()) {
    const std::size_t first = paragraph.edge_glyphs.size();
    shaper_.shape(paragraph.text, line, edge, paragraph.edge_glyphs);
    known = paragraph.edges.try_emplace(key, first, paragraph.edge_glyphs.size() - first).first;
  }
  const auto own =
      std::span(paragraph.edge_glyphs).subspan(known->second.first, known->second.second);
  out.insert(out.end(), own.begin(), own.end());
}

/// Adds the line's glyphs in the order of the text. A break changes kerning and joining, so the
/// letters beside it may have to be shaped again.
void LineSetter::add_glyphs(ShapedParagraph& paragraph, UnitRange line, bool is_hyphenated,
                            std::vector<ShapedGlyph>& out) {
  if (line.begin == line.end) return;
  if (line.begin == 0 && line.end == paragraph.size()) {
    out.insert(out.end(), paragraph.glyphs.begin(), paragraph.glyphs.end());
    return;
  }
  UnitRange kept = line;
  if (paragraph.is_safe_to_break[line.begin] == 0)
    kept.begin = end_of_edge(paragraph, line.begin, line.end);
  if (paragraph.is_safe_to_break[line.end] == 0 || is_hyphenated) {
    kept.end = end_of_edge(paragraph, line.end, kept.begin);
    if (kept.end == kept.begin) {
      add_edge(paragraph, line, line, is_hyphenated, out);
      return;
    }
  }
  add_edge(paragraph, line, {line.begin, kept.begin}, false, out);
  const ShapedGlyph* all = paragraph.glyphs.data();
  out.insert(out.end(), all + paragraph.first_glyph[kept.begin],
             all + paragraph.first_glyph[kept.end]);
  add_edge(paragraph, line, {kept.end, line.end}, is_hyphenated, out);
}

/// From the order of the text to the order on the screen.
void LineSetter::reorder(std::span<ShapedGlyph> line) {
  run_starts_.clear();
  levels_.clear();
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (i > 0 && line[i].traits.level == levels_.back()) continue;
    run_starts_.push_back(i);
    levels_.push_back(line[i].traits.level);
  }
  run_starts_.push_back(line.size());
  if (levels_.size() <= 1) {
    if (!line.empty() && levels_.front() % 2 != 0) std::ranges::reverse(line);
    return;
  }
  logical_.assign(line.begin(), line.end());
  auto next = line.begin();
  for (const std::int32_t number : visual_order(levels_)) {
    const auto run = static_cast<std::size_t>(number);
    const auto glyphs = std::span(logical_).first(run_starts_[run + 1]).subspan(run_starts_[run]);
    next = levels_[run] % 2 != 0 ? std::ranges::reverse_copy(glyphs, next).out
                                 : std::ranges::copy(glyphs, next).out;
  }
}

void LineSetter::add_spacing(const Paragraph& paragraph, std::span<ShapedGlyph> line) const {
  const auto joins = [&](const ShapedGlyph& glyph) {
    return glyph.traits.is_joined &&
           is_letter_or_mark(
               first_character(std::u16string_view(paragraph.text).substr(glyph.unit)).first);
  };
  for (std::size_t i = 0; i + 1 < line.size(); ++i) {
    ShapedGlyph& glyph = line[i];
    const ShapedGlyph& next = line[i + 1];
    const double spacing = (*formats_)[(glyph.unit < next.unit ? glyph : next).format].spacing;
    if (spacing == 0) continue;
    const bool is_boundary =
        glyph.unit != next.unit && paragraph.units[std::max(glyph.unit, next.unit)].starts_cluster;
    // A tab keeps the space's own advance, from which its stop is worked out.
    const bool is_live_tab = paragraph.units[glyph.unit].is_tab && paragraph.baked == nullptr;
    if (is_boundary && !is_live_tab && (!joins(glyph) || !joins(next))) glyph.advance += spacing;
  }
}

/// Each cluster gets an equal share of the padding, half of it on either side.
void LineSetter::pad_under_ruby(std::span<ShapedGlyph> line) const {
  const auto ends_cluster = [](std::span<const ShapedGlyph> base, std::size_t i) {
    return i + 1 == base.size() || (base[i + 1].unit != base[i].unit && !base[i].traits.is_joined);
  };
  for (auto end = line.begin(); end != line.end();) {
    const auto first = end;
    end = std::find_if(first, line.end(),
                       [&](const ShapedGlyph& one) { return one.format != first->format; });
    const double padding = (*formats_)[first->format].ruby_padding;
    if (padding == 0) continue;
    const std::span base(first, end);
    int clusters = 0;
    for (std::size_t i = 0; i < base.size(); ++i) clusters += ends_cluster(base, i) ? 1 : 0;
    for (std::size_t i = 0; i < base.size(); ++i) {
      base[i].offset.x += padding / clusters / 2;
      if (ends_cluster(base, i)) base[i].advance += padding / clusters;
    }
  }
}

/// The default stops count from the left in any paragraph. A label's own stops count from the
/// line's start.
void LineSetter::set_tabs(const Paragraph& paragraph, std::span<ShapedGlyph> line) const {
  if (paragraph.is_rtl && !label_->tabs.empty()) {
    move_to_stops(paragraph, *label_, line.rbegin(), line.rend());
  } else {
    move_to_stops(paragraph, *label_, line.begin(), line.end());
  }
}

double LineSetter::set_line(ShapedParagraph& paragraph, UnitRange range, bool is_hyphenated,
                            std::vector<ShapedGlyph>& out) {
  const Paragraph& text = paragraph.text;
  const std::size_t start = out.size();
  if (text.baked != nullptr) {
    shaper_.shape_baked_string(text, range, out);
  } else {
    add_glyphs(paragraph, range, is_hyphenated, out);
  }
  const std::span line = std::span(out).subspan(start);
  if (text.is_reordered && text.baked == nullptr) reorder(line);
  if (has_spacing_) add_spacing(text, line);
  if (has_ruby_) pad_under_ruby(line);
  if (text.has_tabs && text.baked == nullptr) set_tabs(text, line);
  return width_of(line);
}

double LineSetter::set(ShapedParagraph& paragraph, UnitRange range, std::vector<ShapedGlyph>& out) {
  return set_line(paragraph, range, false, out);
}

double LineSetter::set_hyphenated(ShapedParagraph& paragraph, UnitRange range,
                                  std::vector<ShapedGlyph>& out) {
  char16_t& last = paragraph.text.text[range.end - 1];
  const char16_t given = std::exchange(last, u'-');
  const double width = set_line(paragraph, range, true, out);
  last = given;
  return width;
}

}  // namespace isoglyph
