#include "font/color_glyph.hpp"

#include <algorithm>
#include <cmath>

#include "base/paths.hpp"
#include "font/color_limits.hpp"
#include "font/color_strikes.hpp"
#include "font/color_table.hpp"
#include "image/decode.hpp"
#include "image/picture_pixels.hpp"

namespace isoglyph {
namespace {

/// Its pixels line up with the pen, so a strike at its own size is copied and not blurred.
Picture picture_for_ink(Bounds<Em> ink, double pixels_per_em) {
  const auto snapped = [&](double em) {
    constexpr double kSlackPixels = 1e-6;
    return std::floor((em * pixels_per_em) + kSlackPixels) / pixels_per_em;
  };
  ink.left = snapped(ink.left);
  ink.bottom = snapped(ink.bottom);
  return blank_picture(ink, pixels_per_em);
}

/// The bottom left corner of the box round a glyph's points, in em.
Vec2 outline_corner(const Font& font, GlyphIndex glyph) {
  const Outline outline = font.load_glyph(glyph).outline;
  if (outline.points.empty()) return {};
  Bounds<Design> box;
  for (const Point<Design> point : outline.points) box.include(point);
  return Vec2{box.left, box.bottom} * (1 / font.metrics().units_per_em);
}

struct GlyphStrikes {
  std::vector<StrikeImage> images;  ///< With their boxes from the pen.
  ColorGlyph glyph;
};

GlyphStrikes read_strikes(const Font& font, GlyphIndex glyph) {
  const ColorGlyphCheck check{&font, glyph};
  GlyphStrikes all{find_strike_images(font, glyph), {}};
  for (auto& [pixels_per_em, box, png, is_from_outline] : all.images) {
    const Vec2 size = png_size(png);
    check.require_at_most(std::max(size.x, size.y), kMaxStrikeSidePixels, "pixels across");
    const Vec2 shift = is_from_outline ? outline_corner(font, glyph) : Vec2();
    box = {box.left + shift.x, box.bottom + shift.y, box.right + shift.x, box.top + shift.y};
    check.require_at_most(std::abs(box.left) + std::abs(box.bottom), kMaxColorReachEm,
                          "em from the pen");
    all.glyph.ink.include(box);
    all.glyph.most_pixels_per_em = std::max(all.glyph.most_pixels_per_em, pixels_per_em);
  }
  check.require_at_most(std::max(all.glyph.ink.width(), all.glyph.ink.height()), kMaxColorInkEm,
                        "em across");
  return all;
}

Picture draw_strike(const Font& font, GlyphIndex glyph, double pixels_per_em) {
  const GlyphStrikes strikes = read_strikes(font, glyph);
  Picture picture = picture_for_ink(strikes.glyph.ink, pixels_per_em);
  if (strikes.images.empty()) return picture;
  // The smallest that is large enough, or else the largest.
  const StrikeImage best = std::ranges::min(strikes.images, {}, [&](const StrikeImage& image) {
    return std::pair(image.pixels_per_em < pixels_per_em,
                     std::abs(image.pixels_per_em - pixels_per_em));
  });
  try {
    const Image<std::uint8_t> image = decode_png(best.png, {});
    stretch_image(image.view(), best.box, picture);
  } catch (const Error&) {
    ColorGlyphCheck{&font, glyph}.fail_as_damaged("its PNG cannot be read");
  }
  return picture;
}

}  // namespace

void ColorGlyphCheck::require_at_most(double amount, std::size_t limit,
                                      std::string_view what) const {
  if (amount <= static_cast<double>(limit)) return;
  fail(ErrorCode::over_limit,
       "colour glyph {} of {} is over the limit of {} {}; leave it out, or use another font", glyph,
       path_text(font->location().path), limit, what);
}

void ColorGlyphCheck::fail_as_damaged(std::string_view cause) const {
  fail(ErrorCode::bad_font,
       "colour glyph {} of {} is damaged ({}); leave it out, or use a sound copy of the font",
       glyph, path_text(font->location().path), cause);
}

bool has_color(const Font& font, GlyphIndex glyph) {
  return font.is_color() &&
         (colr::has_paint(font, glyph) || !find_strike_images(font, glyph).empty());
}

std::optional<ColorGlyph> find_color_glyph(const Font& font, GlyphIndex glyph) {
  if (!font.is_color()) return std::nullopt;
  const colr::GlyphPaint paint = colr::read_paint(font, glyph, {});
  if (paint.root.bounds.has_area()) return ColorGlyph{paint.root.bounds, paint.uses_foreground};
  const ColorGlyph bitmap = read_strikes(font, glyph).glyph;
  return bitmap.ink.has_area() ? std::optional(bitmap) : std::nullopt;
}

Picture draw_color_glyph(const Font& font, GlyphIndex glyph, double pixels_per_em,
                         const Color& foreground) {
  colr::Paint paint = colr::read_paint(font, glyph, foreground).root;
  if (!paint.bounds.has_area()) return draw_strike(font, glyph, pixels_per_em);
  Picture picture = picture_for_ink(paint.bounds, pixels_per_em);
  colr::draw_paint(std::move(paint), picture);
  return picture;
}

}  // namespace isoglyph
