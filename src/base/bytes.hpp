#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>

namespace isoglyph {

template <std::unsigned_integral T>
void append_big_endian(std::string& bytes, T value) {
  for (std::size_t i = sizeof(T); i-- > 0;) bytes += static_cast<char>(value >> (8 * i));
}

template <std::unsigned_integral T>
void append_little_endian(std::string& bytes, T value) {
  for (std::size_t i = 0; i < sizeof(T); ++i) bytes += static_cast<char>(value >> (8 * i));
}

/// Appends the value in this machine's byte order. Use it only for keys that are never stored.
template <class T>
void append_native(std::string& bytes, const T& value) {
  const auto all = std::bit_cast<std::array<char, sizeof(T)>>(value);
  bytes.append(all.data(), all.size());
}

/// Appends each value as 32 bits, little-endian.
void append_words(std::string& bytes, std::integral auto... values) {
  (append_little_endian(bytes, static_cast<std::uint32_t>(values)), ...);
}

/// Appends each value as a 32-bit float, little-endian.
void append_floats(std::string& bytes, std::floating_point auto... values) {
  append_words(bytes, std::bit_cast<std::uint32_t>(static_cast<float>(values))...);
}

}  // namespace isoglyph
