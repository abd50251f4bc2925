#include "text/layout.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include <utf8.h>

#include "base/bytes.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"
#include "text/line_breaks.hpp"

namespace isoglyph {
namespace {

using Line = std::vector<ShapedGlyph>;

constexpr char16_t kSoftHyphen = 0xAD;

void check_spans(const Label& label) {
  const std::string& text = label.text;
  std::size_t last = 0;
  for (const Label::Span& span : label.spans) {
    if (span.begin < last || span.end < span.begin || span.end > text.size()) {
      fail("the span from byte {} to {} overlaps another or leaves the text; list spans in order",
           span.begin, span.end);
    }
    last = span.end;
  }
}

double width_of(const Line& line) {
  return std::transform_reduce(line.begin(), line.end(), 0.0, std::plus(),
                               [](const ShapedGlyph& glyph) { return glyph.advance; });
}

/// Fills lines greedily. Each is shaped by itself, since a break changes kerning and joining.
class Wrapper {
 public:
  Wrapper(Paragraph& paragraph, LineShaper& shaper, double width_em, const Line& whole)
      : paragraph_(&paragraph),
        shaper_(&shaper),
        width_em_(width_em),
        pen_(paragraph.units.size() + 1) {
    for (const ShapedGlyph& glyph : whole) pen_[glyph.unit + 1] += glyph.advance;
    std::partial_sum(pen_.begin(), pen_.end(), pen_.begin());
    // A word that is too long is cut between clusters, but never inside a ligature or a conjunct.
    for (const ShapedGlyph& glyph : whole) {
      if (glyph.unit > 0 && paragraph.units[glyph.unit].starts_cluster)
        cluster_ends_.push_back(glyph.unit);
    }
    cluster_ends_.push_back(paragraph.units.size());
    std::ranges::sort(cluster_ends_);
  }

  void wrap(const std::vector<std::size_t>& word_ends, std::vector<Line>& lines) {
    for (std::size_t begin = 0; begin < paragraph_->units.size();) {
      Line line;
      std::size_t end = fit(begin, word_ends, line);
      if (end == begin) end = fit(begin, cluster_ends_, line);
      if (end == begin) {
        end = *std::ranges::upper_bound(cluster_ends_, begin);
        while (end < paragraph_->text.size() && hangs(end)) ++end;
        line = shape(begin, end);
      }
      lines.push_back(std::move(line));
      begin = end;
    }
  }

 private:
  [[nodiscard]] bool hangs(std::size_t unit) const {
    const char16_t c = paragraph_->text[unit];
    return c == u' ' || c == 0x3000 || (c >= 0x2000 && c <= 0x200B && c != 0x2007);
  }

  [[nodiscard]] std::size_t without_spaces(std::size_t begin, std::size_t end) const {
    while (end > begin && hangs(end - 1)) --end;
    return end;
  }

  Line shape(std::size_t begin, std::size_t end) {
    char16_t& last = paragraph_->text[end - 1];
    const char16_t given = last;
    if (last == kSoftHyphen && end < paragraph_->text.size()) last = u'-';
    Line line;
    shaper_->shape(*paragraph_, begin, without_spaces(begin, end), line);
    last = given;
    return line;
  }

  /// The last of `ends` up to which the line fits, or `begin`.
  std::size_t fit(std::size_t begin, const std::vector<std::size_t>& ends, Line& line) {
    // The whole paragraph's advances hold the spacing and kerning after a line's last letter.
    constexpr double kDoubtEm = 1;
    constexpr double kRoundingEm = 1e-9;
    const auto first = std::ranges::upper_bound(ends, begin);
    auto end = std::partition_point(first, ends.end(), [&](std::size_t at) {
      return pen_[without_spaces(begin, at)] - pen_[begin] <= width_em_ + kDoubtEm;
    });
    while (end != first) {
      line = shape(begin, *--end);
      if (width_of(line) <= width_em_ + kRoundingEm) return *end;
    }
    return begin;
  }

