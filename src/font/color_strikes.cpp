#include "font/color_strikes.hpp"

#include <algorithm>

#include "font/color_limits.hpp"
#include "font/table_view.hpp"

namespace isoglyph {
namespace {

Bounds<Em> strike_box(Vec2 corner, Vec2 size, Vec2 pixels_per_em) {
  return {corner.x / pixels_per_em.x, corner.y / pixels_per_em.y,
          (corner.x + size.x) / pixels_per_em.x, (corner.y + size.y) / pixels_per_em.y};
}

BigEndian bytes_between(BigEndian data, std::size_t start, std::size_t end) {
  return start < end ? BigEndian(data.from(start).first(end - start)) : BigEndian();
}

StrikeImage read_sbix_image(BigEndian strike, GlyphIndex glyph) {
  const auto data_of = [&](std::size_t index) {
    return bytes_between(strike, strike.u32(4 + (4 * index)), strike.u32(8 + (4 * index)));
  };
  BigEndian data = data_of(glyph);
  if (data.u32(4) == tag_of("dupe")) data = data_of(data.u16(8));
  const double size = strike.u16(0);
  if (data.u32(4) != tag_of("png ") || size == 0) return {};
  const std::string_view png = data.from(8).first(data.size());
  const Vec2 corner{1.0 * data.i16(0), 1.0 * data.i16(2)};
  return {size, strike_box(corner, png_size(png), {size, size}), png, true};
}

struct CbdtEntry {
  BigEndian data;
  BigEndian shared_metrics{};  ///< For an image that has none of its own.
};

/// `index` is a subtable of CBLC, in which the glyph has this `position` unless it lists its
/// glyphs.
CbdtEntry read_cbdt_entry(BigEndian index, BigEndian cbdt, GlyphIndex glyph, std::size_t position) {
  const BigEndian images = cbdt.follow(index.u32(4));
  const BigEndian body = index.from(8);
  switch (index.u16(0)) {
    case 1: return {bytes_between(images, body.u32(4 * position), body.u32(4 * (position + 1)))};
    case 2: return {images.from(position * body.u32(0)), body.from(4)};
    case 3: return {bytes_between(images, body.u16(2 * position), body.u16(2 * (position + 1)))};
    case 4: {
      const BigEndian pair = record_of(body.from(4), body.u32(0), 4, glyph);
      return {bytes_between(images, pair.u16(2), pair.u16(6))};
    }
    case 5: {
      const BigEndian glyphs = body.from(16);
      const std::size_t rest = record_of(glyphs, body.u32(12), 2, glyph).size();
      if (rest == 0) return {};
      return {images.from((glyphs.size() - rest) / 2 * body.u32(0)), body.from(4)};
    }
    default: return {};
  }
}

StrikeImage read_cbdt_image(BigEndian cblc, BigEndian strike, BigEndian cbdt, GlyphIndex glyph) {
  const BigEndian ranges = cblc.follow(strike.u32(0));
  const BigEndian range = record_up_to(ranges, strike.u32(8), 8, glyph);
  const Vec2 size{1.0 * strike.u8(44), 1.0 * strike.u8(45)};
  if (range.u16(2) < glyph || size.x == 0 || size.y == 0) return {};
  const BigEndian index = ranges.follow(range.u32(4));
  // The formats of PNG images, which start with small metrics, big metrics or none.
  constexpr std::uint32_t kFirstFormat = 17;
  constexpr std::array<std::size_t, 3> kMetricsBytes{5, 8, 0};
  const std::size_t format = index.u16(2) - kFirstFormat;
  if (format >= kMetricsBytes.size()) return {};
  const CbdtEntry entry = read_cbdt_entry(index, cbdt, glyph, glyph - range.u16(0));
  const BigEndian metrics = kMetricsBytes[format] > 0 ? entry.data : entry.shared_metrics;
  const BigEndian image = entry.data.from(kMetricsBytes[format]);
  const double height = metrics.u8(0);
  return {size.y,
          strike_box({1.0 * metrics.i8(2), metrics.i8(3) - height}, {1.0 * metrics.u8(1), height},
                     size),
          image.from(4).first(image.u32(0))};
}

}  // namespace

Vec2 png_size(std::string_view png) {
  const BigEndian header(png);
  if (header.u32(12) != tag_of("IHDR")) return {};
  return {1.0 * header.u32(16), 1.0 * header.u32(20)};
}

std::vector<StrikeImage> find_strike_images(const Font& font, GlyphIndex glyph) {
  std::vector<StrikeImage> images;
  if (glyph >= font.glyph_count()) return images;
  const auto add = [&](const StrikeImage& image) {
    if (image.box.has_area() && png_size(image.png).x > 0) images.push_back(image);
  };
  const TableView sbix_table(font, tag_of("sbix"));
  const BigEndian sbix = sbix_table.bytes();
  for (std::size_t i = 0; i < sbix.u32(4) && i < kMaxStrikes; ++i)
    add(read_sbix_image(sbix.follow32(8 + (4 * i)), glyph));
  const TableView cblc_table(font, tag_of("CBLC"));
  const TableView cbdt_table(font, tag_of("CBDT"));
  const BigEndian cblc = cblc_table.bytes();
  for (std::size_t i = 0; i < cblc.u32(4) && i < kMaxStrikes; ++i)
    add(read_cbdt_image(cblc, cblc.from(8 + (48 * i)), cbdt_table.bytes(), glyph));
  return images;
}

}  // namespace isoglyph
