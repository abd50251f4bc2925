#include "label/glyph_art.hpp"

#include "font/color_glyph.hpp"

namespace isoglyph {
namespace {

/// A damaged font could otherwise ask for gigabytes.
constexpr double kLargestGlyphEm = 64;

Bounds<Em> in_em(const Bounds<Design>& b, double ems_per_unit) {
  return {b.left * ems_per_unit, b.bottom * ems_per_unit, b.right * ems_per_unit,
          b.top * ems_per_unit};
}

}  // namespace

GlyphArt art_of(const ShapedText::Source& source) {
  const Typeface& typeface = *source.typeface;
  if (const IconArt* icon = typeface.icon.get()) {
    if (!icon->image) return {in_em(tight_bounds(icon->shape), 1)};
    return {{0, 0, icon->width, 1}, true, false, 1.0 * icon->image->view().height};
  }
  if (typeface.atlas) {
    if (source.glyph == kNoGlyph) return {kNoGlyphInk};
    return {typeface.stored->glyphs[source.glyph].plane.grown(typeface.atlas->range_texels.outer /
                                                              typeface.atlas->texels_per_em)};
  }
  if (const auto color =
          typeface.is_color ? find_color_glyph(*typeface.font, source.glyph) : std::nullopt) {
    GlyphArt art{color->ink, true, color->uses_foreground};
    if (color->most_pixels_per_em > 0) art.most_pixels_per_em = color->most_pixels_per_em;
    return art;
  }
  return {in_em(typeface.font->load_glyph(source.glyph).bounds, typeface.ems_per_unit)};
}

void check_size(const ShapedText::Source& source, const Bounds<Em>& ink) {
  if (std::max(ink.width(), ink.height()) <= kLargestGlyphEm) return;
  if (source.typeface->icon) {
    fail(ErrorCode::over_limit, "the icon {} is over {} times as large as it is high; crop it",
         source.typeface->name, kLargestGlyphEm);
  }
  fail("glyph {} of {} is over {} em across; use a sound copy of the font", source.glyph,
       source.typeface->name, kLargestGlyphEm);
}

Shape outline_of(const ShapedText::Source& source, const Affine& place) {
  const Typeface& typeface = *source.typeface;
  if (typeface.icon) {
    check_size(source, art_of(source).ink);
    return transformed(typeface.icon->shape, place);
  }
  Glyph glyph = typeface.font->load_glyph(source.glyph);
  if (!glyph.bounds.has_area()) return {};
  const double em = typeface.ems_per_unit;
  check_size(source, in_em(glyph.bounds, em));
  Shape shape;
  shape.push_back(transformed(std::move(glyph.outline), place * scaling(em, em)));
  return shape;
}

Picture picture_of(const ShapedText::Source& source, double pixels_per_em,
                   const Color& foreground) {
  const Typeface& typeface = *source.typeface;
  if (typeface.font)
    return draw_color_glyph(*typeface.font, source.glyph, pixels_per_em, foreground);
  const auto& image = typeface.icon->image;
  if (!image) fail("the icon {} is no image", typeface.name);
  const Bounds<Em> ink = art_of(source).ink;
  check_size(source, ink);
  return picture_in_box(image->view(), ink, pixels_per_em);
}

Shape silhouette_of(const ShapedText::Source& source, double texels_per_em) {
  constexpr double kLeastPixelsPerEm = 64;
  const double pixels_per_em =
      std::max(std::min(2 * texels_per_em, art_of(source).most_pixels_per_em), kLeastPixelsPerEm);
  return trace_silhouette(picture_of(source, pixels_per_em, {0, 0, 0, 1}));
}

}  // namespace isoglyph
