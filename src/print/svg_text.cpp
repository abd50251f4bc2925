#include "print/svg_text.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"
#include "label/frame.hpp"
#include "style/reach.hpp"

namespace isoglyph {
namespace {

/// Browsers count the spacing after the last letter when they centre a line, and Inkscape does not.
/// So a line that is spaced more widely than this is anchored at its start.
constexpr double kMostAnchoredSpacingEm = 0.1;

std::string css_string_of(std::string_view text) {
  std::string valid = on_one_line(with_valid_utf8(text));
  std::erase_if(valid, [](char c) { return c == '\'' || c == '\\' || c == ';'; });
  return "'" + valid + "'";
}

std::string css_of_font(const Font& font) {
  const FontTraits traits = font.traits();
  // Inkscape and librsvg know only the weights that are whole hundreds.
  std::string css =
      fmt::format("font-family:{};font-weight:{:.0f};font-style:{};", css_string_of(font.family()),
                  std::clamp(std::round(traits.weight / 100), 1.0, 9.0) * 100,
                  traits.is_italic ? "italic" : "normal");
  constexpr std::array kStretches{"ultra-condensed", "extra-condensed", "condensed",
                                  "semi-condensed",  "normal",          "semi-expanded",
                                  "expanded",        "extra-expanded"};
  const double step = std::clamp(std::round((traits.width_percent - 50) / 12.5), 0.0, 7.0);
  if (step != 4)
    css += fmt::format("font-stretch:{};", kStretches.at(static_cast<std::size_t>(step)));
  std::vector<std::string> axes;
  for (const Axis& axis : font.axes()) {
    if (axis.value != axis.standard)
      axes.push_back(fmt::format("{} {:g}", css_string_of(axis.tag), axis.value));
  }
  if (!axes.empty()) css += fmt::format("font-variation-settings:{};", fmt::join(axes, ","));
  return css;
}

std::string css_of_features(const Style& style, const Label::Span* span) {
  std::vector<std::string> names = style.features;
  if (span != nullptr) names.insert(names.end(), span->features.begin(), span->features.end());
  std::vector<std::string> settings;
  for (const hb_feature_t& feature : parse_features(names))
    settings.push_back(fmt::format("{} {}", css_string_of(letters_of(feature.tag)), feature.value));
  return settings.empty() ? "" : fmt::format("font-feature-settings:{};", fmt::join(settings, ","));
}

/// Adds a child with no white space before it, which would show.
pugi::xml_node append_tight(pugi::xml_node parent, const char* element) {
  parent.append_child(pugi::node_pcdata);
  const pugi::xml_node child = parent.append_child(element);
  parent.append_child(pugi::node_pcdata);
  return child;
}

/// Characters in one style.
struct LiveRun {
  std::string css;
  std::string text;
  double gap_pixels = 0;  ///< The gap before the run, which leaves room for a picture.
};

struct LiveLine {
  std::uint32_t number = 0;
  std::span<const TextGlyph> glyphs;
  double left = 0;  ///< In the straight layout.
  double right = 0;
  double added_spacing = 0;  ///< In the label's em.
  double anchor = 0;         ///< 0 is the line's left end, and 1 its right end.
};

class LiveTextWriter {
 public:
  LiveTextWriter(const VectorLabel& shapes, std::span<const std::string> paints)
      : shapes_(&shapes), text_(&shapes.geometry().text), paints_(paints) {
    const Layout& layout = text_->layout;
    for (std::size_t i = 0; i < layout.glyphs.size(); ++i) {
      const std::uint32_t line = layout.glyphs[i].line;
      pens_.push_back(i > 0 && layout.glyphs[i - 1].line == line
                          ? pens_.back() + layout.glyphs[i - 1].advance
                          : layout.lines[line].left);
    }
  }

