#include "formats/svg_label.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/ranges.h>

#include "base/sorted.hpp"
#include "formats/bitmap_files.hpp"
#include "geometry/winding.hpp"
#include "label/frame.hpp"
#include "style/limits.hpp"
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

Color plain_color_of(const Style::Fill& fill) {
  return fill.by_edge.empty() || !fill.texture.empty() ? fill.color : fill.by_edge.front().color;
}

Style::Join outer_join(std::span<const Style::Outline> outlines) {
  return outlines.empty() ? Style::Join::miter : outlines.back().join;
}

std::string matrix_of(const Affine& m) {
  return fmt::format("matrix({:.7g})", fmt::join(std::array{m.x_axis.x, m.x_axis.y, m.y_axis.x,
                                                            m.y_axis.y, m.offset.x, m.offset.y},
                                                 " "));
}

/// With straight alpha, and the top row first.
Bitmap bitmap_of(const Picture& picture) {
  const ImageView<const std::uint8_t> from = picture.pixels.view().flipped();
  Bitmap bitmap{from.width, from.height};
  for (int y = 0; y < from.height; ++y) {
    for (int x = 0; x < from.width; ++x) {
      const std::uint8_t* pixel = from.pixel(x, y);
      const int alpha = std::max<int>(pixel[3], 1);
      for (int i = 0; i < 3; ++i)
        bitmap.pixels.push_back(
            static_cast<std::uint8_t>(std::min(((pixel[i] * 255) + (alpha / 2)) / alpha, 255)));
      bitmap.pixels.push_back(pixel[3]);
    }
  }
  return bitmap;
}

/// One element for several groups, so that their shapes make one where they overlap.
pugi::xml_node add_union(pugi::xml_node parent, const auto& groups, const auto& add) {
  if (groups.size() == 1) return add(parent, *groups.front());
  const pugi::xml_node all = parent.append_child("g");
  for (const auto* group : groups) add(all, *group);
  return all;
}

void add_effects_beyond_svg(const Style& style, std::vector<std::string_view>& keys) {
  using enum Style::Halo::Mode;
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
}

}  // namespace

std::string data_url_of(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url =
      bytes.starts_with('\x89') ? "data:image/png;base64," : "data:image/jpeg;base64,";
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    std::uint32_t bits = 0;
    for (std::size_t j = i; j < i + 3; ++j)
      bits = (bits << 8U) | (j < bytes.size() ? static_cast<std::uint8_t>(bytes[j]) : 0U);
    for (std::size_t j = 0; j < 4; ++j)
      url += i + j <= bytes.size() ? kDigits[(bits >> (18 - (6 * j))) & 63U] : '=';
  }
  return url;
}

SvgLabel::SvgLabel(const Label& label, std::string id, double time_seconds,
                   GeometryBuilder& geometry_builder, pugi::xml_node defs)
    : label_(&label),
      id_(std::move(id)),
      defs_(defs),
      set_(geometry_builder.build(label)),
      parts_(geometry_builder.parts_of(set_, label)),
      planes_(label, set_),
      poses_(parts_.list.size()) {
  if (set_.splits_clusters) {
    std::vector<PartClusters> clusters;
    find_part_clusters(label, set_, parts_, clusters);
    pose_parts({}, time_seconds, label, set_, parts_, clusters, poses_);
  }
  const Affine frame = frame_of(label);
  for (Shape& shape : geometry_builder.outlines(set_, label)) {
    if (set_.splits_clusters)
      shape =
          transformed(std::move(shape), frame * poses_[part_data_.size()].motion * inverse(frame));
    part_data_.push_back(path_data_of(shape, label.style.size));
    ink_.include(tight_bounds(shape));
  }
  if (!ink_.has_area()) ink_ = {0, 0, 1, 1};
  PaintGrouper grouper;
  for (const PaintGroup& paint : grouper.group(label, set_, parts_)) add_group(paint);
  for (Group& group : groups_) {
    const std::ptrdiff_t number = &group - groups_.data();
    group.id = number == 0 ? id_ : fmt::format("{}-{}", id_, number);
    std::string data;
    for (const std::uint32_t part : group.parts) data += part_data_[part];
    with(define("path"), "id", group.id, "d", data);
  }
  if (const std::optional<Bounds<Em>> clip = clip_of(label)) {
    with(with(define("clipPath"), "id", id_ + "-clip").append_child("rect"), "x", clip->left, "y",
         -clip->top, "width", clip->width(), "height", clip->height(), "transform",
         matrix_of(frame));
  }
}

