#include "text/wrapping.hpp"

#include <algorithm>
#include <numeric>

#include "text/line_breaks.hpp"

namespace isoglyph {
namespace {

constexpr char16_t kSoftHyphen = 0xAD;

bool hangs(char16_t c) {
  return c == u' ' || c == 0x3000 || (c >= 0x2000 && c <= 0x200B && c != 0x2007);
}

std::size_t without_spaces(const ShapedParagraph& paragraph, std::size_t begin, std::size_t end) {
  while (end > begin && hangs(paragraph.text.text[end - 1])) --end;
  return end;
}

/// `whole` is all of the paragraph, set as one line.
void index_paragraph(const Wrapper& wrapper, std::span<const ShapedGlyph> whole,
                     ShapedParagraph& paragraph) {
  const std::vector<Paragraph::Unit>& units = paragraph.text.units;
  const std::size_t size = units.size();
  const auto is_under_ruby = [&](std::size_t unit) {
    return unit < size && (*wrapper.formats)[units[unit].format].has_ruby &&
           units[unit - 1].format == units[unit].format;
  };
  paragraph.word_ends = find_line_breaks(paragraph.text, wrapper.label->style.language,
                                         *wrapper.breaks, *wrapper.fonts);
  std::erase_if(paragraph.word_ends, is_under_ruby);

  std::vector<std::uint8_t>& has_glyph = paragraph.is_safe_to_break;
  has_glyph.assign(size + 1, 0);
  paragraph.pen.assign(size + 1, 0);
  for (const ShapedGlyph& glyph : whole) {
    paragraph.pen[glyph.unit + 1] += glyph.advance;
    has_glyph[glyph.unit] = 1;
  }
  std::partial_sum(paragraph.pen.begin(), paragraph.pen.end(), paragraph.pen.begin());
  // A word that is too long is cut between clusters, but never inside a ligature or a conjunct.
  paragraph.cluster_ends.clear();
  for (std::size_t unit = 1; unit < size; ++unit) {
    if (has_glyph[unit] != 0 && units[unit].starts_cluster && !is_under_ruby(unit))
      paragraph.cluster_ends.push_back(unit);
  }
  paragraph.cluster_ends.push_back(size);

  paragraph.first_glyph.resize(size + 1);
  std::size_t next = 0;
  for (std::uint32_t i = 0; i < paragraph.glyphs.size(); ++i) {
    const ShapedGlyph& glyph = paragraph.glyphs[i];
    while (next <= glyph.unit) paragraph.first_glyph[next++] = i;
    if (glyph.is_unsafe_to_break) paragraph.is_safe_to_break[glyph.unit] = 0;
  }
  std::ranges::fill(std::span(paragraph.first_glyph).subspan(next),
                    static_cast<std::uint32_t>(paragraph.glyphs.size()));
  paragraph.is_safe_to_break.front() = paragraph.is_safe_to_break.back() = 1;
}

/// Makes a line of the glyphs that were added since the previous line.
void end_line(const Wrapper& wrapper, ShapedParagraph& paragraph, UnitRange shown, std::size_t next,
              double width) {
  SetLines& lines = *wrapper.lines;
  const std::vector<Format>& formats = *wrapper.formats;
  const std::size_t first =
      lines.list.empty() ? 0 : lines.list.back().first_glyph + lines.list.back().glyph_count;
  SetLines::Line& line = lines.list.emplace_back();
  line.paragraph = &paragraph;
  line.shown = shown;
  line.next = next;
  line.first_glyph = first;
  line.glyph_count = lines.glyphs.size() - first;
  line.width = width;
  line.extent = formats.front().extent;
  if (formats.size() == 1) return;
  std::uint32_t format = 0;
  for (const ShapedGlyph& glyph : lines.glyphs_of(line)) {
    if (glyph.format != format) line.extent.include(formats[format = glyph.format].extent);
  }
}

/// Fills one line of an indexed paragraph.
class LineFitter {
 public:
  LineFitter(const Wrapper& wrapper, ShapedParagraph& paragraph, std::size_t begin)
      : wrapper_(&wrapper),
        paragraph_(&paragraph),
        begin_(begin),
        first_glyph_(wrapper.lines->glyphs.size()) {}

  /// Sets the line up to `end`, in place of any earlier try.
  double set(std::size_t end) {
    std::vector<ShapedGlyph>& glyphs = wrapper_->lines->glyphs;
    glyphs.resize(first_glyph_);
    shown_ = {begin_, without_spaces(*paragraph_, begin_, end)};
    width_ = is_hyphenated(end) ? wrapper_->setter->set_hyphenated(*paragraph_, shown_, glyphs)
                                : wrapper_->setter->set(*paragraph_, shown_, glyphs);
    return width_;
  }

