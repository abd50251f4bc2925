#include "image/formats.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <iterator>
#include <limits>

#include <fmt/ranges.h>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "image/png.hpp"

namespace isoglyph {
namespace {

using ByteView = ImageView<const std::uint8_t>;
using Floats = ImageView<const float>;

/// `write(row, bytes)` adds each row, from the view's first, to a piece of its own.
template <class T, class Write>
std::vector<std::string> with_rows(std::string header, ImageView<const T> image,
                                   const Write& write) {
  std::vector<std::string> pieces{std::move(header)};
  for (int y = 0; y < image.height; ++y) write(image.row(y), pieces.emplace_back());
  return pieces;
}

void write_bytes(std::span<const std::uint8_t> row, std::string& bytes) {
  bytes.append(row.begin(), row.end());
}

void write_floats(std::span<const float> row, std::string& bytes) {
  bytes.reserve(row.size_bytes());
  for (const float value : row) append_floats(bytes, value);
}

/// BMP and TIFF count their bytes in 32 bits.
std::uint32_t size_field(std::size_t row_bytes, int rows) {
  constexpr std::size_t kHeaderRoom = 2048;
  const std::size_t bytes = row_bytes * static_cast<std::size_t>(rows);
  if (bytes > std::numeric_limits<std::uint32_t>::max() - kHeaderRoom) {
    fail("the image is over the 4 GiB that its format can hold; use png or fl32");
  }
  return static_cast<std::uint32_t>(bytes);
}

std::vector<std::string> encode_bmp(ByteView image) {
  const std::size_t row_bytes = (image.row_size() + 3) / 4 * 4;
  const std::uint32_t pixel_bytes = size_field(row_bytes, image.height);
  const std::uint32_t colors = image.channels == 1 ? 256 : 0;
  const std::uint32_t start = 122 + (4 * colors);
  const bool alpha = image.channels == 4;
  std::string header = "BM";
  append_words(header, start + pixel_bytes, 0, start, 108, image.width, image.height);
  append_little_endian(header, std::uint16_t{1});
  append_little_endian(header, static_cast<std::uint16_t>(8 * image.channels));
  append_words(header, alpha ? 3 : 0, pixel_bytes, 2835, 2835, colors, colors);
  append_words(header, 0xFF0000, 0xFF00, 0xFF, alpha ? 0xFF000000 : 0);
  // A calibrated colour space: sRGB's primaries, and a gamma of 1.
  append_words(header, 0, 0x1A64C2F8, 0x0D9B3D08, 0x013C3611, 0x16E2EB1C, 0x2DC5D639, 0x07A0F909,
               0x0B8D4FDF, 0x049EECC0, 0x3CD4FDF4, 0x10000, 0x10000, 0x10000);
  for (std::uint32_t grey = 0; grey < colors; ++grey) {
    append_words(header, 0xFF000000 + (grey * 0x010101));
  }
  return with_rows(header, image, [&](std::span<const std::uint8_t> row, std::string& bytes) {
    write_bytes(row, bytes);
    const auto step = static_cast<std::size_t>(image.channels);
    for (std::size_t i = 0; step > 1 && i < row.size(); i += step)
      std::swap(bytes[i], bytes[i + 2]);
    bytes.resize(row_bytes);
  });
}

std::string tiff_header(Floats image) {
  enum Type : std::uint8_t { kShort = 3, kLong = 4, kRational = 5, kFloat = 11 };
  constexpr std::size_t kDirectoryEnd = 194;
  const auto channels = static_cast<std::size_t>(image.channels);
  std::string header("II*\0\x08\0\0\0\x0F\0", 10);
  std::string overflow;
  const auto entry = [&](std::uint16_t tag, Type type, std::size_t count, auto value) {
    std::string data;
    for (std::size_t i = 0; i < count; ++i) {
      if (type == kShort) {
        append_little_endian(data, static_cast<std::uint16_t>(value));
      } else {
        append_words(data, value);
      }
      if (type == kRational) append_words(data, 1);
    }
    append_little_endian(header, tag);
    append_little_endian(header, std::uint16_t{type});
    append_words(header, count);
    if (data.size() > 4) {
      append_words(header, kDirectoryEnd + overflow.size());
      overflow += data;
    } else {
      header += data.append(4 - data.size(), '\0');
    }
  };
  entry(256, kLong, 1, image.width);
  entry(257, kLong, 1, image.height);
  entry(258, kShort, channels, 32);                                 // Bits in a sample
  entry(259, kShort, 1, 1);                                         // Not compressed
  entry(262, kShort, 1, channels == 1 ? 1 : 2);                     // Grey or RGB
  entry(273, kLong, 1, 210 + (channels == 1 ? 0 : 12 * channels));  // Where the pixels start
  entry(277, kShort, 1, channels);
  entry(278, kLong, 1, image.height);  // One strip
  entry(279, kLong, 1, size_field(sizeof(float) * image.row_size(), image.height));
  entry(282, kRational, 1, 300);  // Dots to the inch
  entry(283, kRational, 1, 300);
  entry(296, kShort, 1, 2);
  entry(339, kShort, channels, 3);  // Floats, nominally from 0 to 1
  entry(340, kFloat, channels, 0);
  entry(341, kFloat, channels, std::bit_cast<std::uint32_t>(1.0F));
  append_words(header, 0);
  return header + overflow;
}

}  // namespace

std::string extension_of(ImageFormat format) {
  const std::string_view name = name_of(format);
  if (name.starts_with("text")) return ".txt";
  return name.starts_with("bin") ? ".bin" : "." + std::string(name);
}

std::optional<ImageFormat> format_of_file(const std::filesystem::path& path) {
  const std::string extension = to_lower(path_text(path.extension()));
  for (std::size_t i = 0; i < kImageFormatNames.size(); ++i) {
    const auto format = static_cast<ImageFormat>(i);
    if (extension_of(format) == (extension == ".tif" ? ".tiff" : extension)) return format;
  }
  return std::nullopt;
}

Image<std::uint8_t> to_rgba(ByteView image) {
  Image<std::uint8_t> rgba(image.width, image.height, 4);
  const int step = image.channels == 1 ? 0 : 1;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const std::uint8_t* from = image.pixel(x, y);
      std::uint8_t* to = rgba.view().pixel(x, y);
      for (int channel = 0; channel < 3; ++channel, from += step) to[channel] = *from;
      to[3] = image.channels == 4 ? *from : 255;
    }
  }
  return rgba;
}

