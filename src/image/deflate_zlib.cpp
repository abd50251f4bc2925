#include <stdexcept>
#include <vector>

#include <zlib.h>

#include "image/deflate.hpp"

namespace isoglyph {

std::uint32_t crc32_of(std::span<const std::uint8_t> bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, bytes.data(), bytes.size()));
}

std::uint32_t adler32_of(std::span<const std::uint8_t> bytes) {
  return static_cast<std::uint32_t>(adler32_z(1, bytes.data(), bytes.size()));
}

struct StripDeflater::State {
  std::vector<std::uint8_t> deflated;
  z_stream stream{};
};

StripDeflater::StripDeflater() : state_(std::make_unique<State>()) {
  constexpr int kLevel = 2;
  constexpr int kMemoryLevel = 8;
  // A negative size of window leaves out zlib's header and checksum.
  if (deflateInit2(&state_->stream, kLevel, Z_DEFLATED, -MAX_WBITS, kMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
}

StripDeflater::~StripDeflater() { deflateEnd(&state_->stream); }

std::string_view StripDeflater::compress(std::span<std::uint8_t> strip, bool is_last) {
  auto& [deflated, stream] = *state_;
  deflated.resize(most_deflated_bytes(strip.size()));
  deflateReset(&stream);
  stream.next_in = strip.data();
  stream.avail_in = static_cast<uInt>(strip.size());
  stream.next_out = deflated.data();
  stream.avail_out = static_cast<uInt>(deflated.size());
  if (deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH) < Z_OK || stream.avail_out == 0)
    throw std::logic_error("deflate failed");
  return {reinterpret_cast<const char*>(deflated.data()), stream.total_out};
}

}  // namespace isoglyph
