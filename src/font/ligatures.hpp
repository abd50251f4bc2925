#pragma once

#include <compare>
#include <string>
#include <vector>

#include "font/font.hpp"

namespace isoglyph {

/// Text that the font draws as one glyph.
struct Ligature {
  std::u32string text;
  GlyphIndex glyph = 0;
  std::string feature;           ///< What must be turned on for it; empty if nothing.
  std::u32string before, after;  ///< An example of the neighbours that it needs; empty if none.

  friend auto operator<=>(const Ligature&, const Ligature&) = default;
};

/// Spells out the font's ligature rules and contextual rules, and keeps the texts that HarfBuzz
/// really shapes to one glyph, blank ones aside. Sorted by text.
std::vector<Ligature> find_ligatures(const Font& font);

/// One for each word: spaces round a text are dropped, and so is a text that merely adds to
/// another of the same glyph.
std::vector<Ligature> distinct_words(std::vector<Ligature> ligatures);

}  // namespace isoglyph