void SvgLabel::add_group(const PaintGroup& paint) {
  std::map<double, std::vector<std::uint32_t>, std::greater<>> by_opacity;
  for (const std::uint32_t part : paint.parts) {
    const std::uint32_t span = parts_.list[part].span;
    const double opacity =
        poses_[part].opacity * (span > 0 ? set_.spans(*label_)[span - 1].opacity : 1);
    if (opacity > 0) by_opacity[opacity].push_back(part);
  }
  for (const auto& [opacity, parts] : by_opacity)
    groups_.push_back({{paint.style, paint.size, paint.kind, parts}, opacity, {}});
}

std::optional<Color> SvgLabel::fill_of(std::size_t part) const {
  const std::uint32_t span = parts_.list[part].span;
  return poses_[part].fill || span == 0 ? poses_[part].fill : set_.spans(*label_)[span - 1].fill;
}

Affine SvgLabel::place_of(std::size_t part) const {
  return frame_of(*label_) * poses_[part].motion * place_of_part(set_, part);
}

std::vector<std::string_view> SvgLabel::effects_beyond_svg() const {
  std::vector<std::string_view> keys;
  if (groups_.empty()) add_effects_beyond_svg(label_->style, keys);
  for (const Group& group : groups_) add_effects_beyond_svg(group.style, keys);
  sort_unique(keys);
  return keys;
}

std::vector<SvgLabel::Groups> SvgLabel::alike_in(
    const std::function<std::vector<double>(const Group&)>& key_of) const {
  std::map<std::vector<double>, Groups> by_key;
  for (const Group& group : groups_) {
    if (group.kind != Part::Kind::highlight) by_key[key_of(group)].push_back(&group);
  }
  std::vector<Groups> all;
  for (auto& [key, groups] : by_key) {
    if (!key.empty()) all.push_back(std::move(groups));
  }
  return all;
}

pugi::xml_node SvgLabel::clipped(pugi::xml_node node) const {
  return clip_of(*label_) ? with(node, "clip-path", url_of(id_ + "-clip")) : node;
}

pugi::xml_node SvgLabel::add_shape(pugi::xml_node parent, const Group& group,
                                   const std::string& paint, double em, Style::Join join) const {
  const pugi::xml_node use = with(parent.append_child("use"), "xlink:href", "#" + group.id);
  set_paint(use, paint, (std::max(group.style.thickness, 0.0) + em) * label_->style.size, join);
  return use;
}

pugi::xml_node SvgLabel::add_fade(pugi::xml_node parent, const Groups& groups, const Color& color,
                                  double inner_em, double outer_em,
                                  double (*profile)(double)) const {
  const pugi::xml_node all = parent.append_child("g");
  const double depth = outer_em - inner_em;
  const int steps =
      depth > 0 ? static_cast<int>(std::clamp(2 * depth * label_->style.size, 6.0, 24.0)) : 0;
  double reached = 0;
  for (int i = 0; i <= steps; ++i) {
    // Each stroke adds what those round it lack.
    const double wanted = i == steps ? 1 : profile((i + 0.5) / steps);
    const double em = i == steps ? inner_em : outer_em - (depth * i / steps);
    const auto add = [&](pugi::xml_node to, const Group& group) {
      return add_shape(to, group, to_hex(color), em, Style::Join::round);
    };
    set_opacity(add_union(all, groups, add), 1 - ((1 - wanted) / (1 - reached)));
    reached = wanted;
  }
  set_opacity(all, color.alpha * groups.front()->opacity);
  return all;
}

void SvgLabel::set_region(pugi::xml_node node) const {
  double reach = 0;
  for (const Group& group : groups_) reach = std::max(reach, reach_of(group.style).outer());
  const Bounds<Design> b = ink_.grown((2 * reach * label_->style.size) + 2);
  with(node, "x", b.left, "y", b.bottom, "width", b.width(), "height", b.height());
}

void SvgLabel::cut_out(pugi::xml_node node, std::size_t outlines, bool is_effect) const {
  const auto inner_of = [&](const Group& group) {
    return std::span(group.style.outlines).first(std::min(outlines, group.style.outlines.size()));
  };
  const auto is_solid = [&](const Group& group) {
    const Style::Fill& fill = group.style.fill;
    const auto has_solid_fill = [&](std::size_t part) {
      return fill_of(part).value_or(Color{0, 0, 0, 1}).alpha == 1;
    };
    return group.kind == Part::Kind::highlight ||
           (group.opacity == 1 && std::ranges::all_of(group.parts, has_solid_fill) &&
            (has_gradient(fill) ? is_opaque(fill.gradient) : plain_color_of(fill).alpha == 1) &&
            std::ranges::all_of(inner_of(group),
                                [](const Style::Outline& one) { return one.color.alpha == 1; }));
  };
  // An outline shares its label's element, and so its opacity; an effect does not.
  if (std::ranges::all_of(groups_, is_solid) && (label_->style.opacity == 1 || !is_effect)) return;
  const std::string id =
      fmt::format("{}-outside-{}", id_, is_effect ? "all" : std::to_string(outlines));
  pugi::xml_node mask = with(define("mask"), "id", id, "maskUnits", "userSpaceOnUse");
  set_region(mask);
  set_region(with(mask.append_child("rect"), "fill", "#fff"));
  for (const Group& group : groups_) {
    if (group.kind != Part::Kind::highlight)
      add_shape(mask, group, "#000", width_of(inner_of(group)), outer_join(inner_of(group)));
  }
  with(node, "mask", url_of(id));
}

