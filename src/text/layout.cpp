#include "text/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <utf8.h>

#include "base/sorted.hpp"
#include "base/text.hpp"
#include "text/alignment.hpp"
#include "text/layout_key.hpp"

namespace isoglyph {
namespace {

void check_spans(const Label& label) {
  const std::string& text = label.text;
  std::size_t last = 0;
  for (const Label::Span& span : label.spans) {
    if (span.begin < last || span.end < span.begin || span.end > text.size()) {
      fail("the span from byte {} to {} overlaps another or leaves the text; list spans in order",
           span.begin, span.end);
    }
    if (span.icon && span.begin == span.end) {
      fail(
          "the icon at byte {} has no text to take the place of; give its span a character, such "
          "as U+FFFC",
          span.begin);
    }
    last = span.end;
  }
}

/// The bidi levels of each line that a line separator joins to other lines of its paragraph. The
/// item of any other line is empty, and so is the whole list if there is no such separator.
std::vector<std::optional<LineLevels>> levels_across_separators(
    const Label& label, std::span<const std::string_view> lines) {
  const auto continues = [&](std::size_t i) {
    const std::string_view between(std::to_address(lines[i - 1].end()),
                                   std::to_address(lines[i].begin()));
    return between == "\u2028" || between == "\v";
  };
  std::vector<std::optional<LineLevels>> levels;
  for (std::size_t first = 0, end = 1; first < lines.size(); first = end++) {
    while (end < lines.size() && continues(end)) ++end;
    if (end - first == 1) continue;
    levels.resize(lines.size());
    std::ranges::move(levels_of_lines(label, lines.subspan(first, end - first)), &levels[first]);
  }
  return levels;
}

void split_at_line_ends(std::string_view text, std::vector<std::string_view>& paragraphs) {
  constexpr std::array<std::string_view, 8> kEnds = {"\r\n", "\n",     "\r",     "\v",
                                                     "\f",   "\u0085", "\u2028", "\u2029"};
  paragraphs.clear();
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte > '\r' && byte != 0xC2 && byte != 0xE2) continue;
    const auto end = std::ranges::find_if(
        kEnds, [&](std::string_view one) { return text.substr(i).starts_with(one); });
    if (end == kEnds.end()) continue;
    paragraphs.push_back(text.substr(start, i - start));
    start = i + end->size();
    i = start - 1;
  }
  paragraphs.push_back(text.substr(start));
}

void add_cluster_starts(const Paragraph& paragraph, std::vector<std::uint32_t>& starts) {
  std::size_t count = starts.size();
  starts.resize(count + paragraph.units.size());
  for (const Paragraph::Unit& unit : paragraph.units) {
    starts[count] = unit.byte;
    count += unit.starts_cluster ? 1 : 0;
  }
  starts.resize(count);
}

/// How many of the lines the label's box has room for. It is at least 1.
std::size_t lines_that_fit(const TextBox& box, std::span<const SetLines::Line> lines,
                           double height) {
  if (box.max_lines > 0)
    lines = lines.first(std::min(lines.size(), static_cast<std::size_t>(box.max_lines)));
  if (height == 0) return lines.size();
  std::size_t count = 0;
  for (double used = 0; count < lines.size(); ++count) {
    used += height_of(lines.subspan(count, 1));
    if (used > height + kRoundingEm) break;
  }
  return std::max<std::size_t>(count, 1);
}

/// Keeps the lines that lie wholly in a box of that height, or at least one. Returns whether it has
/// dropped any.
bool drop_lines_outside(TextBox::VerticalAlign align, double height,
                        std::vector<SetLines::Line>& lines) {
  const std::size_t count = lines.size();
  const auto height_at = [&](std::size_t line) { return height_of({&lines[line], 1}); };
  const double excess = height_of(lines) - height;
  double above = excess * static_cast<int>(align) / 2;
  double below = excess - above;
  std::size_t first = 0;
  std::size_t end = count;
  while (above > kRoundingEm && first + 1 < end) above -= height_at(first++);
  while (below > kRoundingEm && first + 1 < end) below -= height_at(--end);
  lines.resize(end);
  lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(first));
  return lines.size() < count;
}

