#include "font/layout_tables.hpp"

#include <algorithm>

namespace isoglyph {
namespace {

using Glyphs = std::span<const GlyphIndex>;

/// Gathers the wanted glyphs from ranges, which must ascend.
struct MemberList {
  Glyphs wanted;
  std::vector<GroupMember> members;

  void add(GlyphIndex first, GlyphIndex last, std::uint32_t group, std::uint32_t group_step) {
    auto glyph = std::ranges::lower_bound(wanted, first);
    for (; glyph != wanted.end() && *glyph <= last; ++glyph) {
      members.push_back({*glyph, group + ((*glyph - first) * group_step)});
    }
    wanted = Glyphs(glyph, wanted.end());
  }

  void add_ranges(BigEndian table, std::uint32_t group_step) {
    for (std::size_t i = 0, at = 4; i < table.u16(2); ++i, at += 6) {
      add(table.u16(at), table.u16(at + 2), table.u16(at + 4), group_step);
    }
  }
};

}  // namespace

std::vector<GroupMember> read_coverage(BigEndian table, Glyphs wanted) {
  MemberList list{wanted};
  if (table.u16(0) == 2) list.add_ranges(table, 1);
  for (std::uint32_t i = 0; table.u16(0) == 1 && i < table.u16(2); ++i) {
    const GlyphIndex glyph = table.u16(4 + (2 * std::size_t{i}));
    list.add(glyph, glyph, i, 0);
  }
  return std::move(list.members);
}

std::vector<GroupMember> read_classes(BigEndian table, Glyphs wanted) {
  MemberList list{wanted};
  if (table.u16(0) == 2) list.add_ranges(table, 0);
  for (std::uint32_t i = 0; table.u16(0) == 1 && i < table.u16(4); ++i) {
    list.add(table.u16(2) + i, table.u16(2) + i, table.u16(6 + (2 * std::size_t{i})), 0);
  }
  return std::move(list.members);
}

}  // namespace isoglyph
