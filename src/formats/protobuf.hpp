#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The three kinds of a protocol buffer's fields that glyph ranges have. They are too few to be
// worth a dependency; the tests read them back with protozero.

namespace isoglyph::protobuf {

inline void add_varint(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) out += static_cast<char>(value | 0x80U);
  out += static_cast<char>(value);
}

inline void add_uint32(std::string& out, std::uint32_t field, std::uint32_t value) {
  add_varint(out, field << 3U);
  add_varint(out, value);
}

inline void add_sint32(std::string& out, std::uint32_t field, std::int32_t value) {
  const std::uint32_t doubled = static_cast<std::uint32_t>(value) << 1U;
  add_uint32(out, field, value < 0 ? ~doubled : doubled);
}

/// Or a text, or a message.
inline void add_bytes(std::string& out, std::uint32_t field, std::string_view bytes) {
  add_varint(out, (field << 3U) | 2U);
  add_varint(out, bytes.size());
  out += bytes;
}

}  // namespace isoglyph::protobuf
