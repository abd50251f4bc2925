#pragma once

#include <string>
#include <vector>

#include "font/font.hpp"
#include "support/font_tables.hpp"

// Small colour fonts, whose family is "Shapes". They have 1000 units to the em, an ascender of 1000
// and a descender of -200, and every glyph has an advance of 1 em.

namespace isoglyph::test {

inline constexpr int kSquareGlyph = 1;      ///< From (0, 0) to (1000, 1000). It is the letter A.
inline constexpr int kLeftHalfGlyph = 2;    ///< Of that square.
inline constexpr int kBottomHalfGlyph = 3;  ///< Likewise.
inline constexpr int kTriangleGlyph = 4;    ///< The half of the square that is below y = x.
inline constexpr int kEmojiGlyph = 5;       ///< U+1F600, with no outline. U+1F601 is the next.

/// The palette. The first three are opaque and pure.
inline constexpr int kRedEntry = 0;
inline constexpr int kGreenEntry = 1;
inline constexpr int kBlueEntry = 2;
inline constexpr int kOchreEntry = 3;  ///< (204, 153, 51), with an alpha of 0.8.
inline constexpr int kSlateEntry = 4;  ///< (40, 100, 180), with an alpha of 0.6.
inline constexpr int kTextEntry = 0xFFFF;

/// 1 in a paint's F2DOT14 fields.
inline constexpr int kF2Dot14 = 0x4000;

/// Each value as 32 bits, big-endian.
std::string longs(std::initializer_list<std::int64_t> values);

/// A font with the outlines above, and no colours.
FontTables shape_tables();
/// The same with this COLR table, and the palette.
FontTables colr_tables(const std::string& colr);
Font font_from(const FontTables& tables, std::vector<AxisSetting> axes = {});

struct ColrLayer {
  int glyph = 0;
  int entry = 0;
};

/// A table of version 0, in which kEmojiGlyph has these layers.
std::string colr_v0(const std::vector<ColrLayer>& layers);

struct ColrParts {
  std::vector<std::string> glyphs;    ///< The paints of kEmojiGlyph and the glyphs after it.
  std::vector<std::string> layers{};  ///< The paints that `layers_paint` refers to.
  std::string clip_box{};             ///< Of kEmojiGlyph, from its format on.
  std::string index_map{};
  std::string variation_store{};
};

std::string colr_v1(const ColrParts& parts);

/// A paint that has an offset to `child`, and then `fields`. A gradient's child is its colour line.
std::string paint_of(int format, const std::string& child, const std::string& fields);
std::string solid_paint(int entry, int alpha = kF2Dot14);
std::string glyph_paint(int glyph, const std::string& child);
std::string layers_paint(int first, int count);
std::string composite_paint(int mode, const std::string& source, const std::string& backdrop);

/// A PNG of one colour, which is 0xRRGGBBAA.
std::string plain_png(int width, int height, std::uint32_t color);

struct SbixStrike {
  int pixels_per_em = 0;
  std::string png;
  int x = 0, y = 0;  ///< Of the image's bottom left corner, in pixels.
};

/// A font with no outlines. kEmojiGlyph has these images, and the next glyph is its duplicate.
FontTables sbix_tables(const std::vector<SbixStrike>& strikes);

/// A font with one strike of black and white bitmaps, and no outlines.
FontTables monochrome_bitmap_tables();

}  // namespace isoglyph::test
