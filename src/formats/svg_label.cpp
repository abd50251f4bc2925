#include "formats/svg_label.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "geometry/winding.hpp"
#include "label/frame.hpp"
#include "style/reach.hpp"

namespace isoglyph {
namespace {

/// Of the Gaussian that is most like the shaders' fade.
constexpr double kDeviationPerSoftness = 0.23;

/// All wound the same way, so that where they overlap they add up.
std::string path_data_of(const Shape& shape, double size_pixels) {
  const int decimals = std::clamp(static_cast<int>(std::ceil(3.5 - std::log10(size_pixels))), 2, 6);
  std::string data;
  const auto add = [&](Point<Design> p) {
    data += fmt::format("{:.{}f} {:.{}f} ", p.x, decimals, p.y, decimals);
  };
  for (const Outline& outline : shape) {
    for_each_contour(runs_clockwise(outline) ? outline : reversed(outline),
                     [&](std::span<const Segment> contour) {
                       data += 'M';
                       add(contour.front().start());
                       for (const Segment& segment : contour) {
                         data.back() = std::string_view("MLQC")[segment.degree];
                         for (std::size_t i = 1; i <= segment.degree; ++i)
                           add(segment.points.at(i));
                       }
                       data.back() = 'Z';
                     });
  }
  return data;
}

std::string url_of(std::string_view id) { return fmt::format("url(#{})", id); }

void set_opacity(pugi::xml_node node, double opacity) {
  if (opacity < 1) with(node, "opacity", opacity);
}

void set_paint(pugi::xml_node node, const std::string& paint, double grown_pixels,
               Style::Join join) {
  with(node, "fill", paint);
  if (grown_pixels <= 0) return;
  with(node, "stroke", paint, "stroke-width", 2 * grown_pixels);
  if (join == Style::Join::round) {
    with(node, "stroke-linejoin", "round");
  } else {
    with(node, "stroke-miterlimit", 2);
  }
}

bool has_gradient(const Style::Fill& fill) {
  return !fill.gradient.empty() && fill.texture.empty();
}

Color plain_color_of(const Style::Fill& fill) {
  return fill.by_edge.empty() || !fill.texture.empty() ? fill.color : fill.by_edge.front().color;
}

bool has_opaque_fill(const Label& label) {
  const Style::Fill& fill = label.style.fill;
  return (has_gradient(fill) ? is_opaque(fill.gradient) : plain_color_of(fill).alpha == 1) &&
         std::ranges::all_of(label.spans, [](const Label::Span& span) {
           return !span.fill || span.fill->alpha == 1;
         });
}

Style::Join outer_join(std::span<const Style::Outline> outlines) {
  return outlines.empty() ? Style::Join::miter : outlines.back().join;
}

}  // namespace

std::vector<std::string_view> effects_beyond_svg(const Style& style) {
  using enum Style::Halo::Mode;
  std::vector<std::string_view> keys;
  for (const auto& [is_on, key] : std::initializer_list<std::pair<bool, std::string_view>>{
           {has_map_halo(style) && style.halo.mode == blur, "the halo mode blur"},
           {has_map_halo(style) && style.halo.mode == contrast, "the halo mode contrast"},
           {!style.fill.texture.empty(), "fill.texture"},
           {paints_by_edge(style.fill), "fill.byEdge"},
           {!style.ramp.empty(), "ramp"},
           {style.bevel.strength > 0 && style.bevel.width > 0, "bevel"},
           {style.noise.amount > 0 || style.noise.thickness > 0, "noise"},
           {style.thickness < 0, "a thickness below 0"},
           {style.gamma != 1, "gamma"}}) {
    if (is_on) keys.push_back(key);
  }
  return keys;
}

SvgLabel::SvgLabel(const Label& label, std::string id, GeometryBuilder& geometry_builder,
                   pugi::xml_node defs)
    : label_(&label),
      id_(std::move(id)),
      defs_(defs),
      set_(geometry_builder.build(label)),
      parts_(geometry_builder.parts_of(set_, label)) {
  for (const Shape& shape : geometry_builder.outlines(set_, label)) {
    part_data_.push_back(path_data_of(shape, label.style.size));
    ink_.include(tight_bounds(shape));
  }
  if (!ink_.has_area()) ink_ = {0, 0, 1, 1};
  with(define("path"), "id", id_, "d", fmt::format("{}", fmt::join(part_data_, "")));
}

pugi::xml_node SvgLabel::add_shape(pugi::xml_node parent, const std::string& paint, double em,
                                   Style::Join join) const {
  const pugi::xml_node use = with(parent.append_child("use"), "xlink:href", "#" + id_);
  set_paint(use, paint, (std::max(label_->style.thickness, 0.0) + em) * label_->style.size, join);
  return use;
}

pugi::xml_node SvgLabel::add_fade(pugi::xml_node parent, const Color& color, double inner_em,
                                  double outer_em, double (*profile)(double)) const {
  const pugi::xml_node group = parent.append_child("g");
  const double depth = outer_em - inner_em;
  const int steps =
      depth > 0 ? static_cast<int>(std::clamp(2 * depth * label_->style.size, 6.0, 24.0)) : 0;
  double reached = 0;
  for (int i = 0; i <= steps; ++i) {
    // Each stroke adds what those round it lack.
    const double wanted = i == steps ? 1 : profile((i + 0.5) / steps);
    const double em = i == steps ? inner_em : outer_em - (depth * i / steps);
    set_opacity(add_shape(group, to_hex(color), em, Style::Join::round),
                1 - ((1 - wanted) / (1 - reached)));
    reached = wanted;
  }
  set_opacity(group, color.alpha);
  return group;
}

void SvgLabel::set_region(pugi::xml_node node) const {
  const Style& style = label_->style;
  const Bounds<Design> b = ink_.grown((2 * reach_of(style).outer() * style.size) + 2);
  with(node, "x", b.left, "y", b.bottom, "width", b.width(), "height", b.height());
}

void SvgLabel::cut_out(pugi::xml_node node, std::size_t outlines) const {
  const auto inner = std::span(label_->style.outlines).first(outlines);
  // An outline shares its label's group, and so its opacity; an effect does not.
  const bool is_hidden =
      has_opaque_fill(*label_) &&
      (label_->style.opacity == 1 || outlines < label_->style.outlines.size()) &&
      std::ranges::all_of(inner, [](const Style::Outline& one) { return one.color.alpha == 1; });
  if (is_hidden) return;
  const std::string id = fmt::format("{}-outside-{}", id_, outlines);
  pugi::xml_node mask = with(define("mask"), "id", id, "maskUnits", "userSpaceOnUse");
  set_region(mask);
  set_region(with(mask.append_child("rect"), "fill", "#fff"));
  add_shape(mask, "#000", width_of(inner), outer_join(inner));
  with(node, "mask", url_of(id));
}

pugi::xml_node SvgLabel::add_halo(pugi::xml_node parent, const Color& color, double opacity) const {
  const Style::Halo& halo = label_->style.halo;
  return add_fade(parent, {color.red, color.green, color.blue, opacity},
                  halo.width - (halo.softness / 2), halo.width + (halo.softness / 2),
                  [](double t) { return t * t * (3 - (2 * t)); });
}

void SvgLabel::add_effects(pugi::xml_node parent) const {
  const Style& style = label_->style;
  if (!has_shadow(style) && !has_halo(style) && !has_glow(style)) return;
  pugi::xml_node group = parent.append_child("g");
  set_opacity(group, style.opacity);
  if (has_shadow(style)) {
    const Vec2 shift = frame_of(*label_).linear({style.shadow.x, style.shadow.y});
    const pugi::xml_node shadow =
        add_shape(group, to_hex(style.shadow.color), width_of(style.outlines),
                  style.shadow.softness > 0 ? Style::Join::round : outer_join(style.outlines));
    set_opacity(
        with(shadow, "transform", fmt::format("translate({:.7g} {:.7g})", shift.x, shift.y)),
        style.shadow.color.alpha);
    if (style.shadow.softness > 0) {
      pugi::xml_node filter = with(define("filter"), "id", id_ + "-shadow", "filterUnits",
                                   "userSpaceOnUse", "color-interpolation-filters", "sRGB");
      set_region(filter);
      with(filter.append_child("feGaussianBlur"), "stdDeviation",
           kDeviationPerSoftness * style.shadow.softness * style.size);
      with(shadow, "filter", url_of(id_ + "-shadow"));
    }
  }
  if (!has_halo(style) && !has_glow(style)) return;
  const pugi::xml_node bands = group.append_child("g");
  if (has_halo(style)) add_halo(bands, style.halo.color, strength_of(style.halo));
  if (has_glow(style))
    add_fade(bands, style.glow.color, 0, style.glow.width, [](double t) { return t * t; });
  cut_out(bands, style.outlines.size());
}

std::string SvgLabel::add_gradient(const Affine& place, std::size_t number) const {
  const Style::Fill& fill = label_->style.fill;
  const Affine m = place * inverse(gradient_plane(set_.text.layout, fill.angle));
  const std::string id = fmt::format("{}-fill-{}", id_, number);
  pugi::xml_node gradient =
      with(define("linearGradient"), "id", id, "gradientUnits", "userSpaceOnUse", "x1", 0, "x2", 1,
           "gradientTransform",
           fmt::format("matrix({:.7g})", fmt::join(std::array{m.x_axis.x, m.x_axis.y, m.y_axis.x,
                                                              m.y_axis.y, m.offset.x, m.offset.y},
                                                   " ")));
  for (const Style::Stop& stop : fill.gradient)
    with(gradient.append_child("stop"), "offset", stop.at, "stop-color", to_hex(stop.color),
         "stop-opacity", stop.color.alpha);
  return url_of(id);
}

void SvgLabel::add_fill(pugi::xml_node parent) const {
  const Style& style = label_->style;
  const Affine frame = frame_of(*label_);
  const bool is_graded = has_gradient(style.fill);
  const Color plain = is_graded ? Color{0, 0, 0, 1} : plain_color_of(style.fill);
  if (label_->spans.empty() && !(is_graded && set_.arrangement)) {
    set_opacity(add_shape(parent, is_graded ? add_gradient(frame, 0) : to_hex(plain), 0,
                          Style::Join::miter),
                plain.alpha);
    return;
  }
  for (std::size_t i = 0; i < part_data_.size(); ++i) {
    const Label::Span* span =
        span_at(*label_, set_.text.layout.glyphs[parts_.list[i].first].cluster);
    const std::optional<Color> own = span != nullptr ? span->fill : std::nullopt;
    const Affine place =
        set_.arrangement ? frame * set_.arrangement->parts[i].place * kFlipY : frame;
    const pugi::xml_node path = with(parent.append_child("path"), "d", part_data_[i]);
    set_paint(path, is_graded && !own ? add_gradient(place, i) : to_hex(own.value_or(plain)),
              style.thickness * style.size, Style::Join::miter);
    set_opacity(path, own.value_or(plain).alpha);
  }
}

void SvgLabel::add_letters(pugi::xml_node parent) const {
  const std::span outlines(label_->style.outlines);
  set_opacity(parent, label_->style.opacity);
  for (std::size_t count = outlines.size(); count > 0; --count) {
    const Style::Outline& outline = outlines[count - 1];
    const pugi::xml_node band =
        add_shape(parent, to_hex(outline.color), width_of(outlines.first(count)), outline.join);
    set_opacity(band, outline.color.alpha);
    cut_out(band, count - 1);
  }
  add_fill(parent);
}

}  // namespace isoglyph
