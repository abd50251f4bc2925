#include "support/color_fonts.hpp"

#include <array>

#include "base/bytes.hpp"
#include "font/font_file.hpp"
#include "image/png.hpp"

namespace isoglyph::test {
namespace {

constexpr int kShapeGlyphs = kEmojiGlyph + 2;

std::string byte_of(int value) { return {static_cast<char>(value)}; }
std::string offset24(std::int64_t value) { return longs({value}).substr(1); }

/// One contour of straight lines. Each step is from the point before, and the first from (0, 0).
std::string straight_glyph(int width, int height, const std::vector<std::array<int, 2>>& steps) {
  std::string glyph = words({1, 0, 0, width, height, std::ssize(steps) - 1, 0});
  glyph.append(steps.size(), '\1');
  for (const std::size_t axis : {0U, 1U}) {
    for (const std::array<int, 2>& step : steps) glyph += words({step[axis]});
  }
  return glyph;
}

std::string box_glyph(int width, int height) {
  return straight_glyph(width, height, {{0, 0}, {0, height}, {width, 0}, {0, -height}});
}

FontTables tables_without_glyphs() {
  FontTables tables;
  tables["head"] = longs({0x10000, 0, 0, 0x5F0F3CF5}) + words({0, 1000}) + longs({0, 0, 0, 0}) +
                   words({0, 0, 1000, 1000, 0, 8, 2, 1, 0});
  tables["hhea"] = words({1, 0, 1000, -200, 0, 1000, 0, 0, 1000, 1, 0, 0, 0, 0, 0, 0, 0, 1});
  tables["hmtx"] = words({1000}) + std::string(std::size_t{2} * kShapeGlyphs, '\0');
  tables["maxp"] = words({1, 0, kShapeGlyphs, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0});
  tables["post"] = words({3, 0, 0, 0, -100, 50}) + longs({0, 0, 0, 0, 0});
  tables["name"] = words({0, 1, 18, 3, 1, 0x409, 1, 12, 0, 'S', 'h', 'a', 'p', 'e', 's'});
  tables["cmap"] = words({0, 1, 3, 10, 0, 12, 12, 0}) +
                   longs({40, 0, 2, 'A', 'A', kSquareGlyph, 0x1F600, 0x1F601, kEmojiGlyph});
  return tables;
}

/// A count, an offset to each item, and the items. With `first_glyph`, a glyph leads each offset.
std::string list_of_paints(const std::vector<std::string>& items, std::optional<int> first_glyph) {
  std::string records = longs({std::ssize(items)});
  std::string body;
  for (const std::string& item : items) {
    if (first_glyph) records += words({(*first_glyph)++});
    records += longs({4 + (std::ssize(items) * (first_glyph ? 6 : 4)) + std::ssize(body)});
    body += item;
  }
  return records + body;
}

}  // namespace

std::string longs(std::initializer_list<std::int64_t> values) {
  std::string bytes;
  for (const std::int64_t value : values)
    append_big_endian(bytes, static_cast<std::uint32_t>(value));
  return bytes;
}

FontTables shape_tables() {
  FontTables tables = tables_without_glyphs();
  const std::array<std::string, kShapeGlyphs> glyphs{
      "", box_glyph(1000, 1000), box_glyph(500, 1000), box_glyph(1000, 500),
      straight_glyph(1000, 1000, {{0, 0}, {1000, 1000}, {0, -1000}})};
  tables["loca"] = longs({0});
  for (const std::string& glyph : glyphs) {
    tables["glyf"] += glyph;
    tables["loca"] += longs({std::ssize(tables["glyf"])});
  }
  return tables;
}

FontTables colr_tables(const std::string& colr) {
  FontTables tables = shape_tables();
  tables["COLR"] = colr;
  // Colours are stored as blue, green, red and alpha.
  tables["CPAL"] = words({0, 5, 1, 5, 0, 14, 0}) +
                   longs({0x0000FFFF, 0x00FF00FF, 0xFF0000FF, 0x3399CCCC, 0xB4642899});
  return tables;
}

Font font_from(const FontTables& tables, std::vector<AxisSetting> axes) {
  return {std::make_shared<const FontFile>("shapes.ttf", Bytes(font_of(tables)), 0), 0,
          std::move(axes)};
}

std::string colr_v0(const std::vector<ColrLayer>& layers) {
  std::string table =
      words({0, 1, 0, 14, 0, 20, std::ssize(layers), kEmojiGlyph, 0, std::ssize(layers)});
  for (const ColrLayer& layer : layers) table += words({layer.glyph, layer.entry});
  return table;
}

std::string colr_v1(const ColrParts& parts) {
  constexpr int kHeaderBytes = 34;
  const std::string clips =
      byte_of(1) + longs({1}) + words({kEmojiGlyph, kEmojiGlyph}) + offset24(12) + parts.clip_box;
  std::string header = words({1, 0, 0, 0, 0, 0, 0});
  std::string body;
  for (const std::string& part :
       {list_of_paints(parts.glyphs, kEmojiGlyph), list_of_paints(parts.layers, std::nullopt),
        parts.clip_box.empty() ? "" : clips, parts.index_map, parts.variation_store}) {
    header += longs({part.empty() ? 0 : kHeaderBytes + std::ssize(body)});
    body += part;
  }
  return header + body;
}

std::string paint_of(int format, const std::string& child, const std::string& fields) {
  return byte_of(format) + offset24(4 + std::ssize(fields)) + fields + child;
}

std::string solid_paint(int entry, int alpha) { return byte_of(2) + words({entry, alpha}); }

std::string glyph_paint(int glyph, const std::string& child) {
  return paint_of(10, child, words({glyph}));
}

std::string layers_paint(int first, int count) {
  return byte_of(1) + byte_of(count) + longs({first});
}

std::string composite_paint(int mode, const std::string& source, const std::string& backdrop) {
  return paint_of(32, source + backdrop, byte_of(mode) + offset24(8 + std::ssize(source)));
}

std::string plain_png(int width, int height, std::uint32_t color) {
  Image<std::uint8_t> image(width, height, 4);
  const std::string pixel = longs({color});
  for (int i = 0; i < width * height; ++i)
    std::ranges::copy(pixel, image.view().pixel(i % width, i / width));
  const std::vector<std::uint8_t> bytes = joined_bytes(encode_png(image.view()));
  return {bytes.begin(), bytes.end()};
}

FontTables sbix_tables(const std::vector<SbixStrike>& strikes) {
  std::string header = words({1, 1}) + longs({std::ssize(strikes)});
  std::string body;
  for (const SbixStrike& strike : strikes) {
    header += longs({8 + (4 * std::ssize(strikes)) + std::ssize(body)});
    const std::string image = words({strike.x, strike.y}) + "png " + strike.png;
    const std::string duplicate = words({0, 0}) + "dupe" + words({kEmojiGlyph});
    constexpr int kStart = 8 + (4 * kShapeGlyphs);
    body += words({strike.pixels_per_em, 72});
    for (int glyph = 0; glyph <= kEmojiGlyph; ++glyph) body += longs({kStart});
    body += longs({kStart + std::ssize(image), kStart + std::ssize(image) + std::ssize(duplicate)});
    body += image + duplicate;
  }
  FontTables tables = tables_without_glyphs();
  tables["sbix"] = header + body;
  return tables;
}

FontTables monochrome_bitmap_tables() {
  FontTables tables = tables_without_glyphs();
  // Every glyph is a black square of 8 x 8 pixels.
  const std::string line_metrics = words({0x0800, 0x0801, 0, 0, 0, 0});
  tables["EBLC"] = longs({0x20000, 1, 56, 28, 1, 0}) + line_metrics + line_metrics +
                   words({0, kShapeGlyphs - 1, 0x0808, 0x0101}) +
                   words({0, kShapeGlyphs - 1, 0, 8, 2, 5, 0, 4, 0, 8, 0x0808, 8, 0x0800, 8});
  tables["EBDT"] = longs({0x20000}) + std::string(std::size_t{8} * kShapeGlyphs, '\xFF');
  return tables;
}

}  // namespace isoglyph::test
