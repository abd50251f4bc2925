#pragma once

#include <set>
#include <span>

#include "atlas/atlas.hpp"
#include "base/text.hpp"
#include "text/layout.hpp"

namespace isoglyph {

/// What some strings need of each of a list of fonts, once they are shaped.
struct StringGlyphs {
  struct OfFont {
    std::vector<MappedCharacter> glyphs;  ///< Those with no code point have 0.
    std::vector<AtlasLigature> ligatures;
  };
  std::vector<OfFont> fonts;
  std::vector<AtlasString> strings;
  std::set<std::uint32_t> missing;  ///< The characters that no font has.
};

/// Each line of the texts is a string. The style names the fonts, and no others are used.
StringGlyphs find_string_glyphs(std::span<const SourceText> texts, Style style,
                                LayoutEngine& engine);

}  // namespace isoglyph
