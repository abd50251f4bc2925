#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "font/big_endian.hpp"
#include "font/font.hpp"

// The structures that GSUB and GPOS share.

namespace isoglyph {

struct GroupMember {
  GlyphIndex glyph = 0;
  std::uint32_t group = 0;
};

/// The `wanted` glyphs, which ascend, that a table covers, each with its index in the coverage.
std::vector<GroupMember> read_coverage(BigEndian table, std::span<const GlyphIndex> wanted);
/// Likewise, each with its class.
std::vector<GroupMember> read_classes(BigEndian table, std::span<const GlyphIndex> wanted);

inline BigEndian lookup_at(BigEndian layout, std::size_t index) {
  return layout.follow16(8).follow16(2 + (2 * index));
}

enum class ExtensionType : std::uint8_t { gsub = 7, gpos = 9 };

/// A lookup's subtable and its type, seen through an extension.
inline std::pair<BigEndian, std::uint32_t> subtable_at(BigEndian lookup, std::size_t index,
                                                       ExtensionType extension) {
  const BigEndian table = lookup.follow16(6 + (2 * index));
  if (lookup.u16(0) == static_cast<std::uint32_t>(extension)) {
    return {table.follow32(4), table.u16(2)};
  }
  return {table, lookup.u16(0)};
}

}  // namespace isoglyph
