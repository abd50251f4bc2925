#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "font/font.hpp"
#include "font/plain_shaper.hpp"
#include "text/icon_art.hpp"
#include "text/stored_atlas.hpp"

namespace isoglyph {

/// Something that text can be set in: a font, one font of a baked atlas, or an icon, which is a
/// typeface of one glyph. Lengths are in em.
struct Typeface {
  std::uint32_t id = 0;  ///< Unique in its library.
  std::string name;
  /// The resource's name, if the font or the icon was added to the host.
  std::filesystem::path resource;
  double ascender = 0;
  double descender = 0;
  double line_height = 0;

  // Just one of `font`, `atlas` and `icon` is set.
  std::unique_ptr<const Font> font;
  double ems_per_unit = 1;
  bool is_color = false;
  /// The font was found by its family name, not as a file or a resource.
  bool is_installed = false;

  std::shared_ptr<const StoredAtlas> atlas;
  const StoredFont* stored = nullptr;

  std::unique_ptr<const IconArt> icon;

  /// A cache for `has`, because asking the font takes a lock. For each character up to U+FFFF: 0 if
  /// not asked yet, 1 if missing, and 2 if present.
  mutable std::vector<std::uint8_t> known_characters;
  /// One for each script, language and list of features that the font has been shaped with.
  mutable std::vector<PlainShaper> plain_shapers;

  [[nodiscard]] bool has(char32_t character) const {
    if (!font) return stored->by_code_point.contains(character);
    if (character >= known_characters.size()) {
      if (character > 0xFFFF) return font->glyph_for(character).has_value();
      known_characters.resize(std::bit_ceil(character + 1U));
    }
    std::uint8_t& known = known_characters[character];
    if (known == 0) known = font->glyph_for(character) ? 2 : 1;
    return known == 2;
  }
};

}  // namespace isoglyph
