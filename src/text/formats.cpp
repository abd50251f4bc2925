#include "text/formats.hpp"

#include <algorithm>

namespace isoglyph {
namespace {

/// Ruby stands clear of a CJK character's square, whose top is at 0.88 em, or at 0.5 em from the
/// middle of a column.
constexpr double kRubyBaselineEm = 1;
constexpr double kRubyMiddleEm = 0.78;

/// A column's baseline runs down its middle.
LineExtent extent_of(const Label& label, const Typeface& first) {
  const double height = label.style.line_height > 0 ? label.style.line_height : first.line_height;
  if (label.writing_mode == Label::WritingMode::vertical)
    return {0.5, -0.5, height / 2, height / 2};
  const double above = (height + first.ascender + first.descender) / 2;
  return {first.ascender, first.descender, above, height - above};
}

void make_room(LineExtent& extent, double top, double bottom) {
  extent.include({top, bottom, top, -bottom});
}

void add_icon(const Icon& icon, bool is_vertical, FontLibrary& fonts, Format& format) {
  format.icon = &fonts.open_icon(icon.file);
  const double art_width = format.icon->icon->width;
  const Vec2 box = size_of(icon, art_width) * format.scale;
  const double middle = is_vertical ? 0 : kIconMiddleEm * format.scale;
  format.scale = std::min(box.y, box.x / art_width);
  const Vec2 art{art_width * format.scale, format.scale};
  format.icon_advance = is_vertical ? box.y : box.x;
  // In a column, the pen is at the icon's bottom left corner as it stands on the screen.
  format.icon_offset = is_vertical ? Vec2{(box.y + art.y) / 2, -art.x / 2}
                                   : Vec2{(box.x - art.x) / 2, middle - (art.y / 2)};
  const double half = (is_vertical ? box.x : box.y) / 2;
  make_room(format.extent, middle + half, middle - half);
}

/// `format` must start as a copy of the label's format.
void apply_span(const Label::Span& span, const Label& label, FontLibrary& fonts, Format& format) {
  const bool is_vertical = label.writing_mode == Label::WritingMode::vertical;
  if (!span.font.empty()) {
    const auto& [own, families] = fonts.open_list(span.font);
    if (own.front()->atlas && own.front()->atlas != format.fonts->front()->atlas)
      fail("a span cannot change to a baked atlas; make it a label of its own");
    format.fonts = &own;
    format.families = families;
  }
  const double em = em_of(span, label.style);
  const auto [ascender, descender, above, below] = format.extent;
  format.extent = {ascender * em, descender * em, above * em, below * em};
  format.scale = em * scale_of(span.baseline);
  format.rise = em * rise_of(span.baseline);
  if (span.spacing) format.spacing = *span.spacing * em;
  format.weight = span.weight;
  format.is_italic = span.italic;
  if (!span.language.empty()) format.language = hb_language_from_string(span.language.c_str(), -1);
  for (const hb_feature_t& feature : parse_features(span.features))
    format.features.push_back(feature);
  format.align = span.align;
  if (span.icon) add_icon(*span.icon, is_vertical, fonts, format);
  format.has_ruby = !span.ruby.empty() && !span.icon;
  if (format.has_ruby) {
    const Format ruby = ruby_format(format, is_vertical);
    make_room(format.extent, ruby.rise + (ruby.scale * (is_vertical ? 0.5 : 0.88)), 0);
  }
}

}  // namespace

std::vector<hb_feature_t> parse_features(std::span<const std::string> features) {
  std::vector<hb_feature_t> parsed;
  for (const std::string& text : features) {
    if (hb_feature_from_string(text.c_str(), -1, &parsed.emplace_back()) == 0) {
      fail(
          R"("{}" is no OpenType feature; write them one by one, as in "smcp", "-liga" or "salt=2")",
          text);
    }
  }
  return parsed;
}

Vec2 size_of(const Icon& icon, double art_width) {
  if (icon.width > 0 && icon.height == 0 && !icon.file.empty())
    return {icon.width, icon.width / art_width};
  const double height = icon.height > 0 ? icon.height : 1;
  return {icon.width > 0 ? icon.width : height * art_width, height};
}

void list_formats(const Label& label, FontLibrary& fonts, std::vector<Format>& formats) {
  const Style& style = label.style;
  const auto& [listed, families] = fonts.open_list(style.font);
  formats.assign(label.spans.size() + 1,
                 {.fonts = &listed,
                  .families = families,
                  .spacing = style.spacing,
                  .language = hb_language_from_string(style.language.c_str(), -1),
                  .features = parse_features(style.features),
                  .extent = extent_of(label, *listed.front())});
  for (std::size_t i = 0; i < label.spans.size(); ++i)
    apply_span(label.spans[i], label, fonts, formats[i + 1]);
}

Format ruby_format(const Format& base, bool is_vertical) {
  return {.fonts = base.fonts,
          .families = base.families,
          .scale = base.scale * kRubyScale,
          .rise = base.rise + (base.scale * (is_vertical ? kRubyMiddleEm : kRubyBaselineEm)),
          .weight = base.weight,
          .is_italic = base.is_italic,
          .language = base.language};
}

bool shape_alike(const Format& a, const Format& b) {
  const auto are_equal = [](const hb_feature_t& x, const hb_feature_t& y) {
    return x.tag == y.tag && x.value == y.value && x.start == y.start && x.end == y.end;
  };
  return a.scale == b.scale && a.rise == b.rise && (a.spacing == 0) == (b.spacing == 0) &&
         a.language == b.language && !a.has_ruby && !b.has_ruby && a.icon == nullptr &&
         b.icon == nullptr && std::ranges::equal(a.features, b.features, are_equal);
}

}  // namespace isoglyph
