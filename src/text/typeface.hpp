#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "font/font.hpp"
#include "text/stored_atlas.hpp"

namespace isoglyph {

/// Something that text can be set in: a font, or one font of a baked atlas. Lengths are in em.
struct Typeface {
  std::uint32_t id = 0;  ///< Unique in its library.
  std::string name;
  double ascender = 0;
  double descender = 0;
  double line_height = 0;

  std::unique_ptr<const Font> font;  ///< Null for a baked atlas.
  double ems_per_unit = 1;

  std::shared_ptr<const StoredAtlas> atlas;
  const StoredFont* stored = nullptr;

  [[nodiscard]] bool has(char32_t character) const {
    return font ? font->glyph_for(character).has_value()
                : stored->by_code_point.contains(character);
  }
};

}  // namespace isoglyph
