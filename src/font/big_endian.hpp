#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace isoglyph {

/// Part of a font file. Reads past its end give zeros, which OpenType takes for empty tables.
class BigEndian {
 public:
  BigEndian() = default;
  explicit BigEndian(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  [[nodiscard]] std::uint32_t u8(std::size_t at) const {
    return at < bytes_.size() ? static_cast<unsigned char>(bytes_[at]) : 0U;
  }
  [[nodiscard]] std::uint32_t u16(std::size_t at) const { return (u8(at) << 8U) | u8(at + 1); }
  [[nodiscard]] std::uint32_t u32(std::size_t at) const { return (u16(at) << 16U) | u16(at + 2); }
  [[nodiscard]] int i8(std::size_t at) const { return static_cast<std::int8_t>(u8(at)); }
  [[nodiscard]] int i16(std::size_t at) const { return static_cast<std::int16_t>(u16(at)); }
  [[nodiscard]] int i32(std::size_t at) const { return static_cast<std::int32_t>(u32(at)); }

  /// At most the first `count` bytes.
  [[nodiscard]] std::string_view first(std::size_t count) const { return bytes_.substr(0, count); }
  [[nodiscard]] BigEndian from(std::size_t at) const {
    return at < bytes_.size() ? BigEndian(bytes_.substr(at)) : BigEndian();
  }
  /// Follows an offset that is stored at `at`. An offset of 0 points to nothing.
  [[nodiscard]] BigEndian follow16(std::size_t at) const { return follow(u16(at)); }
  [[nodiscard]] BigEndian follow24(std::size_t at) const { return follow(u32(at) >> 8U); }
  [[nodiscard]] BigEndian follow32(std::size_t at) const { return follow(u32(at)); }
  [[nodiscard]] BigEndian follow(std::size_t offset) const {
    return offset == 0 ? BigEndian() : from(offset);
  }

 private:
  std::string_view bytes_;
};

}  // namespace isoglyph
