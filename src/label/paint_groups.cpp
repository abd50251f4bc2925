#include "label/paint_groups.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "label/frame.hpp"

namespace isoglyph {
namespace {

/// How far synthetic bold moves the letters' edge outwards.
constexpr double kEmboldeningEm = 0.018;

bool has_own_paint(const Label::Span& span) {
  return span.thickness || span.outlines || span.glow || span.shadow || (span.paint && !span.fill);
}

void append_stops(std::string& key, const std::vector<Style::Stop>& stops) {
  append_native(key, stops.size());
  for (const Style::Stop& stop : stops) append_native(key, stop);
}

void append_own_paint(std::string& key, const Label::Span& span) {
  for (const bool is_given : {span.thickness.has_value(), span.glow.has_value(),
                              span.shadow.has_value(), span.outlines.has_value()})
    key += is_given ? '1' : '0';
  if (span.thickness) append_native(key, *span.thickness);
  if (span.glow) append_native(key, *span.glow);
  if (span.shadow) append_native(key, *span.shadow);
  if (span.outlines) {
    append_native(key, span.outlines->size());
    for (const auto& [width, color, join] : *span.outlines) {
      append_native(key, std::array{width, static_cast<double>(join)});
      append_native(key, color);
    }
  }
  if (!span.paint || span.fill) return;
  append_native(key, span.paint->color);
  append_native(key, std::array{span.paint->angle, span.paint->texture_size});
  append_stops(key, span.paint->gradient);
  append_stops(key, span.paint->by_edge);
  for (const auto unit : span.paint->texture.native()) append_native(key, unit);
}

bool continues_gradient(const Label::Span& before, const Label::Span& span) {
  const auto numbers_of = [](const Style::Stop& stop) {
    return std::tuple(stop.at, stop.color.red, stop.color.green, stop.color.blue, stop.color.alpha);
  };
  return before.end == span.begin && before.paint && span.paint &&
         before.paint->angle == span.paint->angle &&
         std::ranges::equal(before.paint->gradient, span.paint->gradient, {}, numbers_of,
                            numbers_of);
}

void scale_outlines(std::vector<Style::Outline>& outlines, double factor) {
  for (Style::Outline& outline : outlines) outline.width *= factor;
}

void scale_shadow(Style::Shadow& shadow, double factor) {
  for (double* length : {&shadow.x, &shadow.y, &shadow.softness}) *length *= factor;
}

/// All that decides which group a part is in.
struct PartPaint {
  Part::Kind kind = Part::Kind::letters;
  double size = 1;
  bool is_emboldened = false;
  const Label::Span* span = nullptr;  ///< Null unless the span affects the group's style.

