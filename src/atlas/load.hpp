#pragma once

#include <cstdint>
#include <vector>

#include "atlas/atlas.hpp"

namespace isoglyph {

struct GlyphSelection {
  IdKind kind = IdKind::code_point;
  std::vector<std::uint32_t> ids;  ///< Ascending.
  std::vector<GlyphIndex> shaped;  ///< Glyphs with no code point, to follow those with one.
};

GlyphSelection printable_ascii();
GlyphSelection all_glyphs(const Font& font);

/// Over all of an atlas's fonts. One font has at most 65,535, but many characters may share each.
inline constexpr std::size_t kMaxAtlasGlyphs = 500'000;

/// Those that the font has.
std::size_t count_glyphs(const Font& font, const GlyphSelection& selection);

struct LoadedGlyphs {
  AtlasFont font;
  std::vector<std::uint32_t> missing;  ///< The ids that the font has no glyph for.
};

/// Reads the outlines in parallel.
LoadedGlyphs load_glyphs(const Font& font, const GlyphSelection& selection, bool with_kerning);

}  // namespace isoglyph