  [[nodiscard]] std::vector<LiveLine> lines_of(std::span<const TextGlyph> glyphs) const {
    std::vector<LiveLine> lines;
    for (auto end = glyphs.begin(); end != glyphs.end();) {
      const auto first = end;
      const std::uint32_t number = set(*first).line;
      end = std::find_if(first, glyphs.end(),
                         [&](const TextGlyph& one) { return set(one).line != number; });
      const TextGlyph& last = *std::prev(end);
      LiveLine line{
          number, {first, end}, pens_[first->number], pens_[last.number] + set(last).advance};
      const std::optional<TextPath>& path = label().path;
      if (path && path->spread) line.added_spacing = spread_of(line);
      const bool has_gaps = last.number - first->number >= line.glyphs.size();
      if (text_->layout.lines[number].is_rtl) {
        line.anchor = 0.5;  // Viewers disagree on which end is the start.
      } else if (!has_gaps &&
                 label().style.spacing + line.added_spacing <= kMostAnchoredSpacingEm) {
        line.anchor = share_of(label().align, false);
      }
      lines.push_back(line);
    }
    return lines;
  }

  void write_straight(pugi::xml_node text, std::span<const LiveLine> lines) const {
    const Affine to_text =
        inverse(frame_of_live_text(*shapes_)) * frame_of(label()) * unbent_place(label(), *text_);
    const auto start_of = [&](const LiveLine& line) {
      return to_text({std::lerp(line.left, line.right, line.anchor),
                      text_->layout.lines[line.number].baseline});
    };
    const std::string css = runs_of(lines.front()).front().css;
    const Vec2 start = start_of(lines.front());
    // Inkscape spaces the lines that have its "line" role by the line height, and ignores their own
    // positions.
    const Vec2 step = lines.size() > 1 ? start_of(lines[1]) - start : Vec2();
    const bool is_regular =
        shapes_->geometry().spans(label()).empty() &&
        std::abs(is_vertical(label()) ? step.y : step.x) < 1e-3 &&
        std::ranges::all_of(
            lines,
            [&](const LiveLine& line) {
              const Vec2 expected = start + (step * static_cast<double>(&line - lines.data()));
              return length(start_of(line) - expected) < 1e-3 && runs_of(line).size() == 1 &&
                     runs_of(line).front().css == css;
            });
    const double line_height = lines.size() > 1 ? length(step) / label().style.size : 1.2;
    start_text(
        text, fmt::format("{}{}line-height:{:.5g};{}", css, css_of_line(lines.front()), line_height,
                          is_vertical(label()) ? "writing-mode:vertical-rl" : ""));
    with(text, "transform", svg_matrix_of(frame_of_live_text(*shapes_)), "x",
         isoglyph::rounded(start.x, 1e3), "y", isoglyph::rounded(start.y, 1e3));
    for (const LiveLine& line : lines) {
      const Vec2 at = start_of(line);
      const pugi::xml_node tspan =
          with(append_tight(text, "tspan"), "x", isoglyph::rounded(at.x, 1e3), "y",
               isoglyph::rounded(at.y, 1e3));
      if (is_regular) with(tspan, "sodipodi:role", "line");
      if (css_of_line(line) != css_of_line(lines.front())) with(tspan, "style", css_of_line(line));
      write_runs(tspan, line, css);
    }
  }

  void write_curved(pugi::xml_node text, pugi::xml_node path, const std::string& path_id,
                    LiveLine line, const Bend& bend) const {
    const Affine frame = frame_of(label());
    const double baseline = text_->layout.lines[line.number].baseline;
    const Bend to_pixels = [&](Vec2 p) { return frame(bend(p)); };
    // The path continues past both ends, because a viewer drops the letters that do not fit on it.
    const double margin = std::max((line.right - line.left) / 2, 2.0);
    std::string data;
    const double before = add_baseline(data, to_pixels, line.left - margin, line.left, baseline);
    const double under = add_baseline(data, to_pixels, line.left, line.right, baseline);
    add_baseline(data, to_pixels, line.right, line.right + margin, baseline);
    with(path, "id", path_id, "d", data);
    // On a concave curve the letters keep their spacing at their tops, so their feet are further
    // apart.
    const double stretch = ((under / label().style.size) - (line.right - line.left)) /
                           static_cast<double>(line.glyphs.size());
    const double half_gap = std::abs(stretch) > 0.002 ? stretch / 2 : 0;
    line.added_spacing += 2 * half_gap;
    const std::string css = runs_of(line).front().css;
    start_text(text, css + css_of_line(line));
    const double offset =
        before + (under * line.anchor) + (half_gap * label().style.size * (1 - (2 * line.anchor)));
    write_runs(with(append_tight(text, "textPath"), "xlink:href", "#" + path_id, "startOffset",
                    isoglyph::rounded(offset, 1e3)),
               line, css);
  }