  friend bool operator==(const PartPaint&, const PartPaint&) = default;
};

PartPaint paint_of(const Part& part, const ShapedText& text, std::span<const Label::Span> spans) {
  using enum Part::Kind;
  PartPaint paint{part.kind == stroke || part.kind == leader ? letters : part.kind,
                  part.count == 0 ? text.layout.scale : size_of(text.layout, part),
                  part.kind == letters && text.sources[part.first].traits.is_emboldened};
  if (part.span > 0 && (part.kind == highlight || has_own_paint(spans[part.span - 1])))
    paint.span = &spans[part.span - 1];
  return paint;
}

/// A span's own lengths are in the span's em. Lengths that it inherits stay in the label's em, as
/// in CSS, so that one outline runs round letters of all sizes.
void make_style(const Label& label, double shrink, const PartPaint& paint, Style& style) {
  style = label.style;
  if (shrink != 1) scale_paint(style, shrink);
  if (paint.kind == Part::Kind::highlight) {
    style = {.size = style.size,
             .fill = {paint.span->highlight.value_or(Color())},
             .opacity = style.opacity,
             .antialias = style.antialias};
    return;
  }
  if (const Label::Span* span = paint.span) {
    const double em = em_of(*span, label.style) * shrink;
    if (span->thickness) style.thickness = *span->thickness * em;
    if (span->outlines) scale_outlines(style.outlines = *span->outlines, em);
    if (span->glow) style.glow = {span->glow->width * em, span->glow->color};
    if (span->shadow) scale_shadow(style.shadow = *span->shadow, em);
    if (span->paint && !span->fill) (style.fill = *span->paint).texture_size *= em;
  }
  if (paint.is_emboldened) style.thickness += kEmboldeningEm * paint.size;
  if (paint.kind == Part::Kind::picture) {
    // The corners of a silhouette that was traced from pixels mean nothing.
    for (Style::Outline& outline : style.outlines) outline.join = Style::Join::round;
    style.fill = {style.fill.color};
    style.thickness = 0;
    style.bevel = {};
    style.small_text = false;
  }
}

}  // namespace

bool is_one_group(const Label& label, const LabelGeometry& geometry, const Parts& parts) {
  return parts.are_uniform && std::ranges::none_of(geometry.spans(label), has_own_paint);
}

void scale_paint(Style& style, double factor) {
  for (double* length : {&style.thickness, &style.fill.texture_size, &style.glow.width,
                         &style.halo.width, &style.halo.softness, &style.halo.blur,
                         &style.bevel.width, &style.noise.thickness, &style.noise.size})
    *length *= factor;
  for (Style::Stop& stop : style.ramp) stop.at *= factor;
  scale_outlines(style.outlines, factor);
  scale_shadow(style.shadow, factor);
}

std::span<PaintGroup> PaintGrouper::group(const Label& label, const LabelGeometry& geometry,
                                          const Parts& parts) {
  // Most labels have only a few groups. A linear search of those needs no allocation.
  constexpr std::size_t kFewGroups = 16;
  keys_.resize(kFewGroups);
  if (!by_key_.empty()) by_key_.clear();
  std::size_t count = 0;
  const auto group_of = [&](const PartPaint& paint) {
    key_.assign({static_cast<char>(paint.kind), static_cast<char>(paint.is_emboldened)});
    append_native(key_, paint.size);
    if (paint.kind == Part::Kind::highlight) {
      append_native(key_, *paint.span->highlight);
    } else if (paint.span != nullptr) {
      append_native(key_, em_of(*paint.span, label.style));
      append_own_paint(key_, *paint.span);
    }
    const auto few = std::span(keys_).first(std::min(count, kFewGroups));
    auto number = static_cast<std::size_t>(std::ranges::find(few, key_) - few.begin());
    if (number == kFewGroups) number = by_key_.try_emplace(key_, count).first->second;
    if (number < count) return number;
    if (count < kFewGroups) keys_[count] = key_;
    if (count == groups_.size()) groups_.emplace_back();
    PaintGroup& added = groups_[count];
    make_style(label, geometry.text.layout.scale, paint, added.style);
    added.size = paint.size;
    added.kind = paint.kind;
    added.parts.clear();
    return count++;
  };

  std::optional<PartPaint> last;
  std::size_t number = 0;
  for (std::uint32_t i = 0; i < parts.list.size(); ++i) {
    const PartPaint paint = paint_of(parts.list[i], geometry.text, geometry.spans(label));
    if (std::exchange(last, paint) != paint) number = group_of(paint);
    groups_[number].parts.push_back(i);
  }
  const std::span groups = std::span(groups_).first(count);
  const auto letters = std::ranges::find(groups, Part::Kind::letters, &PaintGroup::kind);
  if (letters != groups.end() && letters != groups.begin()) std::swap(*letters, groups.front());
  return groups;
}

GradientPlanes::GradientPlanes(const Label& label, const LabelGeometry& geometry)
    : label_(&label), spans_(geometry.spans(label)), place_(unbent_place(label, geometry.text)) {
  // Fixed heights, so that the gradient does not depend on which letters the text has.
  const double above = is_vertical(label) ? 0.5 : 0.8;
  const double below = is_vertical(label) ? 0.5 : 0.2;
  const Layout& layout = geometry.text.layout;
  box_ = {layout.left, layout.lines.back().baseline - (below * layout.scale),
          layout.left + layout.width, layout.lines.front().baseline + (above * layout.scale)};
  if (std::ranges::none_of(spans_, [](const Label::Span& span) { return span.paint.has_value(); }))
    return;
  span_boxes_.resize(spans_.size());
  for (const Layout::Glyph& glyph : layout.glyphs) {
    const Label::Span* span = span_at(spans_, glyph.cluster);
    if (span == nullptr) continue;
    const double baseline = layout.lines[glyph.line].baseline;
    const double em = em_of(*span, label.style) * layout.scale;
    span_boxes_[static_cast<std::size_t>(span - spans_.data())].include(
        {glyph.x, baseline - (below * em), glyph.x + glyph.advance, baseline + (above * em)});
  }
  // Markup cuts a tag's text into a span for each tag inside it. They share one gradient.
  for (std::size_t first = 0, end = 1; first < spans_.size(); first = end++) {
    Bounds<Em> all = span_boxes_[first];
    while (end < spans_.size() && continues_gradient(spans_[end - 1], spans_[end]))
      all.include(span_boxes_[end++]);
    std::ranges::fill(std::span(span_boxes_).first(end).subspan(first), all);
  }
}

Affine GradientPlanes::plane_of(const Part* part) const {
  const Label::Span* span = part != nullptr && part->span > 0 ? &spans_[part->span - 1] : nullptr;
  const bool is_own = span != nullptr && span->paint;
  const Bounds<Em> box = is_own ? span_boxes_[part->span - 1] : box_;
  return gradient_plane(mapped(box, kFlipY * place_),
                        (is_own ? *span->paint : label_->style.fill).angle) *
         place_;
}

}  // namespace isoglyph
