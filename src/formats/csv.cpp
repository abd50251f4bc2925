#include "formats/csv.hpp"

#include <fmt/format.h>

namespace isoglyph {
namespace {

template <class Space>
std::string columns_of(Bounds<Space> b, YOrigin origin, double height) {
  if (origin == YOrigin::top) b = {b.left, height - b.top, b.right, height - b.bottom};
  return fmt::format(",{},{},{},{}", b.left, b.bottom, b.right, b.top);
}

}  // namespace

std::string to_csv(const Atlas& atlas, YOrigin origin) {
  std::string text;
  for (const AtlasFont& font : atlas.fonts) {
    for (const AtlasGlyph& glyph : font.coded_glyphs()) {
      const bool blank = glyph.box.empty();
      if (atlas.fonts.size() > 1) text += fmt::format("{},", &font - atlas.fonts.data());
      text += fmt::format("{},{}", glyph.id, glyph.advance * font.ems_per_unit());
      text += columns_of(blank ? Bounds<Em>{0, 0, 0, 0} : plane_bounds(atlas, glyph), origin, 0);
      text += columns_of(blank ? Bounds<Texel>{0, 0, 0, 0} : atlas_bounds(atlas, glyph), origin,
                         atlas.page.height);
      if (atlas.is_paged) text += fmt::format(",{}", glyph.placement.page);
      text += '\n';
    }
  }
  return text;
}

}  // namespace isoglyph
