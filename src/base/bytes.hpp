#pragma once

#include <concepts>
#include <cstddef>
#include <string>

namespace isoglyph {

template <std::unsigned_integral T>
void append_big_endian(std::string& bytes, T value) {
  for (std::size_t i = sizeof(T); i-- > 0;) bytes += static_cast<char>(value >> (8 * i));
}

}  // namespace isoglyph
