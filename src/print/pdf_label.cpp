#include "print/pdf_label.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "label/frame.hpp"
#include "print/cff_font.hpp"
#include "print/pdf_images.hpp"
#include "print/pdf_text.hpp"
#include "style/reach.hpp"

namespace isoglyph {
namespace {

/// Returns a PDF function that maps a position along a gradient, from 0 to 1, to its colour.
std::string pdf_gradient_function(std::vector<Style::Stop> stops, double from, double to) {
  stops.insert(stops.begin(), {from, stops.front().color});
  stops.push_back({to, stops.back().color});
  std::string functions;
  std::string encode;
  std::vector<std::string> bounds;
  for (std::size_t i = 1; i < stops.size(); ++i) {
    // Two stops at one place make a step, which needs no function between them.
    if (stops[i].at - stops[i - 1].at < 1e-5) continue;
    if (!functions.empty()) bounds.push_back(pdf_number(stops[i - 1].at, 6));
    functions += fmt::format("<</FunctionType 2/Domain[0 1]/N 1/C0[{}]/C1[{}]>>",
                             pdf_color(stops[i - 1].color), pdf_color(stops[i].color));
    encode += "0 1 ";
  }
  return fmt::format("<</FunctionType 3/Domain[{} {}]/Functions[{}]/Bounds[{}]/Encode[{}]>>",
                     pdf_number(from), pdf_number(to), functions, fmt::join(bounds, " "), encode);
}

bool keeps_shapes(const Affine& map) {
  const double scale = length(map.x_axis);
  return scale > 1e-2 && std::abs(length(map.y_axis) - scale) < 1e-4 * scale &&
         std::abs(dot(map.x_axis, map.y_axis)) < 1e-4 * scale * scale;
}

void add_pdf_clip(PdfContent& content, const Label& label) {
  const Bounds<Em> box = clip_of(label).value_or(Bounds<Em>());
  Outline outline;
  outline.move_to({box.left, -box.top});
  outline.line_to({box.right, -box.top});
  outline.line_to({box.right, -box.bottom});
  outline.line_to({box.left, -box.bottom});
  content.add("{}W n", pdf_path({transformed(std::move(outline), frame_of(label))}, 3));
}

}  // namespace

PdfLabel::PdfLabel(const VectorLabel& shapes, PdfDocument& document)
    : shapes_(&shapes),
      document_(&document),
      has_vector_edges_(shapes.has_outlines()),
      text_fills_(shapes.parts().list.size()) {
  for (const Style* style : shapes.styles()) {
    if (style->noise.amount > 0 || style->noise.thickness > 0) has_vector_edges_ = false;
    // A ramp hides the halo and the glow beside it.
    if (!style->ramp.empty()) has_vector_effects_ = false;
    if (has_shadow(*style) && (style->shadow.softness > 0 || style->thickness < 0))
      has_vector_shadows_ = false;
    if (reads_slopes(*style) || !style->fill.texture.empty() || style->thickness < 0)
      has_vector_letters_ = false;
  }
  has_vector_effects_ = has_vector_effects_ && has_vector_edges_;
  has_vector_letters_ = has_vector_letters_ && has_vector_effects_;
}

// NOLINTBEGIN(misc-no-recursion): marks are a few levels deep.
void PdfLabel::within(PdfContent& content, const Mark& mark,
                      const std::function<void(PdfContent&)>& paint) {
  PdfFile& file = *document_->file;
  const Bounds<Design> region = shapes_->region();
  PdfBlending blending{mark.opacity, mark.blend};
  if (!mark.cut_outs.empty()) {
    PdfContent mask;
    mask.add("1 1 1 rg {} f", pdf_rectangle(region));
    for (const Mark& cut_out : mark.cut_outs) draw(mask, cut_out);
    blending.mask = add_group(file, mask, region);
  }
  const bool changes_state = mark.is_clipped || mark.shift != Vec2();
  if (changes_state) content.add("q");
  if (mark.is_clipped) add_pdf_clip(content, shapes_->label());
  if (mark.shift != Vec2()) content.add("{} cm", pdf_matrix(translation(mark.shift)));
  if (blending.is_plain()) {
    paint(content);
  } else {
    PdfContent group;
    paint(group);
    draw_object(file, content, add_group(file, group, region), blending);
  }
  if (changes_state) content.add("Q");
}

void PdfLabel::draw(PdfContent& content, const Mark& mark) {
  if (mark.is_empty() || mark.opacity <= 0) return;
  if (mark.kind == Mark::Kind::picture) {
    draw_bitmap(*document_->file, content, shapes_->bitmap_of(mark, document_->rasterizer->scale()),
                mark.opacity);
    return;
  }
  within(content, mark, [&](PdfContent& to) {
    for (const Mark& child : mark.children) draw(to, child);
    if (mark.kind != Mark::Kind::ink) return;
    if (is_opaque(mark.paint.stops)) {
      draw_ink(to, mark);
    } else {
      draw_faded_gradient(to, mark);
    }
  });
}
// NOLINTEND(misc-no-recursion)

/// A PDF shading has no alpha, so a second, grey shading is used as its mask.
void PdfLabel::draw_faded_gradient(PdfContent& content, const Mark& ink) {
  VectorPaint alphas = ink.paint;
  for (auto& [at, color] : alphas.stops) color = {color.alpha, color.alpha, color.alpha, 1};
  PdfFile& file = *document_->file;
  const Bounds<Design> region = shapes_->region();
  PdfContent mask;
  set_paint(mask, alphas);
  mask.add("{} f", pdf_rectangle(region));
  PdfContent group;
  draw_ink(group, ink);
  const PdfBlending blending{.mask = add_group(file, mask, region)};
  draw_object(file, content, add_group(file, group, region), blending);
}

void PdfLabel::set_paint(PdfContent& content, const VectorPaint& paint) const {
  if (paint.stops.empty()) {
    content.add("{0} rg {0} RG", pdf_color(paint.color));
    return;
  }
  // Extend the range a little beyond the stops, so that a step at either end has a colour on both
  // sides.
  const double from = std::min(paint.stops.front().at, 0.0) - 0.01;
  const double to = std::max(paint.stops.back().at, 1.0) + 0.01;
  const PdfObject shading = document_->file->add_shared(fmt::format(
      "<</ShadingType 2/ColorSpace/DeviceRGB/Coords[{0} 0 {1} 0]/Domain[{0} {1}]/Extend[true true]"
      "/Function{2}>>",
      pdf_number(from), pdf_number(to), pdf_gradient_function(paint.stops, from, to)));
  // The gradient's other axis may have any length. PDF viewers do best when both axes are equal.
  Affine place = content.base * paint.gradient_place;
  place.y_axis = unit(place.y_axis) * length(place.x_axis);
  const PdfObject pattern = document_->file->add(
      fmt::format("<</PatternType 2/Matrix[{}]/Shading {} 0 R>>", pdf_matrix(place), shading));
  content.add("/Pattern cs {0} scn /Pattern CS {0} SCN",
              content.name(PdfContent::Resource::pattern, pattern));
}

bool PdfLabel::draw_part_form(PdfContent& content, const Mark& ink, std::uint32_t part,
                              double& line_width) {
  // A form is clipped to its box, so the box leaves room for any stroke that is drawn from the
  // form.
  constexpr double kRoomEm = 8;
  const Part& own = shapes_->parts().list[part];
  const Affine place = shapes_->own_place(part);
  const double grown_em = ink.grown_pixels / length(place.x_axis);
  if (own.count == 0 || shapes_->is_bent(part) || !keeps_shapes(place) ||
      grown_em * kMarkMiterLimit > kRoomEm)
    return false;
  const bool is_stroked = ink.grown_pixels > 0;
  PdfObject& form = document_->part_forms[{own.id, shapes_->slant(part), is_stroked}];
  if (form == 0) {
    const Shape shape = wound_alike(shape_of(shapes_->geometry().text, own, shapes_->slant(part)));
    Bounds<Design> box{0, 0, 0, 0};
    box.include(tight_bounds(shape));
    const std::string path = pdf_path(shape, 4);
    const char* paints = is_stroked ? "B" : "f";
    form = document_->file->add(pdf_deflated_stream(
        fmt::format("/Subtype/Form/BBox{}/Resources<<>>", pdf_box(box.grown(kRoomEm))),
        path.empty() ? path : path + paints));
  }
  if (is_stroked && std::abs(line_width - (2 * grown_em)) > 1e-6) {
    line_width = 2 * grown_em;
    content.add("{} w", pdf_number(line_width, 5));
  }
  content.add("q {} cm {} Do Q", pdf_matrix(place, 3),
              content.name(PdfContent::Resource::object, form));
  return true;
}

void PdfLabel::draw_ink(PdfContent& content, const Mark& ink) {
  const bool is_round = ink.join == Style::Join::round;
  set_paint(content, ink.paint);
  content.add("{} j {} M", is_round ? 1 : 0, kMarkMiterLimit);
  std::string path;
  bool has_leader = false;
  double line_width = -1;
  // A fill is one path, so that no hairline shows between letters that join.
  for (const std::uint32_t part : ink.parts) {
    if (shapes_->is_leader(part)) {
      has_leader = true;
    } else if (ink.role == Mark::Role::fill || !draw_part_form(content, ink, part, line_width)) {
      path += pdf_path(shapes_->shape(part), shapes_->label().style.size < 100 ? 3 : 2);
    }
  }
  if (!path.empty() && ink.grown_pixels > 0) {
    content.add("{} w {}B", pdf_number(2 * ink.grown_pixels), path);
  } else if (!path.empty()) {
    content.add("{}f", path);
  }
  if (!has_leader) return;
  content.add("{} w {} J", pdf_number(shapes_->leader_width_pixels() + (2 * ink.grown_pixels)),
              is_round ? 1 : 2);
  const char* verb = "m";
  for (const Curve::Point point : shapes_->label().leader)
    content.add("{} {} {}", pdf_number(point.x), pdf_number(point.y), std::exchange(verb, "l"));
  content.add("S");
}

void PdfLabel::draw_effects(PdfContent& content) {
  PdfFile& file = *document_->file;
  if (!has_vector_effects_) {
    draw_bitmap(file, content, document_->rasterizer->effects(shapes_->label()), 1);
    return;
  }
  const Mark all = shapes_->effects();
  if (all.is_empty()) return;
  within(content, all, [&](PdfContent& to) {
    bool has_drawn_shadows = false;
    for (const Mark& mark : all.children) {
      if (mark.role != Mark::Role::shadow || has_vector_shadows_) {
        draw(to, mark);
      } else if (!std::exchange(has_drawn_shadows, true)) {
        draw_bitmap(file, to, document_->rasterizer->shadows(*shapes_), 1);
      }
    }
  });
}

bool PdfLabel::can_be_text(std::uint32_t part) {
  const Part& own = shapes_->parts().list[part];
  const ShapedText& text = shapes_->geometry().text;
  const auto is_embedded = [&](const ShapedText::Source& source) {
    const Typeface& typeface = *source.typeface;
    if (!typeface.font || source.traits.role != GlyphTraits::Role::text) return false;
    const auto [known, is_new] = document_->may_embed.try_emplace(typeface.id);
    if (is_new) known->second = may_embed(*typeface.font);
    return known->second;
  };
  const double extent_em = std::max(own.ink.width(), own.ink.height()) / size_of(text.layout, own);
  return own.kind == Part::Kind::letters && !shapes_->is_bent(part) &&
         extent_em < kCffFarthestUnits / kCffUnitsPerEm / 2 &&
         std::ranges::all_of(std::span(text.sources).subspan(own.first, own.count), is_embedded);
}

void PdfLabel::take_text(Mark& fill) {
  if (!fill.paint.stops.empty() || fill.opacity <= 0) return;
  // Text is blended glyph by glyph, so translucent glyphs must not overlap.
  const Parts& parts = shapes_->parts();
  const auto stands_alone = [&](std::uint32_t part) { return parts.list[part].count == 1; };
  if (fill.opacity < 1 &&
      (fill.grown_pixels > 0 || parts.abut || !std::ranges::all_of(fill.parts, stands_alone)))
    return;
  const Color& color = fill.paint.color;
  for (const std::uint32_t part : fill.parts) {
    if (can_be_text(part)) text_fills_[part] = {color.red, color.green, color.blue, fill.opacity};
  }
  // Thickened letters keep their paths, under the text.
  if (fill.grown_pixels == 0)
    std::erase_if(fill.parts, [&](std::uint32_t part) { return text_fills_[part].has_value(); });
}

void PdfLabel::draw_letters(PdfContent& content) {
  const auto add_text = [&](PdfContent& to) {
    add_pdf_text(*document_->file, *document_->fonts, to, *shapes_, text_glyphs_of(*shapes_),
                 text_fills_);
  };
  if (shapes_->label().style.opacity <= 0) return;
  if (!has_vector_letters_) {
    draw_bitmap(*document_->file, content, document_->rasterizer->letters(shapes_->label()), 1);
    add_text(content);
    return;
  }
  Mark all = shapes_->letters();
  const bool shows_text = !has_rtl_text(*shapes_);
  within(content, all, [&](PdfContent& to) {
    for (Mark& mark : all.children) {
      if (mark.role == Mark::Role::fill && shows_text) take_text(mark);
      draw(to, mark);
    }
    add_text(to);
  });
}

}  // namespace isoglyph