 private:
  [[nodiscard]] const Label& label() const { return shapes_->label(); }
  [[nodiscard]] const Layout::Glyph& set(const TextGlyph& glyph) const {
    return text_->layout.glyphs[glyph.number];
  }

  /// Appends the curve between two places on a baseline. Returns its length in pixels.
  static double add_baseline(std::string& data, const Bend& bend, double from, double to,
                             double baseline) {
    constexpr int kChords = 4;
    const int pieces = static_cast<int>(std::clamp(std::ceil((to - from) / 1.5), 1.0, 1000.0));
    const double step = (to - from) / pieces;
    const auto add = [&](char verb, Vec2 p) {
      data += fmt::format("{}{:.2f} {:.2f}", verb, p.x, p.y);
    };
    if (data.empty()) add('M', bend({from, baseline}));
    double total = 0;
    for (int i = 0; i < pieces; ++i) {
      const Vec2 start{from + (step * i), baseline};
      const Vec2 end{start.x + step, baseline};
      add('C', bend(start) + (tangent_map(bend, start).x_axis * (step / 3)));
      add(' ', bend(end) - (tangent_map(bend, end).x_axis * (step / 3)));
      add(' ', bend(end));
      const Vec2 chord{step / kChords, 0};
      for (int j = 0; j < kChords; ++j)
        total += length(bend(start + (chord * (j + 1))) - bend(start + (chord * j)));
    }
    return total;
  }

  /// The letter spacing that makes a line fill its path. Most pairs have no kerning, so the median
  /// of all the pairs is used.
  [[nodiscard]] double spread_of(const LiveLine& line) const {
    std::vector<double> extras;
    for (const TextGlyph& glyph : line.glyphs.first(line.glyphs.size() - 1)) {
      const ShapedText::Source& source = text_->sources[glyph.number];
      const double natural = source.typeface->font->load_glyph(source.glyph).advance *
                             source.typeface->ems_per_unit * set(glyph).size;
      if (natural > 0) extras.push_back(set(glyph).advance - natural - label().style.spacing);
    }
    std::ranges::sort(extras);
    return extras.empty() ? 0 : extras[extras.size() / 2];
  }

  [[nodiscard]] std::string css_of_line(const LiveLine& line) const {
    constexpr std::array kAnchors{"start", "middle", "end"};
    return fmt::format("text-anchor:{};direction:{};",
                       kAnchors.at(static_cast<std::size_t>(2 * line.anchor)),
                       text_->layout.lines[line.number].is_rtl ? "rtl" : "ltr");
  }

  [[nodiscard]] std::string css_of_glyph(const TextGlyph& glyph, const LiveLine& line) const {
    const ShapedText::Source& source = text_->sources[glyph.number];
    const Style& style = label().style;
    const Label::Span* span = span_at(shapes_->geometry().spans(label()), glyph.begin);
    const double scale = text_->layout.scale;
    const double own =
        span != nullptr && span->spacing ? *span->spacing * set(glyph).size : style.spacing * scale;
    // Spacing would tear joined letters apart.
    const double spacing = source.traits.is_joined ? 0 : own + line.added_spacing;
    std::string css = css_of_font(*source.typeface->font) + css_of_features(style, span);
    css += fmt::format("font-size:{:.5g}px;letter-spacing:{:.5g}px;", set(glyph).size * style.size,
                       isoglyph::rounded(spacing * style.size, 1e3));
    return css;
  }

