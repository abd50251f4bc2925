#include "image/png.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <zlib.h>

#include "base/bytes.hpp"
#include "base/parallel.hpp"
#include "image/deflate.hpp"

namespace isoglyph {
namespace {

constexpr std::size_t kStripBytes = std::size_t{1} << 18U;
constexpr std::uint8_t kFilterUp = 2;
constexpr std::size_t kPngHeaderBytes = 33;  ///< The signature and the IHDR chunk.

std::string chunk(std::string_view type, std::string_view data) {
  std::string bytes;
  bytes.reserve(data.size() + 12);
  append_big_endian(bytes, static_cast<std::uint32_t>(data.size()));
  bytes.append(type).append(data);
  append_big_endian(bytes,
                    crc32_of({reinterpret_cast<const std::uint8_t*>(&bytes[4]), bytes.size() - 4}));
  return bytes;
}

/// Stores each byte as its difference from the one above. `image` has its top row first.
void filter_rows(ImageView<const std::uint8_t> image, int begin, int end,
                 std::vector<std::uint8_t>& out) {
  out.resize(static_cast<std::size_t>(end - begin) * (image.row_size() + 1));
  auto to = out.begin();
  for (int y = begin; y < end; ++y) {
    *to++ = kFilterUp;
    to = y == 0 ? std::ranges::copy(image.row(y), to).out
                : std::transform(image.row(y).begin(), image.row(y).end(), image.row(y - 1).begin(),
                                 to, [](int a, int b) { return static_cast<std::uint8_t>(a - b); });
  }
}

std::string header(ImageView<const std::uint8_t> image) {
  constexpr std::array<char, 5> kColorTypeForChannels = {0, 0, 4, 2, 6};
  std::string fields;
  append_big_endian(fields, static_cast<std::uint32_t>(image.width));
  append_big_endian(fields, static_cast<std::uint32_t>(image.height));
  fields += {8, kColorTypeForChannels.at(static_cast<std::size_t>(image.channels)), 0, 0, 0};
  return "\x89PNG\r\n\x1A\n" + chunk("IHDR", fields);
}

}  // namespace

std::vector<std::string> encode_png(ImageView<const std::uint8_t> image) {
  struct Checksum {
    std::uint32_t adler = 1;
    std::size_t bytes = 0;
  };
  const int strip_rows = static_cast<int>((kStripBytes / (image.row_size() + 1)) + 1);
  const auto strips = static_cast<std::size_t>((image.height + strip_rows - 1) / strip_rows);
  std::vector<std::string> pieces(strips + 1);
  std::vector<Checksum> checksums(strips);
  run_workers(strips, [&](WorkQueue& queue) {
    std::vector<std::uint8_t> filtered;
    StripDeflater deflater;
    while (const std::optional<std::size_t> strip = queue.next()) {
      const int begin = static_cast<int>(*strip) * strip_rows;
      filter_rows(image.flipped(), begin, std::min(begin + strip_rows, image.height), filtered);
      checksums[*strip] = {adler32_of(filtered), filtered.size()};
      pieces[*strip + 1] = chunk("IDAT", deflater.compress(filtered, *strip + 1 == strips));
    }
  });

  uLong adler = 1;
  for (const Checksum strip : checksums) {
    adler = adler32_combine(adler, strip.adler, static_cast<z_off_t>(strip.bytes));
  }
  std::string trailer;
  append_big_endian(trailer, static_cast<std::uint32_t>(adler));
  pieces.front() = header(image) + chunk("IDAT", "\x78\x01");
  pieces.push_back(chunk("IDAT", trailer) + chunk("IEND", ""));
  return pieces;
}

void set_png_dpi(std::vector<std::string>& pieces, double dpi) {
  constexpr double kInchesPerMeter = 1 / 0.0254;
  const auto per_meter = static_cast<std::uint32_t>(std::lround(dpi * kInchesPerMeter));
  std::string fields;
  append_big_endian(fields, per_meter);
  append_big_endian(fields, per_meter);
  pieces.front().insert(kPngHeaderBytes, chunk("pHYs", fields + '\x01'));
}

std::string png_image_data(ImageView<const std::uint8_t> image) {
  constexpr std::size_t kChunkFrameBytes = 12;
  std::vector<std::string> pieces = encode_png(image);
  // That leaves one IDAT chunk in each piece.
  pieces.front().erase(0, kPngHeaderBytes);
  pieces.back().resize(pieces.back().size() - kChunkFrameBytes);
  std::string data;
  for (const std::string& piece : pieces) data.append(piece, 8, piece.size() - kChunkFrameBytes);
  return data;
}

std::vector<std::uint8_t> joined_bytes(const std::vector<std::string>& pieces) {
  std::vector<std::uint8_t> bytes;
  for (const std::string& piece : pieces) bytes.insert(bytes.end(), piece.begin(), piece.end());
  return bytes;
}

}  // namespace isoglyph
