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

/// Offsets may overlap, so a small damaged table can describe endless work. This counts the work.
class StepBudget {
 public:
  static constexpr std::uint64_t kMaxSteps = 100'000'000;

  /// `what` names the tables in a message, and `bytes` is their size.
  StepBudget(const Font& font, std::string_view what, std::size_t bytes);

  /// Fails once the steps are too many for tables of that size. Returns `steps`.
  std::size_t spend(std::size_t steps);

  // These two count the table's records, and the glyphs that they find.
  std::vector<GroupMember> coverage(BigEndian table, std::span<const GlyphIndex> wanted);
  std::vector<GroupMember> classes(BigEndian table, std::span<const GlyphIndex> wanted);

 private:
  const Font* font_;
  std::string_view what_;
  std::uint64_t most_steps_;
  std::uint64_t steps_ = 0;
};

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