  /// How far a superscript or a subscript is off its line, as CSS.
  [[nodiscard]] std::string css_of_rise(const TextGlyph& glyph, const LiveLine& line) const {
    const auto spans = shapes_->geometry().spans(label());
    const Label::Span* span = span_at(spans, glyph.begin);
    if (span == nullptr || span->baseline == Label::Span::Baseline::normal) return {};
    const auto first = std::ranges::find_if(
        line.glyphs, [&](const TextGlyph& one) { return span_at(spans, one.begin) == span; });
    const double rise = set(*first).y - text_->layout.lines[line.number].baseline;
    return fmt::format("baseline-shift:{:.5g}px;", rise * label().style.size);
  }

  /// Returns the runs in logical order.
  [[nodiscard]] std::vector<LiveRun> runs_of(const LiveLine& line) const {
    constexpr std::string_view kSoftHyphenBytes = "\xC2\xAD";
    std::vector<TextGlyph> glyphs(line.glyphs.begin(), line.glyphs.end());
    std::ranges::stable_sort(glyphs, {}, &TextGlyph::begin);
    const auto inked =
        std::ranges::find_if(glyphs, [](const TextGlyph& one) { return !!one.part; });
    std::string paint = inked == glyphs.end() ? "" : paints_[inked->part.value_or(0)];
    std::vector<LiveRun> runs;
    const bool is_reordered = has_rtl_text(*shapes_);
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
      const TextGlyph& glyph = glyphs[i];
      if (i > 0 && glyph.begin == glyphs[i - 1].begin) continue;
      if (glyph.part) paint = paints_[*glyph.part];
      const double gap_em =
          i == 0 || is_reordered ? 0 : pens_[glyph.number] - pens_[glyphs[i - 1].number + 1];
      std::string css = css_of_glyph(glyph, line) + paint + css_of_rise(glyph, line);
      if (runs.empty() || runs.back().css != css || gap_em != 0)
        runs.push_back({std::move(css), {}, gap_em * label().style.size});
      const std::string_view bytes =
          std::string_view(shapes_->text()).substr(glyph.begin, glyph.end - glyph.begin);
      runs.back().text += bytes == kSoftHyphenBytes && glyph.part ? "-" : on_one_line(bytes);
    }
    return runs;
  }

  void start_text(pugi::xml_node text, const std::string& css) const {
    with(text, "xml:space", "preserve", "style", own_declarations(css));
    if (!label().style.language.empty())
      with(text, "xml:lang", on_one_line(with_valid_utf8(label().style.language)));
  }

  /// SVG does not inherit `baseline-shift`, so only a run may have that declaration.
  static std::string own_declarations(std::string css) {
    const std::size_t shift = css.find("baseline-shift");
    if (shift != std::string::npos) css.erase(shift, css.find(';', shift) + 1 - shift);
    return css;
  }

  /// `css` holds the declarations that the text element already has.
  void write_runs(pugi::xml_node parent, const LiveLine& line, const std::string& css) const {
    for (const LiveRun& run : runs_of(line)) {
      pugi::xml_node node = parent;
      const bool differs = run.css != own_declarations(css);
      if (differs || run.gap_pixels != 0) node = append_tight(parent, "tspan");
      if (differs) with(node, "style", run.css);
      if (run.gap_pixels != 0) with(node, is_vertical(label()) ? "dy" : "dx", run.gap_pixels);
      node.append_child(pugi::node_pcdata).set_value(run.text.c_str());
    }
  }

  const VectorLabel* shapes_;
  const ShapedText* text_;
  std::span<const std::string> paints_;
  std::vector<double> pens_;  ///< Where each glyph's advance starts.
};

/// Returns the slant of each part that is a glyph of a font.
std::vector<double> slants_of(const VectorLabel& shapes) {
  std::vector<double> slants;
  for (std::size_t i = 0; i < shapes.parts().list.size(); ++i) {
    const Part& part = shapes.parts().list[i];
    if (part.kind == Part::Kind::letters &&
        shapes.geometry().text.sources[part.first].typeface->font)
      slants.push_back(shapes.slant(i));
  }
  sort_unique(slants);
  return slants;
}

}  // namespace

