#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace isoglyph {

struct HuffmanCode {
  std::uint32_t bits = 0;    ///< The first bit to write is the lowest.
  std::uint32_t length = 0;  ///< 0 for a symbol that has no code.
};

/// Deflate's canonical codes, of at most 15 bits, for two or more symbols with these counts.
std::vector<HuffmanCode> huffman_codes(std::span<const std::uint32_t> counts);

/// The lowest `count` bits, in the opposite order.
std::uint32_t reversed_bits(std::uint32_t bits, std::uint32_t count);

}  // namespace isoglyph