pugi::xml_node SvgLabel::add_halo(pugi::xml_node parent, const Color& color, double opacity) const {
  const pugi::xml_node all = clipped(parent.append_child("g"));
  for (const Groups& groups :
       alike_in([](const Group& group) { return std::vector{group.opacity}; })) {
    const Style::Halo& halo = groups.front()->style.halo;
    add_fade(all, groups, {color.red, color.green, color.blue, opacity},
             halo.width - (halo.softness / 2), halo.width + (halo.softness / 2),
             [](double t) { return t * t * (3 - (2 * t)); });
  }
  return all;
}

void SvgLabel::add_shadow(pugi::xml_node parent, const Groups& groups) const {
  const Style::Shadow& shadow = groups.front()->style.shadow;
  const pugi::xml_node node = add_union(parent, groups, [&](pugi::xml_node to, const Group& group) {
    const std::vector<Style::Outline>& outlines = group.style.outlines;
    return add_shape(to, group, to_hex(shadow.color), width_of(outlines),
                     shadow.softness > 0 ? Style::Join::round : outer_join(outlines));
  });
  const Vec2 shift = frame_of(*label_).linear({shadow.x, shadow.y});
  set_opacity(with(node, "transform", fmt::format("translate({:.7g} {:.7g})", shift.x, shift.y)),
              shadow.color.alpha * groups.front()->opacity);
  if (shadow.softness == 0) return;
  const std::string id = groups.front()->id + "-shadow";
  pugi::xml_node filter = with(define("filter"), "id", id, "filterUnits", "userSpaceOnUse",
                               "color-interpolation-filters", "sRGB");
  set_region(filter);
  with(filter.append_child("feGaussianBlur"), "stdDeviation",
       kDeviationPerSoftness * shadow.softness * label_->style.size);
  with(node, "filter", url_of(id));
}

void SvgLabel::add_effects(pugi::xml_node parent) const {
  const auto key_of = [](const Group& group, const Color& c, double a, double b = 0, double d = 0) {
    return std::vector{group.opacity, c.red, c.green, c.blue, c.alpha, a, b, d};
  };
  const std::vector<Groups> shadows = alike_in([&](const Group& group) {
    const auto [x, y, softness, color] = group.style.shadow;
    return has_shadow(group.style) ? key_of(group, color, x, y, softness) : std::vector<double>();
  });
  const std::vector<Groups> glows = alike_in([&](const Group& group) {
    const Style::Glow& glow = group.style.glow;
    return has_glow(group.style) ? key_of(group, glow.color, glow.width) : std::vector<double>();
  });
  const Style& style = label_->style;
  const bool has_highlights = std::ranges::count(groups_, Part::Kind::highlight, &Group::kind) > 0;
  if (shadows.empty() && glows.empty() && !has_halo(style) && !has_highlights) return;
  pugi::xml_node all = clipped(parent.append_child("g"));
  set_opacity(all, style.opacity);
  for (const Group& group : groups_) {
    if (group.kind != Part::Kind::highlight) continue;
    const Color& color = group.style.fill.color;
    set_opacity(add_shape(all, group, to_hex(color), 0, Style::Join::miter),
                color.alpha * group.opacity);
  }
  for (const Groups& groups : shadows) add_shadow(all, groups);
  if (!has_halo(style) && glows.empty()) return;
  const pugi::xml_node bands = all.append_child("g");
  if (has_halo(style)) add_halo(bands, style.halo.color, strength_of(style.halo));
  for (const Groups& groups : glows) {
    const Style::Glow& glow = groups.front()->style.glow;
    add_fade(bands, groups, glow.color, 0, glow.width, [](double t) { return t * t; });
  }
  cut_out(bands, kMaxStops, true);
}