std::string_view obstacle_to_live_text(const VectorLabel& shapes) {
  const Label& label = shapes.label();
  const ShapedText& text = shapes.geometry().text;
  const auto has_role = [&](GlyphTraits::Role role) {
    return std::ranges::any_of(text.sources,
                               [&](const auto& one) { return one.traits.role == role; });
  };
  const auto spans = shapes.geometry().spans(label);
  const auto is_justified = [](const Label::Span& one) {
    return one.align == Label::Align::justify;
  };
  const std::vector<double> slants = slants_of(shapes);
  const bool leans = std::ranges::any_of(slants, [](double slant) { return slant != 0; });
  const bool has_gradients = std::ranges::any_of(
      shapes.styles(), [](const Style* style) { return has_gradient(style->fill); });
  if (label.warp) return "a warp";
  if (animates_itself(label, spans)) return "letters that are animated or revealed";
  if (has_role(GlyphTraits::Role::ruby)) return "ruby";
  if (has_role(GlyphTraits::Role::ellipsis)) return "an ellipsis";
  if (shapes.text().find('\t') != std::string::npos) return "tabs";
  if (text.layout.lines.size() > 1 &&
      (label.align == Label::Align::justify || std::ranges::any_of(spans, is_justified)))
    return "justified lines";
  if (is_vertical(label) && !is_straight(label)) return "columns on a curve";
  if (slants.size() > 1) return "a slant on only some letters";
  if (leans && (!is_straight(label) || is_vertical(label)))
    return "a slant on a curve or in a column";
  if (has_gradients && !is_straight(label)) return "a gradient on a curve";
  if (has_rtl_text(shapes) && live_glyphs_of(shapes).size() < text.sources.size())
    return "pictures among right-to-left letters";
  return {};
}

std::vector<TextGlyph> live_glyphs_of(const VectorLabel& shapes) {
  std::vector<TextGlyph> glyphs = text_glyphs_of(shapes);
  std::erase_if(glyphs, [&](const TextGlyph& glyph) {
    return glyph.part && shapes.parts().list[*glyph.part].kind == Part::Kind::picture;
  });
  if (std::ranges::none_of(glyphs, [](const TextGlyph& one) { return !!one.part; })) glyphs.clear();
  return glyphs;
}

Affine frame_of_live_text(const VectorLabel& shapes) {
  const Label& label = shapes.label();
  if (!is_straight(label)) return {};
  const std::vector<double> slants = slants_of(shapes);
  return frame_of(label) * scaling(1 / label.style.size, 1 / label.style.size) *
         Affine{{1, 0}, {slants.empty() ? 0 : -slants.front(), 1}};
}

pugi::xml_node add_live_text(pugi::xml_node parent, pugi::xml_node defs, const std::string& id,
                             const VectorLabel& shapes, std::span<const TextGlyph> glyphs,
                             std::span<const std::string> paints) {
  const LiveTextWriter writer(shapes, paints);
  const std::vector<LiveLine> lines = writer.lines_of(glyphs);
  // Inkscape takes only one path in a text.
  const bool is_one_text = is_straight(shapes.label()) || lines.size() == 1;
  pugi::xml_node node = with(parent.append_child(is_one_text ? "text" : "g"), "id", id);
  if (is_straight(shapes.label())) {
    writer.write_straight(node, lines);
    return node;
  }
  const std::vector<Bend> bends =
      bends_of_lines(shapes.label(), shapes.geometry().text, shapes.parts());
  for (const LiveLine& line : lines) {
    writer.write_curved(is_one_text ? node : node.append_child("text"), defs.append_child("path"),
                        fmt::format("{}-baseline-{}", id, line.number), line, bends[line.number]);
  }
  return node;
}

}  // namespace isoglyph