  /// Sets the line up to the last of `ends` that fits, and returns that end. If none fits, returns
  /// the line's start.
  std::size_t fit(const std::vector<std::size_t>& ends, double width) {
    // The estimate may be too large by this much, because it includes the spacing and kerning after
    // the line's last letter.
    constexpr double kDoubtEm = 1;
    const auto first = std::ranges::upper_bound(ends, begin_);
    auto end = first;
    if (paragraph_->text.has_tabs) {
      // A tab's width depends on where the line starts, so only setting the line tells.
      const auto fits = [&](std::size_t at) { return set(at) <= width + kRoundingEm; };
      std::ptrdiff_t step = 1;
      for (; step <= ends.end() - end && fits(end[step - 1]); step *= 2) end += step;
      end = std::partition_point(end, end + std::min(step, ends.end() - end), fits);
    } else {
      end = std::partition_point(first, ends.end(),
                                 [&](std::size_t at) { return estimate(at) <= width + kDoubtEm; });
    }
    while (end != first) {
      --end;
      if (is_estimate_exact(*end) && estimate(*end) > width + (2 * kRoundingEm)) continue;
      if (set(*end) <= width + kRoundingEm) return *end;
    }
    return begin_;
  }

  /// Adds the line as it was last set.
  void finish(std::size_t next) const { end_line(*wrapper_, *paragraph_, shown_, next, width_); }

 private:
  [[nodiscard]] bool is_hyphenated(std::size_t end) const {
    return end > begin_ && end < paragraph_->size() &&
           paragraph_->text.text[end - 1] == kSoftHyphen;
  }
  [[nodiscard]] double estimate(std::size_t end) const {
    return paragraph_->pen[without_spaces(*paragraph_, begin_, end)] - paragraph_->pen[begin_];
  }
  [[nodiscard]] bool is_estimate_exact(std::size_t end) const {
    const std::vector<std::uint8_t>& is_safe = paragraph_->is_safe_to_break;
    return !paragraph_->adds_space && is_safe[begin_] != 0 && !is_hyphenated(end) &&
           is_safe[without_spaces(*paragraph_, begin_, end)] != 0;
  }

