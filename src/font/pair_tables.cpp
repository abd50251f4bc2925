#include "font/pair_tables.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include <hb-ot.h>

#include "font/variation_store.hpp"

namespace isoglyph {
namespace {

using Glyphs = std::span<const GlyphIndex>;

BigEndian variation_store(const std::string& gdef_bytes) {
  const BigEndian gdef(gdef_bytes);
  return gdef.u32(0) >= 0x10003 ? gdef.follow32(14) : BigEndian();
}

struct Variations {
  BigEndian store;
  std::span<const float> region_weights;

  [[nodiscard]] int delta(BigEndian device) const {
    constexpr std::uint32_t kVariationIndex = 0x8000;
    if (region_weights.empty() || device.u16(4) != kVariationIndex) return 0;
    const float sum = sum_deltas(delta_table(store, device.u16(0)), device.u16(2), region_weights);
    return static_cast<int>(std::floor(sum + 0.5F));
  }
};

/// The two value records of a pair.
struct PairValues {
  std::uint32_t first_format = 0;
  std::uint32_t second_format = 0;
  Variations variations;

  static std::size_t size_of(std::uint32_t format) {
    return 2 * static_cast<std::size_t>(std::popcount(format & 0xFFU));
  }
  [[nodiscard]] std::size_t size() const { return size_of(first_format) + size_of(second_format); }

