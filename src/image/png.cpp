#include "image/png.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>
#include <zlib.h>

#include "base/bytes.hpp"

namespace isoglyph {
namespace {

constexpr std::size_t kStripBytes = std::size_t{1} << 18U;
constexpr std::uint8_t kFilterUp = 2;

std::string chunk(std::string_view type, std::string_view data) {
  std::string bytes;
  bytes.reserve(data.size() + 12);
  append_big_endian(bytes, static_cast<std::uint32_t>(data.size()));
  bytes.append(type).append(data);
  append_big_endian(bytes, crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(&bytes[4]),
                                           bytes.size() - 4));
  return bytes;
}

struct Workspace {
  std::vector<std::uint8_t> filtered, deflated;
  std::vector<std::uint8_t> tables = std::vector<std::uint8_t>(ISAL_DEF_LVL2_DEFAULT);
  std::unique_ptr<isal_zstream> stream = std::make_unique<isal_zstream>();
};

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

/// Deflate blocks that end on a byte and refer to nothing before them, so that strips can be
/// joined.
std::string_view deflate_strip(Workspace& work, bool is_last) {
  work.deflated.resize(work.filtered.size() + (work.filtered.size() / 8) + 1024);
  isal_zstream& stream = *work.stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 2;  // Level 3 takes a third longer and gains nothing on distance fields.
  stream.level_buf = work.tables.data();
  stream.level_buf_size = static_cast<std::uint32_t>(work.tables.size());
  stream.flush = is_last ? NO_FLUSH : FULL_FLUSH;
  stream.end_of_stream = is_last ? 1 : 0;
  stream.next_in = work.filtered.data();
  stream.avail_in = static_cast<std::uint32_t>(work.filtered.size());
  stream.next_out = work.deflated.data();
  stream.avail_out = static_cast<std::uint32_t>(work.deflated.size());
  if (isal_deflate_stateless(&stream) != COMP_OK) throw std::logic_error("deflate failed");
  return {reinterpret_cast<const char*>(work.deflated.data()), stream.total_out};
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
  tbb::enumerable_thread_specific<Workspace> workspaces;
  tbb::parallel_for(std::size_t{0}, strips, [&](std::size_t strip) {
    Workspace& work = workspaces.local();
    const int begin = static_cast<int>(strip) * strip_rows;
    filter_rows(image.flipped(), begin, std::min(begin + strip_rows, image.height), work.filtered);
    checksums[strip] = {isal_adler32(1, work.filtered.data(), work.filtered.size()),
                        work.filtered.size()};
    pieces[strip + 1] = chunk("IDAT", deflate_strip(work, strip + 1 == strips));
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

}  // namespace isoglyph
