#include "label/label_geometry.hpp"

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "label/frame.hpp"
#include "label/leader.hpp"
#include "style/limits.hpp"
#include "style/reach.hpp"
#include "text/layout_key.hpp"

namespace isoglyph {
namespace {

void append_curve(std::string& key, const Curve& curve) {
  append_native(key, std::array{curve.points.size(), curve.data.size()});
  for (const Curve::Point point : curve.points) append_native(key, point);
  key += curve.data;
}

void append_shape(std::string& key, const auto& numbers) { append_native(key, numbers); }
void append_shape(std::string& key, const TextWarp::Curves& curves) {
  append_curve(key, curves.top);
  append_curve(key, curves.bottom);
}

/// With the text, this is all that the meaning of a label's markup depends on.
void append_markup_key(const Label& label, std::string& key) {
  append_native(key, reinterpret_cast<std::uintptr_t>(label.tags.get()));
  append_native(key, std::array{label.style.size, static_cast<double>(label.style.outlines.size()),
                                static_cast<double>(label.align)});
  for (const auto& [width, color, join] : label.style.outlines) {
    append_native(key, std::array{width, static_cast<double>(join)});
    append_native(key, color);
  }
}

}  // namespace

/// Returns the label with spans in place of its markup. It is valid until the next call.
const Label& GeometryBuilder::read_markup(const Label& label, LabelGeometry& set) {
  key_.clear();
  append_markup_key(label, key_);
  key_ += label.text;
  if (!set.markup || set.markup->key != key_) {
    ParsedMarkup parsed = parse_markup(label);
    for (const Label::Span& span : parsed.spans) check_span(span);
    for (const std::string& warning : parsed.warnings)
      fonts().warn(fmt::format("{} {}", name_of(label), warning));
    set.markup = std::make_shared<const LabelGeometry::Markup>(
        LabelGeometry::Markup{std::move(parsed), key_, label.tags});
  }
  plain_ = label;
  plain_.text = set.markup->parsed.text;
  plain_.spans = set.markup->parsed.spans;
  return plain_;
}

/// Widens the letter spacing until the text fills its path. Spacing never parts joined letters.
ShapedText GeometryBuilder::spread(const Label& label, const TextPath& path) {
  Label spaced = label;
  spaced.wrap_width = 0;
  spaced.box.reset();
  const auto with_spacing = [&](double more) {
    // The spacing is never exactly 0, so that both layouts have the same ligatures.
    spaced.style.spacing = label.style.spacing + more + 1e-9;
    return engine_.lay_out(spaced);
  };
  const Layout tight = with_spacing(0).layout;
  const Layout loose = with_spacing(1).layout;
  const BaselinePath baseline_path = baseline_on_path(path, label, tight, [](std::string_view) {});
  // On a closed path, the text's ends are a space apart.
  constexpr double kSpaceEm = 0.3;
  const bool is_ring = length(baseline_path.track.stations().back().at -
                              baseline_path.track.stations().front().at) < 1;
  double more = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < tight.lines.size(); ++i) {
    const Layout::Line& line = tight.lines[i];
    const double gaps = std::round(loose.lines[i].width - line.width);
    const double room = ruler_for(baseline_path, tight, line).length() - line.width;
    if (gaps > 0) more = std::min(more, is_ring ? (room - kSpaceEm) / (gaps + 2) : room / gaps);
  }
  return more > 0 && std::isfinite(more) ? with_spacing(more) : engine_.lay_out(label);
}

LabelGeometry GeometryBuilder::build(const Label& label) {
  LabelGeometry set;
  lay_out(label, false, set);
  set.text.paragraphs.reset();
  bend(label, set);
  return set;
}

void GeometryBuilder::lay_out(const Label& label, bool is_animated, LabelGeometry& set) {
  finder_.forget_text();
  set.has_parts = {};
  set.arrangement.reset();
  if (!label.markup) set.markup.reset();
  const Label& plain = label.markup ? read_markup(label, set) : label;
  set.splits_clusters = is_animated || animates_itself(label, plain.spans);
  if (label.path && label.path->spread) {
    set.text = spread(plain, *label.path);
  } else {
    engine_.lay_out(plain, set.text);
  }
}

