#include <cmath>

#include <freetype/freetype.h>
#include <gtest/gtest.h>

#include "support/fonts.hpp"
#include "support/sampled_field.hpp"

namespace isoglyph::test {
namespace {

/// Counts the points that FreeType, drawing at four times the size, puts clearly on the other side.
int disagreements_with_freetype(FT_Face face, GlyphIndex glyph, const SampledField& field) {
  constexpr int kZoom = 4;
  FT_Load_Glyph(face, glyph, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | FT_LOAD_RENDER);
  const FT_Bitmap& bitmap = face->glyph->bitmap;
  const auto coverage = [&](int x, int y) {
    const bool within =
        x >= 0 && y >= 0 && std::cmp_less(x, bitmap.width) && std::cmp_less(y, bitmap.rows);
    return within ? bitmap.buffer[(y * bitmap.pitch) + x] : 0;
  };
  int wrong = 0;
  for (int y = -kZoom; std::cmp_less(y, bitmap.rows + kZoom); ++y) {
    for (int x = -kZoom; std::cmp_less(x, bitmap.width + kZoom); ++x) {
      const Vec2 pixel{face->glyph->bitmap_left + x + 0.5, face->glyph->bitmap_top - y - 0.5};
      const int opposite =
          field.at(field.projection.origin + (pixel * (1.0 / kZoom))) > 0 ? 0 : 255;
      int votes = 0;
      for (const auto& [dx, dy] : {std::pair(0, 0),
                                   {-2, 0},
                                   {2, 0},
                                   {0, -2},
                                   {0, 2},
                                   {1, 1},
                                   {-1, 1},
                                   {1, -1},
                                   {-1, -1}}) {
        votes += coverage(x + dx, y + dy) == opposite ? 1 : 0;
      }
      wrong += votes == 9 ? 1 : 0;
    }
  }
  return wrong;
}

TEST(Field, AgreesWithFreeTypeAcrossWholeFonts) {
  FT_Library library = nullptr;
  FT_Init_FreeType(&library);
  for (const char* name :
       {kInter, kGaramond, kNotoCjk, "NotoSansDevanagari-Regular.ttf", "FontAwesome.otf"}) {
    const Font font = open_font(name);
    FT_Face face = nullptr;
    FT_New_Face(library, font_path(name).c_str(), 0, &face);
    FT_Set_Pixel_Sizes(face, 0, 4 * 48);
    for (GlyphIndex index = 1; index < font.glyph_count(); index += font.glyph_count() / 60) {
      const Glyph glyph = font.load_glyph(index);
      if (!glyph.bounds.has_area()) continue;
      const SampledField field = sample({glyph.outline}, scale_for(font, 48), with_range(4));
      EXPECT_EQ(disagreements_with_freetype(face, index, field), 0) << name << " glyph " << index;
    }
  }
  FT_Done_FreeType(library);
}

}  // namespace
}  // namespace isoglyph::test
