#include "font/layout_tables.hpp"

#include <algorithm>

#include "base/paths.hpp"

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

StepBudget::StepBudget(const Font& font, std::string_view what, std::size_t bytes)
    : font_(&font), what_(what) {
  // A few bytes may rightly make a rule for every glyph, but no sound table has that in each byte.
  constexpr std::uint64_t kStepsForGlyphAndByte = 64;
  most_steps_ =
      std::min(kMaxSteps, kStepsForGlyphAndByte * font.glyph_count() * (std::uint64_t{bytes} + 1));
}

std::size_t StepBudget::spend(std::size_t steps) {
  steps_ += steps;
  if (steps_ > most_steps_) {
    fail("the {} of {} take over {} steps to read; the font is damaged", what_,
         path_text(font_->location().path), most_steps_);
  }
  return steps;
}

std::vector<GroupMember> StepBudget::coverage(BigEndian table, Glyphs wanted) {
  std::vector<GroupMember> members = read_coverage(table, wanted);
  spend(table.u16(2) + members.size());
  return members;
}

std::vector<GroupMember> StepBudget::classes(BigEndian table, Glyphs wanted) {
  std::vector<GroupMember> members = read_classes(table, wanted);
  spend(table.u16(table.u16(0) == 1 ? 4 : 2) + members.size());
  return members;
}

}  // namespace isoglyph