void GeometryBuilder::bend(const Label& label, LabelGeometry& set) {
  if (!needs_arrangement(label)) return;
  Arrangement arrangement = arrange(
      label, set.text, parts_of(set, label),
      [&](std::string_view what) { fonts().warn(fmt::format("{} {}", name_of(label), what)); });
  if (Parts& parts = set.parts[1]; !label.leader.empty() && !parts.list.empty()) {
    const std::size_t first = parts.list.size();
    add_leader(label, parts, arrangement);
    finder_.identify_rectangles(set.text, first, parts);
  }
  arrangement.first_id = finder_.new_ids(arrangement.parts.size());
  set.arrangement = std::move(arrangement);
}

const Parts& GeometryBuilder::parts_of(LabelGeometry& set, const Label& label) {
  const bool merges_joined = needs_arrangement(label) || looks_inside(label.style);
  const std::size_t which = merges_joined ? 1 : 0;
  if (!set.has_parts.at(which))
    finder_.find(set.text, label, set.spans(label), {merges_joined, !set.splits_clusters},
                 set.parts.at(which));
  set.has_parts.at(which) = true;
  return set.parts.at(which);
}

void GeometryBuilder::close_fonts_if(const std::function<bool(const Typeface&)>& is_closing) {
  fonts().close_if([&](const Typeface& typeface) {
    if (!is_closing(typeface)) return false;
    finder_.forget_glyphs(typeface);
    return true;
  });
}

std::vector<Shape> GeometryBuilder::outlines(LabelGeometry& set, const Label& label) {
  if (const StoredAtlas* atlas = set.text.typefaces.front()->atlas.get())
    fail("{} is a baked atlas, which has no outlines; name the font itself", atlas->name);
  const Parts& parts = parts_of(set, label);
  std::vector<Shape> shapes;
  shapes.reserve(parts.list.size());
  for (std::size_t i = 0; i < parts.list.size(); ++i) {
    shapes.push_back(transformed(outlines_of(set.text, parts, i, slant_of(label.style),
                                             set.arrangement ? &*set.arrangement : nullptr),
                                 frame_of(label)));
  }
  return shapes;
}

bool animates_itself(const Label& label, std::span<const Label::Span> spans) {
  return label.reveal || std::ranges::any_of(spans, [](const Label::Span& span) {
           return !span.animations.empty();
         });
}

void append_label_key(const Label& label, std::string& key) {
  append_layout_key(label, key);
  const auto bit = [](bool is_on, int place) { return is_on ? 1 << place : 0; };
  key += static_cast<char>(bit(label.markup, 0) + bit(label.reveal.has_value(), 1) +
                           bit(label.leader.empty(), 2));
  if (!label.leader.empty()) {
    append_native(key, label.leader.size());
    for (const Vec2 point : leader_in_em(label)) append_native(key, point);
  }
  if (label.markup) append_markup_key(label, key);
  for (const Label::Span& span : label.spans) {
    key += static_cast<char>(bit(span.underline == true, 0) + bit(span.strikethrough == true, 1) +
                             bit(span.highlight.has_value(), 2) + bit(span.animations.empty(), 3) +
                             bit(span.oblique.has_value(), 4) + bit(trails_off(span), 5));
    if (span.oblique) append_native(key, *span.oblique);
  }
  if (is_straight(label)) return;
  append_native(key, std::array{label.curvature, label.style.oblique,
                                has_own_place(label) ? label.style.size : 0});
  if (const auto& path = label.path) {
    key += {'p', static_cast<char>(path->upright), static_cast<char>(path->spread)};
    append_native(key,
                  std::array{path->offset, path->at.value_or(-1), path->smoothing.value_or(-1)});
    append_curve(key, path->curve);
  }
  if (const auto& warp = label.warp) {
    key += {'w', static_cast<char>(warp->box), static_cast<char>(warp->shape.index())};
    std::visit([&](const auto& shape) { append_shape(key, shape); }, warp->shape);
  }
}

std::string name_of(const Label& label) {
  constexpr std::size_t kMostCharacters = 32;
  return fmt::format("\"{}\"", on_one_line(label.text, kMostCharacters));
}

}  // namespace isoglyph
