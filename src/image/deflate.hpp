#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

// What the PNG writer needs of a compressor: ISA-L if this build has it, and otherwise zlib.

namespace isoglyph {

std::uint32_t crc32_of(std::span<const std::uint8_t> bytes);
std::uint32_t adler32_of(std::span<const std::uint8_t> bytes);

/// Makes deflate blocks that end on a byte and refer to nothing before them, so that strips which
/// were compressed on different threads can be joined.
class StripDeflater {
 public:
  StripDeflater();
  StripDeflater(const StripDeflater&) = delete;
  StripDeflater(StripDeflater&&) = delete;
  StripDeflater& operator=(const StripDeflater&) = delete;
  StripDeflater& operator=(StripDeflater&&) = delete;
  ~StripDeflater();

  /// The result is valid until the next call.
  std::string_view compress(std::span<std::uint8_t> strip, bool is_last);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Room enough for a strip that does not compress.
constexpr std::size_t most_deflated_bytes(std::size_t size) { return size + (size / 8) + 1024; }

}  // namespace isoglyph
