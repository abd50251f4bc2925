#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <hb.h>

#include "font/layout_tables.hpp"

// Reads the subtables that kern pairs, from GPOS and from `kern`, into one form.

namespace isoglyph {

/// The first glyph of a pair picks a row, and the second a column.
struct PairSubtable {
  struct Cell {
    std::uint32_t column = 0;
    int units = 0;
  };
  std::vector<GroupMember> firsts;   ///< Sorted by glyph. Others are left to the next subtable.
  std::vector<GroupMember> seconds;  ///< Sorted by glyph. Others are in column 0.
  /// A pair with a cell is settled, even by a cell of 0. One without is left to the next subtable.
  std::vector<std::vector<Cell>> rows;
};

/// The first subtable to settle a pair decides it. The results of lookups add up.
using PairLookup = std::vector<PairSubtable>;

/// For each first glyph, its second glyphs and their kerning.
using PairList = std::map<GlyphIndex, std::vector<std::pair<GlyphIndex, int>>>;
PairSubtable to_subtable(const PairList& list);

/// Keeps to the glyphs in `wanted`, which is sorted. Lookups of other types come back empty.
class PairTableReader {
 public:
  PairTableReader(const Font& font, hb_font_t* harfbuzz, std::vector<GlyphIndex> wanted);

  [[nodiscard]] PairLookup gpos_lookup(unsigned index);
  [[nodiscard]] bool is_contextual(unsigned index) const;
  /// Whether `kern` has subtables that `kern_table` cannot read.
  [[nodiscard]] bool has_other_kern_formats() const;
  /// The `kern` table lists pairs as they are seen, so right-to-left text reads them backwards.
  [[nodiscard]] std::vector<PairLookup> kern_table(bool right_to_left);

 private:
  hb_face_t* face_;
  std::string gpos_, gdef_, kern_;
  std::vector<GlyphIndex> wanted_;
  std::vector<float> region_weights_;
  StepBudget budget_;
};

}  // namespace isoglyph
