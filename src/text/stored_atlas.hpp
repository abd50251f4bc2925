#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "field/field.hpp"
#include "image/image.hpp"

// An atlas that isoglyph or msdf-atlas-gen has baked, read back for drawing. Lengths are in em,
// with y up.

namespace isoglyph {

struct StoredGlyph {
  std::uint32_t index = 0;  ///< The glyph's index in its font, if the file gives it.
  double advance = 0;
  Bounds<Em> plane;  ///< With no area for a blank glyph.
  Bounds<Texel> texels;
  std::size_t page = 0;
};

/// Glyphs are identified by their indices in `glyphs`.
struct StoredFont {
  std::string name;
  double ascender = 0;
  double descender = 0;
  double line_height = 0;
  std::vector<StoredGlyph> glyphs;
  std::unordered_map<char32_t, std::uint32_t> by_code_point;
  std::unordered_map<std::uint32_t, std::uint32_t> by_index;
  std::map<std::u16string, std::uint32_t, std::less<>> ligatures;

  std::map<std::pair<std::uint32_t, std::uint32_t>, double> kerning_pairs;
  std::unordered_map<std::uint32_t, int> first_class, second_class;
  std::map<std::pair<int, int>, double> class_kerning;

  [[nodiscard]] double kerning(std::uint32_t first, std::uint32_t second) const;
};

/// One glyph of a string that was shaped when the atlas was baked.
struct StoredPlacement {
  std::size_t font = 0;
  std::uint32_t glyph = 0;
  std::uint32_t cluster = 0;
  double advance = 0;
  Vec2 offset;  ///< From the pen.
};

struct StoredAtlas {
  std::string name;
  FieldType type = FieldType::msdf;
  double texels_per_em = 1;
  Range range_texels;
  std::vector<Image<std::uint8_t>> pages;  ///< As RGBA.
  std::vector<StoredFont> fonts;
  std::map<std::string, std::vector<StoredPlacement>, std::less<>> strings;
};

}  // namespace isoglyph