bool is_outside(const SetLines& lines, Vec2 room) {
  const auto is_too_wide = [&](const SetLines::Line& line) {
    return line.width > room.x + kRoundingEm;
  };
  return (room.x != 0 && std::ranges::any_of(lines.list, is_too_wide)) ||
         (room.y != 0 && height_of(lines.list) > room.y + kRoundingEm);
}

}  // namespace

void check_text(std::string_view text) {
  if (text.size() > kMaxLabelBytes) {
    fail(ErrorCode::over_limit,
         "a label of {} bytes is over the limit of {} MiB; cut it into several", text.size(),
         kMaxLabelBytes >> 20U);
  }
  if (std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })) return;
  if (const auto bad = utf8::find_invalid(text.begin(), text.end()); bad != text.end()) {
    fail(ErrorCode::bad_document,
         "the text is not UTF-8 at byte {} (0x{:02X}); convert it to UTF-8", bad - text.begin(),
         static_cast<unsigned char>(*bad));
  }
}

std::vector<std::string_view> split_paragraphs(std::string_view text) {
  std::vector<std::string_view> paragraphs;
  split_at_line_ends(text, paragraphs);
  return paragraphs;
}

void LayoutEngine::warn_of_missing(const ShapedText& set) {
  const bool has_live_font =
      std::ranges::any_of(set.typefaces, [](const Typeface* one) { return one->font != nullptr; });
  for (const char32_t character : set.layout.missing) {
    const std::string name = describe_character(character);
    fonts_.warn(has_live_font
                    ? fmt::format("no font has {}; add one that does to the list of fonts", name)
                    : fmt::format("{} lacks {}; bake it again with this very line in -text, or the "
                                  "character in -chars",
                                  set.typefaces.front()->atlas->name, name));
  }
}

/// Shapes text that layout adds, and gives it a format of its own. The glyphs are valid until the
/// next call.
std::span<const ShapedGlyph> LayoutEngine::shape_added(const Label& label, ShapedParagraphs& shaped,
                                                       std::string_view text, const Format& format,
                                                       GlyphTraits::Role role) {
  shaped.formats.push_back(format);
  Itemizer{&label, &shaped.formats, &fonts_, &breaks_, &shaped.missing}.itemize_added(
      text, static_cast<std::uint32_t>(shaped.formats.size() - 1), role, added_.text);
  added_.text.has_tabs = false;
  setter_.shape(added_);
  added_glyphs_.clear();
  setter_.set(added_, {0, added_.size()}, added_glyphs_);
  return added_glyphs_;
}

void LayoutEngine::shape_ruby(const Label& label, ShapedParagraphs& shaped) {
  std::vector<double> base_widths;
  for (std::size_t i = 0; i < label.spans.size(); ++i) {
    if (!shaped.formats[i + 1].has_ruby) continue;
    if (base_widths.empty()) {
      base_widths.resize(label.spans.size() + 1);
      for (const ShapedParagraph& paragraph : std::span(shaped.list).first(shaped.count)) {
        for (const ShapedGlyph& glyph : paragraph.glyphs)
          base_widths[glyph.format] += glyph.advance;
      }
    }
    const Label::Span& span = label.spans[i];
    check_text(span.ruby);
    const std::span<const ShapedGlyph> ruby = shape_added(
        label, shaped, span.ruby, ruby_format(shaped.formats[i + 1], is_vertical(label)),
        GlyphTraits::Role::ruby);
    Format& base = shaped.formats[i + 1];
    base.spreads_ruby = !ruby.empty() && is_ideographic(added_.text.units.front().script);
    base.ruby_padding = std::max(width_of(ruby) - base_widths[i + 1], 0.0);
    base.first_ruby_glyph = static_cast<std::uint32_t>(shaped.ruby.size());
    base.ruby_glyph_count = static_cast<std::uint32_t>(ruby.size());
    // Each glyph of the ruby goes with a cluster of the base, and is revealed with it.
    const std::vector<std::uint32_t>& starts = shaped.cluster_starts;
    const std::span clusters(std::ranges::lower_bound(starts, span.begin),
                             std::ranges::lower_bound(starts, span.end));
    if (clusters.empty()) base.ruby_glyph_count = 0;
    for (ShapedGlyph glyph : ruby.first(base.ruby_glyph_count)) {
      glyph.byte = clusters[glyph.unit * clusters.size() / added_.size()];
      shaped.ruby.push_back(glyph);
    }
  }
}

