#include <stdexcept>
#include <vector>

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include "image/deflate.hpp"

namespace isoglyph {

std::uint32_t crc32_of(std::span<const std::uint8_t> bytes) {
  return crc32_gzip_refl(0, bytes.data(), bytes.size());
}

std::uint32_t adler32_of(std::span<const std::uint8_t> bytes) {
  return isal_adler32(1, bytes.data(), bytes.size());
}

struct StripDeflater::State {
  std::vector<std::uint8_t> deflated;
  std::vector<std::uint8_t> tables = std::vector<std::uint8_t>(ISAL_DEF_LVL1_DEFAULT);
  isal_zstream stream{};
};

StripDeflater::StripDeflater() : state_(std::make_unique<State>()) {}
StripDeflater::~StripDeflater() = default;

std::string_view StripDeflater::compress(std::span<std::uint8_t> strip, bool is_last) {
  auto& [deflated, tables, stream] = *state_;
  deflated.resize(most_deflated_bytes(strip.size()));
  isal_deflate_stateless_init(&stream);
  stream.level = 1;  // On distance fields, the higher levels take longer and save under 2%.
  stream.level_buf = tables.data();
  stream.level_buf_size = static_cast<std::uint32_t>(tables.size());
  stream.flush = is_last ? NO_FLUSH : FULL_FLUSH;
  stream.end_of_stream = is_last ? 1 : 0;
  stream.next_in = strip.data();
  stream.avail_in = static_cast<std::uint32_t>(strip.size());
  stream.next_out = deflated.data();
  stream.avail_out = static_cast<std::uint32_t>(deflated.size());
  if (isal_deflate_stateless(&stream) != COMP_OK) throw std::logic_error("deflate failed");
  return {reinterpret_cast<const char*>(deflated.data()), stream.total_out};
}

}  // namespace isoglyph