  const Wrapper* wrapper_;
  ShapedParagraph* paragraph_;
  std::size_t begin_;
  std::size_t first_glyph_;
  UnitRange shown_;
  double width_ = 0;
};

/// Sets the whole paragraph as a line, and returns its width. If that is over `width`, or if
/// `must_index`, the paragraph is indexed.
double set_whole(const Wrapper& wrapper, ShapedParagraph& paragraph, double width,
                 bool must_index) {
  std::vector<ShapedGlyph>& glyphs = wrapper.lines->glyphs;
  const std::size_t first = glyphs.size();
  const double whole = wrapper.setter->set(paragraph, {0, paragraph.size()}, glyphs);
  if (!paragraph.is_indexed() && (must_index || (width != 0 && whole > width)))
    index_paragraph(wrapper, std::span(glyphs).subspan(first), paragraph);
  return whole;
}

}  // namespace

void Wrapper::wrap(ShapedParagraph& paragraph, double width) const {
  const std::size_t size = paragraph.size();
  if (!paragraph.is_indexed() || width == 0 || paragraph.pen.back() <= width + kRoundingEm) {
    const std::size_t first = lines->glyphs.size();
    const double whole = set_whole(*this, paragraph, width, false);
    if (width == 0 || whole <= width) {
      end_line(*this, paragraph, {0, size}, size, whole);
      return;
    }
    lines->glyphs.resize(first);
  }
  for (std::size_t begin = 0; begin < size;) {
    LineFitter line(*this, paragraph, begin);
    std::size_t end = line.fit(paragraph.word_ends, width);
    if (end == begin) {
      lines->cuts_a_word = true;
      end = line.fit(paragraph.cluster_ends, width);
    }
    if (end == begin) {
      end = *std::ranges::upper_bound(paragraph.cluster_ends, begin);
      while (end < size && hangs(paragraph.text.text[end])) ++end;
      line.set(end);
    }
    line.finish(end);
    begin = end;
  }
}

void Wrapper::wrap_balanced(ShapedParagraph& paragraph, double width) const {
  const std::size_t before = lines->list.size();
  const bool had_cut_a_word = std::exchange(lines->cuts_a_word, false);
  wrap(paragraph, width);
  const std::size_t count = lines->list.size();
  const bool must_cut_a_word = lines->cuts_a_word;
  const auto wraps_as_well = [&](double narrower) {
    lines->truncate(before);
    lines->cuts_a_word = false;
    wrap(paragraph, narrower);
    return lines->list.size() <= count && (must_cut_a_word || !lines->cuts_a_word);
  };
  if (count > before + 1) {
    constexpr double kPrecisionEm = 0.02;
    double too_narrow = 0;
    while (width - too_narrow > kPrecisionEm) {
      const double middle = (too_narrow + width) / 2;
      (wraps_as_well(middle) ? width : too_narrow) = middle;
    }
    wraps_as_well(width);
  }
  lines->cuts_a_word = had_cut_a_word || must_cut_a_word;
}

void Wrapper::end_with_ellipsis(
    double width,
    const std::function<std::span<const ShapedGlyph>(std::uint32_t format)>& ellipsis_for) const {
  ShapedParagraph& paragraph = *lines->list.back().paragraph;
  const Paragraph& text = paragraph.text;
  const std::size_t begin = lines->list.back().shown.begin;
  const std::size_t number = lines->list.size() - 1;
  lines->truncate(number);
  if (!paragraph.is_indexed()) {
    const std::size_t first = lines->glyphs.size();
    set_whole(*this, paragraph, width, true);
    lines->glyphs.resize(first);
  }
  // The ellipsis takes the format of the first cluster that is left out. Shortening the line may
  // change that format, so repeat until the ellipsis fits. The line never grows, so this ends.
  LineFitter line(*this, paragraph, begin);
  const auto format_at = [&](std::size_t unit) {
    return unit < paragraph.size() ? text.units[unit].format : 0;
  };
  double room = width == 0 ? std::numeric_limits<double>::infinity() : width;
  std::size_t end = 0;
  std::span<const ShapedGlyph> mark;
  do {
    if (width != 0) room = std::min(room, width - width_of(mark));
    end = without_spaces(paragraph, begin, line.fit(paragraph.cluster_ends, room));
    while (end > begin && text.text[end - 1] == kSoftHyphen) --end;
    mark = ellipsis_for(format_at(end));
  } while (width != 0 && width - width_of(mark) < room);

  std::vector<ShapedGlyph>& glyphs = lines->glyphs;
  line.set(end);
  line.finish(end);
  SetLines::Line& last = lines->list.back();
  const auto place =
      text.is_rtl ? glyphs.end() - static_cast<std::ptrdiff_t>(last.glyph_count) : glyphs.end();
  for (ShapedGlyph& glyph : std::span(glyphs.insert(place, mark.begin(), mark.end()), mark.size()))
    glyph.byte = text.byte_at(end);
  last.glyph_count += mark.size();
  last.width += width_of(mark);
  last.has_ellipsis = true;
}

void justify(SetLines::Line& line, std::span<ShapedGlyph> glyphs, double width) {
  const Paragraph& text = line.paragraph->text;
  const auto is_ideograph = [&](const ShapedGlyph& glyph) {
    constexpr char16_t kFirstCjk = 0x2E80;
    return text.text[glyph.unit] >= kFirstCjk && is_ideographic(text.units[glyph.unit].script);
  };
  const auto is_space = [&](const ShapedGlyph& glyph) {
    return text.text[glyph.unit] == u' ' || text.text[glyph.unit] == 0xA0;
  };
  // Only the text after the last tab moves.
  const auto is_tab = [&](const ShapedGlyph& glyph) { return text.units[glyph.unit].is_tab; };
  glyphs = text.is_rtl
               ? std::span(glyphs.begin(), std::ranges::find_if(glyphs, is_tab))
               : std::span(std::ranges::find_if(glyphs.rbegin(), glyphs.rend(), is_tab).base(),
                           glyphs.end());
  const auto widens = [&](std::size_t i) {
    const ShapedGlyph& next = glyphs[i + 1];
    return next.unit != glyphs[i].unit &&
           (is_space(glyphs[i]) ||
            (!is_space(next) && (is_ideograph(glyphs[i]) || is_ideograph(next))));
  };
  int gaps = 0;
  for (std::size_t i = 0; i + 1 < glyphs.size(); ++i) gaps += widens(i) ? 1 : 0;
  if (gaps == 0 || line.width >= width) return;
  for (std::size_t i = 0; i + 1 < glyphs.size(); ++i) {
    if (!widens(i)) continue;
    const double gap = (width - line.width) / gaps;
    // A gap before an ideograph is added to that ideograph, unless the previous glyph is one too.
    const bool is_own = is_space(glyphs[i]) || is_ideograph(glyphs[i]);
    glyphs[is_own ? i : i + 1].advance += gap;
    if (!is_own) glyphs[i + 1].offset.x += gap;
  }
  line.width = width;
}

}  // namespace isoglyph
