#include "atlas/icons.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "geometry/affine.hpp"

namespace isoglyph {

void add_icon(AtlasFont& font, char32_t code_point, const Drawing& icon) {
  constexpr double kTopEms = 0.875;
  if (font.id_kind != IdKind::code_point) {
    fail("an icon goes under a code point; choose the font's glyphs as characters, not as indices");
  }
  const Bounds<Design> box = icon.view_box.has_area() ? icon.view_box : icon.bounds;
  const double scale = box.has_area() ? font.metrics.units_per_em / box.height() : 0;
  const Affine to_font_units = translation({0, kTopEms * font.metrics.units_per_em}) *
                               scaling(scale, -scale) * translation({-box.left, -box.bottom});
  AtlasGlyph glyph{.id = code_point, .character = {code_point, 0}};
  if (scale > 0) {
    glyph.advance = box.width() * scale;
    for (const Outline& part : icon.shape) glyph.shape.push_back(transformed(part, to_font_units));
    glyph.bounds = tight_bounds(glyph.shape);
  }

  const auto place = std::ranges::lower_bound(font.glyphs, glyph.id, {}, &AtlasGlyph::id);
  const std::ptrdiff_t index = place - font.glyphs.begin();
  const bool replaces = place != font.glyphs.end() && place->id == glyph.id;
  const auto put = [&]<class T>(std::vector<T>& list, T value) {
    *(replaces ? list.begin() + index : list.emplace(list.begin() + index)) = std::move(value);
  };
  put(font.glyphs, std::move(glyph));
  if (font.kerning) {
    put(font.kerning->first_class, 0U);
    put(font.kerning->second_class, 0U);
  }
}

}  // namespace isoglyph
