#include "formats/svg_label.hpp"

#include <algorithm>
#include <cmath>

#include "base/sorted.hpp"
#include "formats/bitmap_files.hpp"
#include "label/frame.hpp"
#include "print/svg_text.hpp"
#include "style/color_text.hpp"
#include "style/reach.hpp"

namespace isoglyph {
namespace {

std::string path_data_of(const Shape& shape, double size_pixels) {
  const int decimals = std::clamp(static_cast<int>(std::ceil(3.5 - std::log10(size_pixels))), 2, 6);
  std::string data;
  const auto add = [&](Point<Design> p) {
    data += fmt::format("{:.{}f} {:.{}f} ", p.x, decimals, p.y, decimals);
  };
  for (const Outline& outline : shape) {
    for_each_contour(outline, [&](std::span<const Segment> contour) {
      data += 'M';
      add(contour.front().start());
      for (const Segment& segment : contour) {
        data.back() = std::string_view("MLQC")[segment.degree];
        for (std::size_t i = 1; i <= segment.degree; ++i) add(segment.points.at(i));
      }
      data.back() = 'Z';
    });
  }
  return data;
}

std::string url_of(pugi::xml_node definition) {
  return fmt::format("url(#{})", definition.attribute("id").value());
}

void set_svg_stroke(pugi::xml_node node, const std::string& paint, double width_pixels,
                    Style::Join join) {
  with(node, "stroke", paint, "stroke-width", width_pixels);
  if (join == Style::Join::round) {
    with(node, "stroke-linejoin", "round");
  } else {
    with(node, "stroke-miterlimit", kMarkMiterLimit);
  }
}

pugi::xml_node painted(pugi::xml_node node, const std::string& paint, const Mark& ink) {
  with(node, "fill", paint);
  if (ink.grown_pixels > 0) set_svg_stroke(node, paint, 2 * ink.grown_pixels, ink.join);
  return node;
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

std::vector<std::string_view> effects_beyond_svg(const VectorLabel& shapes) {
  std::vector<std::string_view> keys;
  for (const Style* style : shapes.styles()) add_effects_beyond_svg(*style, keys);
  sort_unique(keys);
  return keys;
}

SvgLabel::SvgLabel(const VectorLabel& shapes, std::string id, bool is_live, pugi::xml_node defs)
    : shapes_(&shapes),
      id_(std::move(id)),
      defs_(defs),
      letters_(shapes.letters()),
      live_glyphs_(is_live ? live_glyphs_of(shapes) : std::vector<TextGlyph>()),
      is_live_(shapes.parts().list.size()) {
  for (const TextGlyph& glyph : live_glyphs_) {
    if (glyph.part) is_live_[*glyph.part] = true;
  }
  const auto paints_text = [&](const Mark& mark) {
    return mark.role == Mark::Role::fill &&
           std::ranges::any_of(mark.parts, [&](std::uint32_t part) { return is_live_[part]; });
  };
  can_clone_text_ = std::ranges::count_if(letters_.children, paints_text) == 1;
  if (const std::optional<Bounds<Em>> box = clip_of(shapes.label())) {
    pugi::xml_node clip = define("clipPath", "clip");
    with(clip.append_child("rect"), "x", box->left, "y", -box->top, "width", box->width(), "height",
         box->height(), "transform", svg_matrix_of(frame_of(shapes.label())));
    clip_url_ = url_of(clip);
  }
}

pugi::xml_node SvgLabel::define(const char* element, std::string_view kind) {
  return with(defs_.append_child(element), "id",
              fmt::format("{}-{}-{}", id_, kind, definitions_++));
}

void SvgLabel::set_region(pugi::xml_node node) const {
  const Bounds<Design> box = shapes_->region();
  with(node, "x", box.left, "y", box.bottom, "width", box.width(), "height", box.height());
}

std::string SvgLabel::path_id_of(const std::vector<std::uint32_t>& parts) {
  const auto [found, is_new] = path_ids_.try_emplace(parts, id_);
  if (!is_new) return found->second;
  if (path_ids_.size() > 1) found->second += fmt::format("-{}", path_ids_.size() - 1);
  std::string data;
  for (const std::uint32_t part : parts)
    data += path_data_of(shapes_->shape(part), shapes_->label().style.size);
  with(defs_.append_child("path"), "id", found->second, "d", data);
  return found->second;
}

std::string SvgLabel::paint_of(const VectorPaint& paint, const Affine& to_user) {
  if (paint.stops.empty()) return to_hex(paint.color);
  pugi::xml_node gradient =
      with(define("linearGradient", "fill"), "gradientUnits", "userSpaceOnUse", "x1", 0, "x2", 1,
           "gradientTransform", svg_matrix_of(to_user * paint.gradient_place));
  for (const Style::Stop& stop : paint.stops)
    with(gradient.append_child("stop"), "offset", stop.at, "stop-color", to_hex(stop.color),
         "stop-opacity", stop.color.alpha);
  return url_of(gradient);
}

pugi::xml_node SvgLabel::write_ink(pugi::xml_node parent, const Mark& ink) {
  std::vector<std::uint32_t> outlined;
  bool has_text = false;
  bool has_leader = false;
  for (const std::uint32_t part : ink.parts) {
    if (shapes_->is_leader(part)) {
      has_leader = true;
    } else if (can_clone_text_ && is_live_[part]) {
      has_text = true;
    } else {
      outlined.push_back(part);
    }
  }
  const bool is_group =
      std::ranges::count(std::array{has_text, has_leader, !outlined.empty()}, true) > 1;
  pugi::xml_node all = is_group ? parent.append_child("g") : parent;
  const std::string paint = paint_of(ink.paint);
  const auto use = [&](const std::string& id) {
    painted(with(all.append_child("use"), "xlink:href", "#" + id), paint, ink);
  };
  if (!outlined.empty()) use(path_id_of(outlined));
  if (has_text) use(id_ + "-text");
  has_clones_ = has_clones_ || has_text;
  if (has_leader) {
    std::vector<double> numbers;
    for (const auto [x, y] : shapes_->label().leader) numbers.insert(numbers.end(), {x, y});
    const pugi::xml_node line =
        with(all.append_child("polyline"), "points", fmt::format("{:.7g}", fmt::join(numbers, " ")),
             "fill", "none", "stroke-linecap", ink.join == Style::Join::round ? "round" : "square");
    set_svg_stroke(line, paint, shapes_->leader_width_pixels() + (2 * ink.grown_pixels), ink.join);
  }
  return is_group ? all : parent.last_child();
}

// NOLINTBEGIN(misc-no-recursion): marks are a few levels deep.
void SvgLabel::set_blending(pugi::xml_node node, const Mark& mark) {
  constexpr std::array kBlends = {"normal", "lighten", "darken", "screen", "multiply"};
  if (mark.opacity < 1) with(node, "opacity", mark.opacity);
  if (mark.is_clipped) with(node, "clip-path", clip_url_);
  if (mark.shift != Vec2())
    with(node, "transform", fmt::format("translate({:.7g} {:.7g})", mark.shift.x, mark.shift.y));
  if (mark.blend != Style::Halo::Mode::paint) {
    with(node, "style",
         fmt::format("mix-blend-mode:{}", kBlends.at(static_cast<std::size_t>(mark.blend))));
  }
  if (mark.blur_pixels > 0) {
    pugi::xml_node filter = with(define("filter", "blur"), "filterUnits", "userSpaceOnUse",
                                 "color-interpolation-filters", "sRGB");
    set_region(filter);
    with(filter.append_child("feGaussianBlur"), "stdDeviation", mark.blur_pixels);
    with(node, "filter", url_of(filter));
  }
  if (mark.cut_outs.empty()) return;
  pugi::xml_node mask = with(define("mask", "outside"), "maskUnits", "userSpaceOnUse");
  set_region(mask);
  set_region(with(mask.append_child("rect"), "fill", "#fff"));
  for (const Mark& cut_out : mark.cut_outs) write(mask, cut_out);
  with(node, "mask", url_of(mask));
}

pugi::xml_node SvgLabel::write(pugi::xml_node parent, const Mark& mark) {
  // Enough for a print at several times the size of the screen's picture.
  constexpr double kOversampling = 4;
  if (mark.is_empty()) return {};
  pugi::xml_node node;
  if (mark.kind == Mark::Kind::ink) {
    node = write_ink(parent, mark);
  } else if (mark.kind == Mark::Kind::picture) {
    const auto [bitmap, place] = shapes_->bitmap_of(mark, kOversampling);
    node = with(parent.append_child("image"), "width", bitmap.width, "height", bitmap.height,
                "transform", svg_matrix_of(place), "xlink:href", data_url_of(png_of(bitmap)));
  } else if (mark.children.size() == 1 && mark.opacity == 1 && !mark.is_clipped &&
             mark.cut_outs.empty() && mark.role == Mark::Role::other) {
    return write(parent, mark.children.front());
  } else {
    node = parent.append_child("g");
    for (const Mark& child : mark.children) write(node, child);
  }
  set_blending(node, mark);
  return node;
}

void SvgLabel::remove_text(Mark& mark) const {
  std::erase_if(mark.parts, [&](std::uint32_t part) { return is_live_[part]; });
  for (Mark& child : mark.children) remove_text(child);
  std::erase_if(mark.children, std::mem_fn(&Mark::is_empty));
}

void SvgLabel::take_text_halo(Mark& mark) {
  if (mark.role != Mark::Role::halo) {
    for (Mark& child : mark.children) take_text_halo(child);
    std::erase_if(mark.children, std::mem_fn(&Mark::is_empty));
    return;
  }
  if (mark.is_empty() || mark.blur_pixels > 0 || mark.blend != Style::Halo::Mode::paint) return;
  const Mark* ink = &mark;
  while (!ink->children.empty()) ink = &ink->children.front();
  const Style& style = *shapes_->styles().front();
  halo_css_ = fmt::format(
      "stroke:{};stroke-opacity:{:.4g};stroke-width:{:.5g};stroke-linejoin:round;"
      "paint-order:stroke fill;",
      to_hex(ink->paint.color), mark.opacity, 2 * style.halo.width * style.size);
  remove_text(mark);
}
// NOLINTEND(misc-no-recursion)

void SvgLabel::add(pugi::xml_node parent, const Mark& mark) {
  // A stroke under the fill shows through a translucent one, and a text has only one stroke.
  const auto is_plain = [](const Mark& one) {
    return one.kind != Mark::Kind::group && one.opacity == 1 && one.grown_pixels == 0 &&
           is_opaque(one.paint.stops);
  };
  const auto glows = [](const Style* style) { return has_glow(*style); };
  Mark rest = mark;
  if (!live_glyphs_.empty() && letters_.opacity == 1 &&
      std::ranges::all_of(letters_.children, is_plain) &&
      std::ranges::none_of(shapes_->styles(), glows))
    take_text_halo(rest);
  write(parent, rest);
}

void SvgLabel::add_text(pugi::xml_node parent) {
  const Affine to_text = inverse(frame_of_live_text(*shapes_));
  std::vector<std::string> paints(is_live_.size());
  for (const Mark& fill : letters_.children) {
    if (fill.role != Mark::Role::fill ||
        std::ranges::none_of(fill.parts, [&](std::uint32_t part) { return is_live_[part]; }))
      continue;
    const std::string paint = paint_of(fill.paint, to_text);
    if (has_clones_) {
      // A clone can only have a paint of its own if the text inherits its paint.
      parent = painted(parent.append_child("g"), paint, fill);
      set_blending(parent, fill);
      break;
    }
    std::string css = fmt::format("fill:{};fill-opacity:{:.4g};", paint, fill.opacity);
    if (fill.grown_pixels > 0) {
      css +=
          fmt::format("stroke:{};stroke-opacity:{:.4g};stroke-width:{:.5g};stroke-miterlimit:{};",
                      paint, fill.opacity, 2 * fill.grown_pixels, kMarkMiterLimit);
    } else {
      css += halo_css_.empty() ? "stroke:none;" : halo_css_;
    }
    for (const std::uint32_t part : fill.parts) paints[part] = css;
  }
  if (has_clones_ && !halo_css_.empty()) with(parent, "style", halo_css_);
  add_live_text(parent, defs_, id_ + "-text", *shapes_, live_glyphs_, paints);
}

void SvgLabel::add_letters(pugi::xml_node group) {
  set_blending(group, letters_);
  // The outlines come first. The text is next, so that its stroke covers no underline or leader.
  const auto fills = std::ranges::find_if(
      letters_.children, [](const Mark& mark) { return mark.kind != Mark::Kind::group; });
  for (const Mark& band : std::span(letters_.children.begin(), fills)) write(group, band);
  if (!live_glyphs_.empty()) add_text(group);
  for (Mark rest : std::span(fills, letters_.children.end())) {
    remove_text(rest);
    write(group, rest);
  }
}

}  // namespace isoglyph
