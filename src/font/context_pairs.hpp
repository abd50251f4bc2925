#pragma once

#include <functional>
#include <set>
#include <span>

#include "font/pair_tables.hpp"

namespace isoglyph {

/// Some fonts kern pairs with contextual rules, which only a shaper can follow. This shapes the
/// pairs of `glyphs` that the contextual lookups among `lookups` mention, and returns what they get
/// on top of `plain_units(first, second)`.
PairLookup shape_context_pairs(const Font& font, hb_script_t script,
                               const std::set<unsigned>& lookups,
                               std::span<const GlyphIndex> glyphs,
                               const std::function<int(GlyphIndex, GlyphIndex)>& plain_units);

/// Shapes every pair of `glyphs`. It is for `kerx`, and for the formats of `kern` that have classes
/// or state machines, which are too rare to be worth parsers of their own.
PairLookup shape_all_pairs(const Font& font, hb_script_t script,
                           std::span<const GlyphIndex> glyphs);

}  // namespace isoglyph
