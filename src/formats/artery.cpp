#include "formats/artery.hpp"

#include <array>
#include <limits>

#include <zlib.h>

#include "atlas/kerning_pairs.hpp"
#include "base/bytes.hpp"
#include "base/error.hpp"

namespace isoglyph {
namespace {

constexpr std::size_t kWordBytes = 4;

void append_zero_words(std::string& bytes, std::size_t count) {
  bytes.append(count * kWordBytes, '\0');
}

void pad_to_word(std::string& bytes) { bytes.append(-bytes.size() % kWordBytes, '\0'); }

int image_type_of(const Atlas& atlas) {
  constexpr std::array kByFieldType = {2, 2, 4, 5, 6, 7};
  return kByFieldType.at(static_cast<std::size_t>(atlas.type));
}

template <class Space>
void append_bounds(std::string& bytes, Bounds<Space> b) {
  append_floats(bytes, b.left, b.bottom, b.right, b.top);
}

void append_variant(std::string& bytes, const Atlas& atlas, const AtlasFont& font,
                    std::size_t max_kerning_pairs) {
  const std::vector<KerningPair> pairs = list_kerning_pairs(font, max_kerning_pairs);
  const FontMetrics& metrics = font.metrics;
  const double em = font.ems_per_unit();
  append_words(bytes, 0, 0, font.id_kind == IdKind::code_point ? 1 : 2, image_type_of(atlas));
  append_zero_words(bytes, 8);
  append_floats(bytes, atlas.texels_per_em * font.scale,
                atlas.type == FieldType::hardmask ? 0 : atlas.range_texels.width(), font.scale,
                metrics.ascender * em, metrics.descender * em, metrics.line_height * em,
                metrics.underline_y * em, metrics.underline_thickness * em,
                atlas.range_texels.middle());
  append_zero_words(bytes, 23);
  append_words(bytes, font.name.size(), 0, font.coded_glyphs().size(), pairs.size());
  if (!font.name.empty()) pad_to_word(bytes.append(font.name).append(1, '\0'));

  for (const AtlasGlyph& glyph : font.coded_glyphs()) {
    append_words(bytes, glyph.id, glyph.placement.page);
    if (glyph.box.empty()) {
      append_zero_words(bytes, 8);
    } else {
      append_bounds(bytes, plane_bounds(atlas, glyph));
      append_bounds(bytes, atlas_bounds(atlas, glyph));
    }
    append_floats(bytes, glyph.advance * em, 0.0);
  }
  for (const KerningPair& pair : pairs) {
    append_words(bytes, pair.first->id, pair.second->id);
    append_floats(bytes, pair.units * em, 0.0);
  }
}

void append_image(std::string& bytes, const Atlas& atlas, std::span<const std::string> pieces,
                  ImageFormat format, YOrigin origin) {
  const bool png = format == ImageFormat::png;
  const int channels = channel_count(atlas.type);
  const int sample_bytes = holds_floats(format) ? 4 : 1;
  const int orientation = origin == YOrigin::top ? 1 : -1;
  std::size_t size = 0;
  for (const std::string& piece : pieces) size += piece.size();
  append_words(bytes, 0, png ? 8 : 1, atlas.page.width, atlas.page.height, channels,
               8 * sample_bytes, image_type_of(atlas),
               png ? 0 : atlas.page.width * channels * sample_bytes, png ? 0 : orientation);
  append_zero_words(bytes, 6);
  append_words(bytes, size);
  for (const std::string& piece : pieces) bytes += piece;
  pad_to_word(bytes);
}

}  // namespace

std::string to_artery_font(const Atlas& atlas, std::span<const std::vector<std::string>> pages,
                           ImageFormat format, YOrigin origin, std::size_t max_kerning_pairs) {
  std::string variants;
  for (const AtlasFont& font : atlas.fonts)
    append_variant(variants, atlas, font, max_kerning_pairs);
  std::string images;
  for (const auto& page : pages) append_image(images, atlas, page, format, origin);

  constexpr int kRealsAreFloats = 0x14;
  std::string bytes = "ARTERY/FONT";
  bytes.resize(16);
  append_words(bytes, 0x4D276A5C, 1, 0, kRealsAreFloats);
  append_zero_words(bytes, 6);
  append_words(bytes, atlas.fonts.size(), variants.size(), pages.size(), images.size());
  append_zero_words(bytes, 10);
  bytes.append(variants).append(images);

  append_words(bytes, 0, 0x55CCB363);
  append_zero_words(bytes, 4);
  const std::size_t size = bytes.size() + (2 * kWordBytes);
  if (size > std::numeric_limits<std::uint32_t>::max()) {
    fail("the atlas is over the 4 GiB that an Artery Font file can hold; embed its pages as PNG");
  }
  append_words(bytes, size);
  append_words(bytes, ~crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
  return bytes;
}

}  // namespace isoglyph