std::string SvgLabel::add_gradient(const Style::Fill& fill, const Affine& place,
                                   std::size_t number) const {
  const std::string id = fmt::format("{}-fill-{}", id_, number);
  pugi::xml_node gradient =
      with(define("linearGradient"), "id", id, "gradientUnits", "userSpaceOnUse", "x1", 0, "x2", 1,
           "gradientTransform", matrix_of(place));
  for (const Style::Stop& stop : fill.gradient)
    with(gradient.append_child("stop"), "offset", stop.at, "stop-color", to_hex(stop.color),
         "stop-opacity", stop.color.alpha);
  return url_of(id);
}

void SvgLabel::add_picture(pugi::xml_node parent, const Group& group, std::size_t part) const {
  // Enough for a print at several times the size of the screen's picture.
  constexpr double kOversampling = 4;
  constexpr double kMostPixelsPerEm = 1024;
  const ShapedText::Source& source = set_.text.sources[parts_.list[part].first];
  const Affine place = place_of(part) * to_layout(set_.text, parts_.list[part], 0);
  const double pixels_per_em =
      std::max(std::min({kOversampling * length(place.x_axis), kMostPixelsPerEm,
                         art_of(source).most_pixels_per_em}),
               16.0);
  const Picture picture =
      picture_of(source, pixels_per_em, fill_of(part).value_or(group.style.fill.color));
  const Bitmap bitmap = bitmap_of(picture);
  const Affine from_pixels = place * translation({picture.origin.x, picture.origin.y}) *
                             scaling(1 / pixels_per_em, -1 / pixels_per_em) *
                             translation({0, -1.0 * bitmap.height});
  set_opacity(with(parent.append_child("image"), "width", bitmap.width, "height", bitmap.height,
                   "transform", matrix_of(from_pixels), "xlink:href", data_url_of(png_of(bitmap))),
              group.opacity);
}

void SvgLabel::add_fill(pugi::xml_node parent, const Group& group) const {
  const Style::Fill& fill = group.style.fill;
  const bool is_graded = has_gradient(fill);
  const Color plain = is_graded ? Color{0, 0, 0, 1} : plain_color_of(fill);
  const auto paint_of = [&](std::size_t part) {
    return is_graded
               ? add_gradient(fill, place_of(part) * inverse(planes_.plane_of(&parts_.list[part])),
                              part)
               : to_hex(plain);
  };
  if (set_.spans(*label_).empty() && !(is_graded && set_.arrangement)) {
    set_opacity(add_shape(parent, group, paint_of(group.parts.front()), 0, Style::Join::miter),
                plain.alpha);
    return;
  }
  // Neighbours of one colour are one path, so that no hairline shows between them.
  const auto key_of = [&](std::size_t part) {
    const Color color = fill_of(part).value_or(plain);
    return std::tuple(to_hex(color), color.alpha, is_graded && !fill_of(part) ? part + 1 : 0);
  };
  for (auto next = group.parts.begin(); next != group.parts.end();) {
    const std::size_t first = *next;
    std::string data;
    for (const auto key = key_of(first); next != group.parts.end() && key_of(*next) == key; ++next)
      data += part_data_[*next];
    const std::optional<Color> own = fill_of(first);
    const pugi::xml_node path = with(parent.append_child("path"), "d", data);
    set_paint(path, own ? to_hex(*own) : paint_of(first),
              group.style.thickness * label_->style.size, Style::Join::miter);
    set_opacity(path, own.value_or(plain).alpha * group.opacity);
  }
}

void SvgLabel::add_letters(pugi::xml_node parent) const {
  set_opacity(clipped(parent), label_->style.opacity);
  std::size_t count = 0;
  for (const Group& group : groups_) count = std::max(count, group.style.outlines.size());
  // Every group's outlines come before any group's fill.
  for (; count > 0; --count) {
    const pugi::xml_node band = parent.append_child("g");
    const auto color_of = [&](const Group& group) {
      if (count > group.style.outlines.size()) return std::vector<double>();
      const auto [red, green, blue, alpha] = group.style.outlines[count - 1].color;
      return std::vector{red, green, blue, alpha * group.opacity};
    };
    for (const Groups& groups : alike_in(color_of)) {
      const pugi::xml_node node =
          add_union(band, groups, [&](pugi::xml_node to, const Group& group) {
            const auto outlines = std::span(group.style.outlines).first(count);
            return add_shape(to, group, to_hex(outlines.back().color), width_of(outlines),
                             outlines.back().join);
          });
      set_opacity(node, color_of(*groups.front()).back());
    }
    cut_out(band, count - 1, false);
  }
  for (const Group& group : groups_) {
    if (group.kind == Part::Kind::letters) add_fill(parent, group);
    if (group.kind != Part::Kind::picture) continue;
    for (const std::uint32_t part : group.parts) add_picture(parent, group, part);
  }
}

}  // namespace isoglyph
