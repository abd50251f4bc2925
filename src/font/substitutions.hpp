#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "font/font.hpp"

// The rules of a font's GSUB table, as far as they tell what text could make which glyph.

namespace isoglyph {

using GlyphRun = std::vector<GlyphIndex>;

struct Substitution {
  GlyphRun from;
  GlyphIndex to = 0;
  std::uint32_t lookup = 0;
  bool is_ligature = false;
};

/// One run of glyphs that a contextual rule matches.
struct ContextExample {
  struct Call {
    std::size_t place = 0;  ///< In `glyphs`.
    std::uint32_t lookup = 0;
  };
  GlyphRun glyphs;  ///< What comes before, the input, and what comes after.
  std::vector<Call> calls;
  std::uint32_t lookup = 0;
};

/// From every lookup, whether a feature or only another lookup uses it.
std::vector<Substitution> read_substitutions(const Font& font);

/// Where a rule takes any of several glyphs, the example has the one of least `cost`.
std::vector<ContextExample> read_context_examples(const Font& font,
                                                  const std::function<int(GlyphIndex)>& cost);

struct Feature {
  std::string tag;
  std::set<std::uint32_t> lookups;
};

/// `table` is GSUB or GPOS. Sorted by tag; the variants for scripts and languages are merged.
std::vector<Feature> read_features(const Font& font, std::uint32_t table);

}  // namespace isoglyph
