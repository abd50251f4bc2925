#include "formats/bitmap_files.hpp"

#include <cmath>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "image/jpeg.hpp"
#include "image/png.hpp"
#include "image/rgba.hpp"

namespace isoglyph {
namespace {

/// With its top row first.
ImageView<const std::uint8_t> view_of(const Bitmap& bitmap) {
  if (bitmap.width < 1 || bitmap.height < 1 ||
      bitmap.pixels.size() != std::size_t{4} * static_cast<std::size_t>(bitmap.width) *
                                  static_cast<std::size_t>(bitmap.height)) {
    fail("a bitmap of {} x {} cannot have {} bytes; it needs four for each pixel", bitmap.width,
         bitmap.height, bitmap.pixels.size());
  }
  return {bitmap.pixels.data(), bitmap.width, bitmap.height, 4, std::ptrdiff_t{4} * bitmap.width};
}

}  // namespace

bool is_opaque(const Bitmap& bitmap) {
  for (std::size_t i = 3; i < bitmap.pixels.size(); i += 4) {
    if (bitmap.pixels[i] != 255) return false;
  }
  return true;
}

std::string png_of(const Bitmap& bitmap) {
  std::string bytes;
  for (const std::string& piece : encode_png(bitmap)) bytes += piece;
  return bytes;
}

std::vector<std::string> encode_png(const Bitmap& bitmap) {
  return encode_png(view_of(bitmap).flipped());
}

std::string encode_jpeg(const Bitmap& bitmap, int quality) {
  const ImageView<const std::uint8_t> view = view_of(bitmap);
  if (is_opaque(bitmap)) return encode_jpeg(view, quality);
  Bitmap paper{bitmap.width, bitmap.height, std::vector<std::uint8_t>(bitmap.pixels.size(), 255)};
  draw_over(bitmap.pixels, 1, paper.pixels);
  return encode_jpeg(view_of(paper), quality);
}

void set_jpeg_dpi(std::string& jpeg, double dpi) {
  // The JFIF segment comes first, with its unit and its two densities at this place.
  constexpr std::size_t kUnitAt = 13;
  const auto density = static_cast<std::uint16_t>(std::lround(dpi));
  std::string fields = "\x01";
  append_big_endian(fields, density);
  append_big_endian(fields, density);
  jpeg.replace(kUnitAt, fields.size(), fields);
}

std::vector<std::uint8_t> bitmap_to_png(const Bitmap& bitmap) {
  return joined_bytes(encode_png(bitmap));
}

}  // namespace isoglyph