void LayoutEngine::shape(const Label& label, ShapedParagraphs& shaped) {
  check_text(label.text);
  check_spans(label);
  list_formats(label, fonts_, shaped.formats);
  setter_.start(label, shaped.formats);
  shaped.ruby.clear();
  shaped.missing.clear();
  shaped.cluster_starts.clear();
  split_at_line_ends(label.text, texts_);
  shaped.count = texts_.size();
  if (shaped.list.size() < shaped.count) shaped.list.resize(shaped.count);
  std::vector<std::optional<LineLevels>> levels = levels_across_separators(label, texts_);
  const Itemizer itemizer{&label, &shaped.formats, &fonts_, &breaks_, &shaped.missing};
  for (std::size_t i = 0; i < texts_.size(); ++i) {
    ShapedParagraph& paragraph = shaped.list[i];
    const std::optional<LineLevels> own = levels.empty() ? std::nullopt : std::move(levels[i]);
    itemizer.itemize(texts_[i], own ? &*own : nullptr, paragraph.text);
    setter_.shape(paragraph);
    add_cluster_starts(paragraph.text, shaped.cluster_starts);
    if (i + 1 < texts_.size()) shaped.cluster_starts.push_back(paragraph.text.end_byte);
  }
  shape_ruby(label, shaped);
  fonts_.require_all_fonts();
  sort_unique(shaped.missing);
}

ShapedParagraphs& LayoutEngine::paragraphs_of(const Label& label, ShapedText& set) {
  if (!wraps(label)) {
    set.paragraphs.reset();
    shape(label, unwrapped_);
    return unwrapped_;
  }
  if (!set.paragraphs) set.paragraphs = std::make_shared<ShapedParagraphs>();
  ShapedParagraphs& shaped = *set.paragraphs;
  key_.clear();
  append_shaping_key(label, key_);
  if (shaped.key == key_ && shaped.font_epoch == fonts_.epoch()) {
    setter_.start(label, shaped.formats);
    return shaped;
  }
  shaped.key.clear();
  shape(label, shaped);
  shaped.key = key_;
  shaped.font_epoch = fonts_.epoch();
  return shaped;
}

Wrapper LayoutEngine::wrapper_for(const Label& label, const ShapedParagraphs& shaped) {
  return {&label, &shaped.formats, &setter_, &fonts_, &breaks_, &lines_};
}

void LayoutEngine::break_lines(const Label& label, ShapedParagraphs& shaped, double width) {
  lines_.list.clear();
  lines_.glyphs.clear();
  lines_.cuts_a_word = false;
  const Wrapper wrapper = wrapper_for(label, shaped);
  for (ShapedParagraph& paragraph : std::span(shaped.list).first(shaped.count)) {
    if (label.box && !label.box->wraps) {
      wrapper.wrap(paragraph, 0);
    } else if (label.balance) {
      wrapper.wrap_balanced(paragraph, width);
    } else {
      wrapper.wrap(paragraph, width);
    }
  }
}

/// Returns the greatest scale, to within half a percent, at which the text fits with every word
/// whole. If there is none, it returns the least that the box allows.
double LayoutEngine::shrink_to_fit(const Label& label, ShapedParagraphs& shaped, Vec2 room) {
  constexpr double kUsualLeastScale = 0.25;
  constexpr double kPrecision = 1.005;
  const TextBox box = label.box.value_or(TextBox());
  const auto fits = [&](double scale) {
    break_lines(label, shaped, room.x / scale);
    return !lines_.cuts_a_word && !is_outside(lines_, room * (1 / scale)) &&
           lines_that_fit(box, lines_.list, 0) == lines_.list.size();
  };
  double small =
      box.min_size > 0 ? std::min(box.min_size / label.style.size, 1.0) : kUsualLeastScale;
  double large = 1;
  if (fits(large)) return large;
  while (large > small * kPrecision) {
    const double middle = std::sqrt(small * large);
    (fits(middle) ? small : large) = middle;
  }
  return small;
}

