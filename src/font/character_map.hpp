#pragma once

#include <optional>
#include <vector>

#include "font/font.hpp"
#include "font/freetype.hpp"

namespace isoglyph {

/// The characters of the face's current cmap, in ascending order.
std::vector<MappedCharacter> list_characters(FT_Face face);

/// The characters, in ascending order, of a font that has a symbol cmap or no Unicode cmap.
/// FreeType and HarfBuzz each read such fonts in their own way, so we give both this one list.
/// Nothing for an ordinary font. It may change the face's current cmap.
std::optional<std::vector<MappedCharacter>> read_legacy_characters(FT_Face face);

}  // namespace isoglyph
