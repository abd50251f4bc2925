#include "formats/glyph_ranges.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>
#include "field/field.hpp"
#include "formats/protobuf.hpp"

namespace isoglyph {
namespace {

constexpr char32_t kRangeSize = 256;
constexpr int kPixelsPerEm = 24;
constexpr int kBorderPixels = 3;
/// That of Open Sans and Noto Sans, for which MapLibre's own offsets were chosen.
constexpr long kCommonAscenderPixels = 26;
constexpr long kLargestSidePixels = 256;
// A byte is 191 + 32 d, rounded up. Chords may stray by up to one level, and mostly keep within
// half.
constexpr FieldOptions kField{
    .type = FieldType::sdf, .range_texels = {-191.5 / 32, 63.5 / 32}, .flatness_texels = 1.0 / 32};

enum Tag : std::uint8_t { kStack = 1 };
enum StackTag : std::uint8_t { kName = 1, kRange, kGlyph };
enum GlyphTag : std::uint8_t { kId = 1, kBitmap, kWidth, kHeight, kLeft, kTop, kAdvance };

/// False if the glyph is too large to have a picture.
bool write_glyph(std::string& out, char32_t id, Glyph glyph, long ascender, FieldScratch& scratch) {
  const Bounds<Design> b = glyph.bounds.has_area() ? glyph.bounds : Bounds<Design>{0, 0, 0, 0};
  long left = std::lround(b.left);
  long top = std::lround(b.top);
  long width = std::lround(b.right) - left;
  long height = top - std::lround(b.bottom);
  const bool fits = std::max(width, height) <= kLargestSidePixels;

  protobuf::add_uint32(out, kId, id);
  if (fits && width > 0 && height > 0) {
    const int columns = static_cast<int>(width) + (2 * kBorderPixels);
    const int rows = static_cast<int>(height) + (2 * kBorderPixels);
    std::string bitmap(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows), '\0');
    const ImageView<std::uint8_t> top_first{reinterpret_cast<std::uint8_t*>(bitmap.data()), columns,
                                            rows, 1, columns};
    const Point<Texel> origin{static_cast<double>(kBorderPixels - left),
                              static_cast<double>(kBorderPixels + height - top)};
    Shape shape;
    shape.push_back(std::move(glyph.outline));
    generate_field(shape, {1, origin}, kField, top_first.flipped(), scratch);
    protobuf::add_bytes(out, kBitmap, bitmap);
  } else {
    left = top = width = height = 0;
  }
  // MapLibre has no defaults, so zeros are written too.
  protobuf::add_uint32(out, kWidth, static_cast<std::uint32_t>(width));
  protobuf::add_uint32(out, kHeight, static_cast<std::uint32_t>(height));
  protobuf::add_sint32(out, kLeft, static_cast<std::int32_t>(left));
  protobuf::add_sint32(out, kTop, static_cast<std::int32_t>(top - ascender));
  protobuf::add_uint32(out, kAdvance, static_cast<std::uint32_t>(std::max(glyph.advance, 0.0)));
  return fits;
}

}  // namespace

std::string GlyphRange::name() const {
  return fmt::format("{}-{}", std::uint32_t{first}, first + kRangeSize - 1);
}

std::vector<GlyphRange> list_glyph_ranges(std::span<const Font> stack) {
  std::map<char32_t, RangeGlyph> glyphs;
  for (std::size_t font = 0; font < stack.size(); ++font) {
    for (const MappedCharacter character : stack[font].characters()) {
      glyphs.try_emplace(glyphs.end(), character.code_point, RangeGlyph{character, font});
    }
  }
  std::vector<GlyphRange> ranges;
  for (char32_t first = 0; first <= 0xFFFF; first += kRangeSize) ranges.push_back({first, {}});
  for (const auto& [code_point, glyph] : glyphs) {
    const char32_t first = code_point / kRangeSize * kRangeSize;
    if (first > ranges.back().first) ranges.push_back({first, {}});
    (first <= 0xFFFF ? ranges[first / kRangeSize] : ranges.back()).glyphs.push_back(glyph);
  }
  return ranges;
}

EncodedRange encode_glyph_range(const GlyphRange& range, std::span<const Font> stack,
                                const std::string& stack_name, Baseline baseline) {
  EncodedRange encoded;
  FieldScratch scratch;
  std::string out;
  protobuf::add_bytes(out, kName, stack_name);
  protobuf::add_bytes(out, kRange, range.name());
  for (const auto& [character, font] : range.glyphs) {
    const FontMetrics metrics = stack[baseline == Baseline::of_each_font ? font : 0].metrics();
    const long ascender =
        baseline == Baseline::common
            ? kCommonAscenderPixels
            : std::lround(std::ceil(kPixelsPerEm * metrics.ascender / metrics.units_per_em));
    std::string glyph;
    if (!write_glyph(glyph, character.code_point,
                     stack[font].load_scaled_glyph(character.glyph, kPixelsPerEm), ascender,
                     scratch)) {
      encoded.too_large.push_back(character.code_point);
    }
    protobuf::add_bytes(out, kGlyph, glyph);
  }
  protobuf::add_bytes(encoded.bytes, kStack, out);
  return encoded;
}

}  // namespace isoglyph