/// Drops the lines that the box has no room for, and adds any ellipsis. Returns whether any text
/// was left out.
bool LayoutEngine::leave_out_lines(const Label& label, ShapedParagraphs& shaped, Vec2 room) {
  using enum TextBox::Overflow;
  const TextBox box = label.box.value_or(TextBox());
  const bool has_ellipsis = box.overflow == ellipsis || box.overflow == shrink;
  // Bent text cannot be cut along its box's edges, so it loses whole lines.
  const bool clips_lines = box.overflow == clip && !is_straight(label) && room.y != 0;
  const std::size_t count = lines_that_fit(box, lines_.list, has_ellipsis ? room.y : 0);
  const auto has_text = [](const SetLines::Line& line) {
    return line.shown.begin < line.shown.end;
  };
  const bool loses_text = std::ranges::any_of(std::span(lines_.list).subspan(count), has_text);
  lines_.truncate(count);
  if (clips_lines && drop_lines_outside(box.vertical_align, room.y, lines_.list)) return true;
  const bool cuts_lines = !box.wraps && is_outside(lines_, {room.x, 0});
  if (!(loses_text || cuts_lines) || !has_ellipsis) return loses_text;

  // The formats of the last layout's ellipses are not needed any more.
  const auto is_for_ruby = [](const Format& one) { return one.has_ruby; };
  shaped.formats.resize(
      label.spans.size() + 1 +
      static_cast<std::size_t>(std::ranges::count_if(shaped.formats, is_for_ruby)));
  const auto ellipsis_for = [&](std::uint32_t number) {
    Format format = shaped.formats[shaped.formats[number].icon != nullptr ? 0 : number];
    format.has_ruby = false;
    format.ruby_padding = 0;
    format.ruby_glyph_count = 0;
    const bool has_mark =
        std::ranges::any_of(*format.fonts, [](const Typeface* one) { return one->has(U'…'); });
    return shape_added(label, shaped, has_mark ? "…" : "...", format, GlyphTraits::Role::ellipsis);
  };
  const Wrapper wrapper = wrapper_for(label, shaped);
  if (!cuts_lines) {
    wrapper.end_with_ellipsis(room.x, ellipsis_for);
    return true;
  }
  // Each line is a paragraph here. Only the last line can be given an ellipsis, so the lines are
  // added again one by one.
  lines_.truncate(0);
  for (std::size_t i = 0; i < count; ++i) {
    wrapper.wrap(shaped.list[i], 0);
    if (lines_.list.back().width > room.x + kRoundingEm || (loses_text && i + 1 == count))
      wrapper.end_with_ellipsis(room.x, ellipsis_for);
  }
  return true;
}

ShapedText LayoutEngine::lay_out(const Label& label) {
  ShapedText set;
  lay_out(label, set);
  set.paragraphs.reset();
  return set;
}

void LayoutEngine::lay_out(const Label& label, ShapedText& set) {
  fonts_.start_choosing();
  ShapedParagraphs& shaped = paragraphs_of(label, set);
  const bool shrinks = label.box && label.box->overflow == TextBox::Overflow::shrink;
  const double scale = shrinks ? shrink_to_fit(label, shaped, room_of(label)) : 1;
  const Vec2 room{room_of(label).x / scale, room_of(label).y / scale};
  break_lines(label, shaped, room.x);
  Layout& layout = set.layout;
  layout.overflows =
      label.box && (leave_out_lines(label, shaped, room) || is_outside(lines_, room));
  fonts_.require_all_fonts();

  // The listed fonts keep their places, whichever of them are used.
  set.typefaces = *shaped.formats.front().fonts;
  align_lines(label, shaped, lines_, scale, set);
  set.cluster_starts = shaped.cluster_starts;
  layout.fonts.resize(set.typefaces.size());
  for (std::size_t i = 0; i < layout.fonts.size(); ++i) layout.fonts[i] = set.typefaces[i]->name;
  layout.missing = shaped.missing;
  warn_of_missing(set);
}

}  // namespace isoglyph