  /// The change to the width of the pair. Offsets to variations count from `parent`.
  [[nodiscard]] int advance(BigEndian parent, std::size_t at) const {
    return advance(parent, at, first_format) +
           advance(parent, at + size_of(first_format), second_format);
  }
  [[nodiscard]] int advance(BigEndian parent, std::size_t at, std::uint32_t format) const {
    constexpr std::uint32_t kAdvance = 0x04;
    constexpr std::uint32_t kAdvanceDevice = 0x40;
    const auto field = [&](std::uint32_t flag) { return at + size_of(format & (flag - 1)); };
    const int fixed = (format & kAdvance) != 0 ? parent.i16(field(kAdvance)) : 0;
    if ((format & kAdvanceDevice) == 0) return fixed;
    return fixed + variations.delta(parent.follow16(field(kAdvanceDevice)));
  }
};

/// Gives each second glyph of a list of pairs a column of its own: its index plus one.
void list_seconds(PairSubtable& subtable) {
  std::vector<bool> listed;
  for (const auto& row : subtable.rows) {
    for (const PairSubtable::Cell cell : row) {
      listed.resize(std::max<std::size_t>(listed.size(), cell.column));
      listed[cell.column - 1] = true;
    }
  }
  for (GlyphIndex glyph = 0; glyph < listed.size(); ++glyph) {
    if (listed[glyph]) subtable.seconds.push_back({glyph, glyph + 1});
  }
}

PairSubtable read_glyph_pairs(BigEndian table, const PairValues& values, Glyphs firsts,
                              Glyphs seconds, StepBudget& budget) {
  PairSubtable subtable;
  std::map<std::uint32_t, std::uint32_t> row_at_offset;
  for (const GroupMember first : budget.coverage(table.follow16(2), firsts)) {
    if (first.group >= table.u16(8)) continue;
    const std::uint32_t offset = table.u16(10 + (2 * std::size_t{first.group}));
    const auto [row, is_new] = row_at_offset.emplace(offset, subtable.rows.size());
    subtable.firsts.push_back({first.glyph, row->second});
    if (!is_new) continue;
    const BigEndian pairs = table.follow(offset);
    budget.spend(std::min<std::size_t>(pairs.u16(0), pairs.size()));
    auto& cells = subtable.rows.emplace_back();
    for (std::size_t i = 0, at = 2; i < pairs.u16(0) && at < pairs.size();
         ++i, at += 2 + values.size()) {
      if (!std::ranges::binary_search(seconds, pairs.u16(at))) continue;
      cells.push_back({pairs.u16(at) + 1, values.advance(pairs, at + 2)});
    }
  }
  list_seconds(subtable);
  return subtable;
}

PairSubtable read_class_pairs(BigEndian table, const PairValues& values, Glyphs firsts,
                              Glyphs seconds, Glyphs skipped_seconds, StepBudget& budget) {
  const std::uint32_t row_count = table.u16(12);
  const std::uint32_t column_count = table.u16(14);
  if (std::size_t{row_count} * column_count * std::max<std::size_t>(values.size(), 1) >
      table.size()) {
    return {};
  }
  PairSubtable subtable;
  budget.spend((std::size_t{row_count} * (column_count + 1)) + skipped_seconds.size());
  subtable.seconds = budget.classes(table.follow16(10), seconds);
  for (const GlyphIndex glyph : skipped_seconds) subtable.seconds.push_back({glyph, column_count});
  std::ranges::sort(subtable.seconds, {}, &GroupMember::glyph);

  subtable.rows.resize(row_count);
  const std::vector<GroupMember> classes = budget.classes(table.follow16(8), firsts);
  for (const GroupMember first : budget.coverage(table.follow16(2), firsts)) {
    const auto found = std::ranges::lower_bound(classes, first.glyph, {}, &GroupMember::glyph);
    const std::uint32_t row =
        found != classes.end() && found->glyph == first.glyph ? found->group : 0;
    if (row >= row_count) continue;
    subtable.firsts.push_back({first.glyph, row});
    auto& cells = subtable.rows[row];
    for (auto column = static_cast<std::uint32_t>(cells.size()); column < column_count; ++column) {
      const std::size_t cell = (std::size_t{row} * column_count) + column;
      cells.push_back({column, values.advance(table, 16 + (cell * values.size()))});
    }
  }
  return subtable;
}

}  // namespace

PairSubtable to_subtable(const PairList& list) {
  PairSubtable subtable;
  for (const auto& [first, seconds] : list) {
    subtable.firsts.push_back({first, static_cast<std::uint32_t>(subtable.rows.size())});
    auto& cells = subtable.rows.emplace_back();
    for (const auto& [second, units] : seconds) cells.push_back({second + 1, units});
  }
  list_seconds(subtable);
  return subtable;
}

PairTableReader::PairTableReader(const Font& font, hb_font_t* harfbuzz,
                                 std::vector<GlyphIndex> wanted)
    : face_(hb_font_get_face(harfbuzz)),
      gpos_(font.table(tag_of("GPOS"))),
      gdef_(font.table(tag_of("GDEF"))),
      kern_(font.table(tag_of("kern"))),
      wanted_(std::move(wanted)),
      budget_(font, "kerning tables", gpos_.size() + kern_.size()) {
  unsigned axes = 0;
  const int* coordinates = hb_font_get_var_coords_normalized(harfbuzz, &axes);
  region_weights_ = weigh_regions(variation_store(gdef_), {coordinates, axes});
}

PairLookup PairTableReader::gpos_lookup(unsigned index) {
  constexpr std::uint32_t kPairType = 2;
  const BigEndian lookup = lookup_at(BigEndian(gpos_), index);
  if (budget_.spend(lookup.u16(4)) == 0) return {};
  budget_.spend(wanted_.size());

  // Flag bits 1 to 3 skip the glyph classes 1 to 3. A mark has no advance to adjust.
  std::vector<GlyphIndex> firsts;
  std::vector<GlyphIndex> seconds;
  std::vector<GlyphIndex> skipped;
  for (const GlyphIndex glyph : wanted_) {
    // A damaged font gives numbers that HarfBuzz's enum cannot hold.
    const auto kind = static_cast<unsigned>(hb_ot_layout_get_glyph_class(face_, glyph));
    const bool skip =
        kind <= HB_OT_LAYOUT_GLYPH_CLASS_MARK && (lookup.u16(2) & 0x0EU & (1U << kind)) != 0;
    (skip ? skipped : seconds).push_back(glyph);
    if (!skip && kind != HB_OT_LAYOUT_GLYPH_CLASS_MARK) firsts.push_back(glyph);
  }

  PairLookup subtables;
  for (std::size_t i = 0; i < lookup.u16(4); ++i) {
    const auto [table, type] = subtable_at(lookup, i, ExtensionType::gpos);
    if (type != kPairType) continue;
    const PairValues values{table.u16(4), table.u16(6), {variation_store(gdef_), region_weights_}};
    PairSubtable subtable;
    if (table.u16(0) == 1) subtable = read_glyph_pairs(table, values, firsts, seconds, budget_);
    if (table.u16(0) == 2)
      subtable = read_class_pairs(table, values, firsts, seconds, skipped, budget_);
    if (!subtable.firsts.empty()) subtables.push_back(std::move(subtable));
  }
  return subtables;
}

bool PairTableReader::is_contextual(unsigned index) const {
  const std::uint32_t type =
      subtable_at(lookup_at(BigEndian(gpos_), index), 0, ExtensionType::gpos).second;
  return type == 7 || type == 8;
}

bool PairTableReader::has_other_kern_formats() const {
  const BigEndian kern(kern_);
  const bool apple = kern.u16(0) == 1;
  BigEndian table = kern.from(apple ? 8 : 4);
  for (std::size_t left = apple ? kern.u32(4) : kern.u16(2); left > 0 && table.size() > 0; --left) {
    if (table.u8(apple ? 5 : 4) != 0) return true;
    table = table.follow(apple ? table.u32(0) : table.u16(2));
  }
  return false;
}

std::vector<PairLookup> PairTableReader::kern_table(bool right_to_left) {
  const BigEndian kern(kern_);
  const bool apple = kern.u16(0) == 1;
  const auto kerns = [&](GlyphIndex glyph) {
    return std::ranges::binary_search(wanted_, glyph) &&
           hb_ot_layout_get_glyph_class(face_, glyph) != HB_OT_LAYOUT_GLYPH_CLASS_MARK;
  };
  std::vector<PairLookup> lookups;
  BigEndian table = kern.from(apple ? 8 : 4);
  for (std::size_t left = apple ? kern.u32(4) : kern.u16(2); left > 0 && table.size() > 0; --left) {
    // Format 0, horizontal, and along the line.
    const bool plain = apple ? (table.u16(4) & 0xE0FFU) == 0 : (table.u16(4) & 0xFF05U) == 1;
    const BigEndian pairs = table.from(apple ? 8 : 6);
    if (plain) budget_.spend(std::min<std::size_t>(pairs.u16(0), pairs.size()));
    PairList list;
    for (std::size_t i = 0, at = 8; plain && i < pairs.u16(0) && at < pairs.size(); ++i, at += 6) {
      const GlyphIndex first = pairs.u16(right_to_left ? at + 2 : at);
      const GlyphIndex second = pairs.u16(right_to_left ? at : at + 2);
      if (kerns(first) && kerns(second)) list[first].emplace_back(second, pairs.i16(at + 4));
    }
    if (!list.empty()) lookups.push_back({to_subtable(list)});
    table = table.follow(apple ? table.u32(0) : table.u16(2));
  }
  return lookups;
}

}  // namespace isoglyph
