#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "font/font.hpp"

namespace isoglyph {

/// The kerning of every pair from a list of glyphs. Glyphs that kern alike share a class.
struct KerningTable {
  std::vector<std::uint32_t> first_class;  ///< For each place in the list. Class 0 never kerns.
  std::vector<std::uint32_t> second_class;
  std::vector<std::vector<int>> units;  ///< Font units, by first class and then second.

  [[nodiscard]] int between(std::size_t first, std::size_t second) const {
    return units[first_class[first]][second_class[second]];
  }
};

/// What HarfBuzz adds to the width of two glyphs when it shapes just them: GPOS `kern` and `dist`
/// for their script, or else the `kerx` or the `kern` table. A code point of 0 stands for a glyph
/// that has none.
KerningTable read_kerning(const Font& font, std::span<const MappedCharacter> glyphs);

}  // namespace isoglyph