  Paragraph* paragraph_;
  LineShaper* shaper_;
  double width_em_;
  std::vector<double> pen_;  ///< The advance before each unit.
  std::vector<std::size_t> cluster_ends_;
};

void add_line(const Label& label, const Paragraph& paragraph, const Line& line, double line_height,
              ShapedText& set) {
  Typefaces& used = set.typefaces;
  Layout& layout = set.layout;
  const auto number = static_cast<std::uint32_t>(layout.lines.size());
  const double width = width_of(line);
  double pen = 0 - (width * static_cast<int>(label.align) / 2);
  const double baseline = 0 - (number * line_height);
  layout.lines.push_back({pen, baseline, width});
  hb_script_t script = HB_SCRIPT_LATIN;
  bool joins = false;
  for (const ShapedGlyph& glyph : line) {
    const Typeface& typeface = *glyph.typeface;
    const auto font = static_cast<std::uint32_t>(std::ranges::find(used, &typeface) - used.begin());
    if (font == used.size()) used.push_back(&typeface);
    std::uint32_t index = glyph.glyph == kNoGlyph ? 0 : glyph.glyph;
    if (typeface.stored != nullptr && glyph.glyph != kNoGlyph)
      index = typeface.stored->glyphs[index].index;
    const Paragraph::Unit& unit = paragraph.units[glyph.unit];
    layout.glyphs.push_back({index, font, unit.byte, number, pen + glyph.offset.x,
                             baseline + glyph.offset.y, glyph.advance});
    if (std::exchange(script, unit.script) != unit.script) joins = is_joined(script);
    set.sources.push_back({&typeface, glyph.glyph, joins});
    pen += glyph.advance;
  }
}

/// The embedding levels of each line that shares its paragraph with other lines. The levels of the
/// other lines are left empty, and so is the whole list if there are no such lines.
std::vector<std::vector<std::uint8_t>> levels_across_separators(
    const Label& label, std::span<const std::string_view> lines) {
  const auto continues = [&](std::size_t i) {
    const std::string_view between(std::to_address(lines[i - 1].end()),
                                   std::to_address(lines[i].begin()));
    return between == "\u2028" || between == "\v";
  };
  std::vector<std::vector<std::uint8_t>> levels;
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
    if (text[i] >= ' ' && text[i] <= '~') continue;
    const auto end = std::ranges::find_if(
        kEnds, [&](std::string_view one) { return text.substr(i).starts_with(one); });
    if (end == kEnds.end()) continue;
    paragraphs.push_back(text.substr(start, i - start));
    start = i + end->size();
    i = start - 1;
  }
  paragraphs.push_back(text.substr(start));
}

void append_text(std::string& key, const std::string& text) {
  append_native(key, text.size());
  key += text;
}

void append_texts(std::string& key, const std::vector<std::string>& texts) {
  append_native(key, texts.size());
  for (const std::string& text : texts) append_text(key, text);
}

}  // namespace

void check_text(std::string_view text) {
  if (text.size() > kMaxLabelBytes) {
    fail(ErrorCode::over_limit,
         "a label of {} bytes is over the limit of {} MiB; cut it into several", text.size(),
         kMaxLabelBytes >> 20U);
  }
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

void LayoutEngine::add_paragraph(const Label& label, double line_height, ShapedText& set) {
  if (paragraph_.has_lost_marks)
    fonts_.warn(fmt::format("a letter has over {} marks; the others are left out", kMostMarks));
  for (const Paragraph::Unit& unit : paragraph_.units) {
    if (unit.starts_cluster) set.cluster_starts.push_back(unit.byte);
  }
  const double wrap_em = label.wrap_width / label.style.size;
  shaper_.shape(paragraph_, 0, paragraph_.units.size(), line_);
  if (wrap_em == 0 || width_of(line_) <= wrap_em) {
    add_line(label, paragraph_, line_, line_height, set);
    return;
  }
  std::vector<Line> lines;
  Wrapper(paragraph_, shaper_, wrap_em, line_)
      .wrap(find_line_breaks(paragraph_, label.style.language, breaks_, fonts_), lines);
  for (const Line& line : lines) add_line(label, paragraph_, line, line_height, set);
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

ShapedText LayoutEngine::lay_out(const Label& label) {
  ShapedText set;
  lay_out(label, set);
  return set;
}

void LayoutEngine::lay_out(const Label& label, ShapedText& set) {
  check_text(label.text);
  check_spans(label);
  const Style& style = label.style;
  // The listed fonts keep their places, whichever of them are used.
  set.typefaces = fonts_.open(style.font);
  const Typeface& first = *set.typefaces.front();
  const double line_height = style.line_height > 0 ? style.line_height : first.line_height;

  Layout& layout = set.layout;
  const auto start_anew = [&](auto& list, std::size_t room) {
    list.clear();
    list.reserve(room);
  };
  start_anew(layout.glyphs, label.text.size());
  start_anew(set.sources, label.text.size());
  start_anew(set.cluster_starts, label.text.size());
  layout.lines.clear();
  layout.missing.clear();
  shaper_.set_style(style);
  split_at_line_ends(label.text, texts_);
  const std::vector<std::vector<std::uint8_t>> levels = levels_across_separators(label, texts_);
  for (std::size_t i = 0; i < texts_.size(); ++i) {
    itemize(label, texts_[i], levels.empty() ? std::span<const std::uint8_t>() : levels[i], fonts_,
            breaks_, layout.missing, paragraph_);
    add_paragraph(label, line_height, set);
    if (i + 1 < texts_.size()) {
      const char* line_end = std::to_address(texts_[i].end());
      set.cluster_starts.push_back(static_cast<std::uint32_t>(line_end - label.text.data()));
    }
  }

  const Layout::Line widest = std::ranges::max(layout.lines, {}, &Layout::Line::width);
  layout.left = widest.left;
  layout.width = widest.width;
  layout.top = first.ascender;
  layout.height = first.ascender - first.descender - layout.lines.back().baseline;
  layout.fonts.resize(set.typefaces.size());
  for (std::size_t i = 0; i < layout.fonts.size(); ++i) layout.fonts[i] = set.typefaces[i]->name;
  sort_unique(layout.missing);
  warn_of_missing(set);
}

void append_layout_key(const Label& label, std::string& key) {
  const Style& style = label.style;
  append_text(key, label.text);
  append_texts(key, style.font);
  append_texts(key, style.features);
  append_text(key, style.language);
  append_native(key, std::array{style.spacing, style.line_height, label.wrap_width / style.size});
  key += {static_cast<char>(style.direction), static_cast<char>(label.align),
          static_cast<char>(style.system_fallback)};
  for (const Label::Span& span : label.spans) {
    append_native(key, std::array{span.begin, span.end});
    append_texts(key, span.font);
  }
}

}  // namespace isoglyph