std::vector<std::string> encode_image(ByteView image, ImageFormat format, RawOptions raw) {
  assert(!holds_floats(format));
  if (format == ImageFormat::png) return encode_png(image);
  if (format == ImageFormat::bmp) return encode_bmp(image);
  if (format == ImageFormat::rgba) {
    std::string header = "RGBA";
    append_big_endian(header, static_cast<std::uint32_t>(image.width));
    append_big_endian(header, static_cast<std::uint32_t>(image.height));
    const Image<std::uint8_t> rgba = to_rgba(image);
    return with_rows(header, rgba.view().flipped(), write_bytes);
  }
  if (raw.top_row_first) image = image.flipped();
  if (format == ImageFormat::bin) return with_rows("", image, write_bytes);
  return with_rows("", image, [](std::span<const std::uint8_t> row, std::string& text) {
    text = fmt::format("{:02X}\n", fmt::join(row, " "));
  });
}

std::vector<std::string> encode_image(Floats image, ImageFormat format, RawOptions raw) {
  assert(holds_floats(format));
  if (format == ImageFormat::tiff)
    return with_rows(tiff_header(image), image.flipped(), write_floats);
  if (format == ImageFormat::fl32) {
    std::string header = "FL32";
    append_words(header, image.height, image.width, image.channels);
    return with_rows(header, image, write_floats);
  }
  if (raw.top_row_first) image = image.flipped();
  if (format == ImageFormat::binfloat) return with_rows("", image, write_floats);
  return with_rows("", image, [&](std::span<const float> row, std::string& bytes) {
    if (format == ImageFormat::textfloat) {
      bytes = fmt::format("{:.{}g}\n", fmt::join(row, " "), raw.float_digits);
    } else {
      for (const float value : row) append_big_endian(bytes, std::bit_cast<std::uint32_t>(value));
    }
  });
}

}  // namespace isoglyph
