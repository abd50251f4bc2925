#include "font/character_map.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <freetype/tttables.h>

#include "base/text.hpp"

namespace isoglyph {
namespace {

/// The characters of the codes 128 to 255 in Mac OS Roman.
constexpr std::u16string_view kMacRomanUpperHalf =
    u"\u00C4\u00C5\u00C7\u00C9\u00D1\u00D6\u00DC\u00E1\u00E0\u00E2\u00E4\u00E3\u00E5\u00E7\u00E9"
    u"\u00E8\u00EA\u00EB\u00ED\u00EC\u00EE\u00EF\u00F1\u00F3\u00F2\u00F4\u00F6\u00F5\u00FA\u00F9"
    u"\u00FB\u00FC\u2020\u00B0\u00A2\u00A3\u00A7\u2022\u00B6\u00DF\u00AE\u00A9\u2122\u00B4\u00A8"
    u"\u2260\u00C6\u00D8\u221E\u00B1\u2264\u2265\u00A5\u00B5\u2202\u2211\u220F\u03C0\u222B\u00AA"
    u"\u00BA\u03A9\u00E6\u00F8\u00BF\u00A1\u00AC\u221A\u0192\u2248\u2206\u00AB\u00BB\u2026\u00A0"
    u"\u00C0\u00C3\u00D5\u0152\u0153\u2013\u2014\u201C\u201D\u2018\u2019\u00F7\u25CA\u00FF\u0178"
    u"\u2044\u20AC\u2039\u203A\uFB01\uFB02\u2021\u00B7\u201A\u201E\u2030\u00C2\u00CA\u00C1\u00CB"
    u"\u00C8\u00CD\u00CE\u00CF\u00CC\u00D3\u00D4\uF8FF\u00D2\u00DA\u00DB\u00D9\u0131\u02C6\u02DC"
    u"\u00AF\u02D8\u02D9\u02DA\u00B8\u02DD\u02DB\u02C7";

/// Symbol fonts keep their 256 characters in the private use area, from here.
constexpr char32_t kFirstSymbol = 0xF000;

}  // namespace

std::vector<MappedCharacter> list_characters(FT_Face face) {
  std::vector<MappedCharacter> all;
  GlyphIndex glyph = 0;
  for (FT_ULong code = FT_Get_First_Char(face, &glyph); glyph != 0 && code <= kLastCodePoint;
       code = FT_Get_Next_Char(face, code, &glyph)) {
    all.push_back({static_cast<char32_t>(code), glyph});
  }
  return all;
}

std::optional<std::vector<MappedCharacter>> read_legacy_characters(FT_Face face) {
  if (!FT_IS_SFNT(face)) return std::nullopt;
  // A cmap of no format is one that FreeType has made up from the glyphs' names.
  const bool has_unicode = face->charmap != nullptr && FT_Get_CMap_Format(face->charmap) >= 0;
  const bool has_symbols =
      std::ranges::any_of(std::span(face->charmaps, static_cast<std::size_t>(face->num_charmaps)),
                          [](FT_CharMap map) { return map->encoding == FT_ENCODING_MS_SYMBOL; });
  if (has_unicode && !has_symbols) return std::nullopt;

  // Where two cmaps have a character, the one that is read first wins.
  std::map<char32_t, GlyphIndex> glyphs;
  const auto add_current = [&](const auto& to_unicode) {
    for (const auto [code, glyph] : list_characters(face)) glyphs.emplace(to_unicode(code), glyph);
  };
  if (has_unicode) add_current(std::identity());
  if (has_symbols && FT_Select_Charmap(face, FT_ENCODING_MS_SYMBOL) == 0) {
    add_current(std::identity());
    add_current([](char32_t c) { return (c & ~0xFFU) == kFirstSymbol ? c - kFirstSymbol : c; });
  } else if (FT_Select_Charmap(face, FT_ENCODING_APPLE_ROMAN) == 0) {
    add_current(
        [](char32_t c) { return c < 128 || c > 255 ? c : char32_t{kMacRomanUpperHalf[c - 128]}; });
  }
  if (!has_unicode && FT_Select_Charmap(face, FT_ENCODING_UNICODE) == 0)
    add_current(std::identity());

  std::vector<MappedCharacter> all;
  all.reserve(glyphs.size());
  for (const auto& [code_point, glyph] : glyphs) all.push_back({code_point, glyph});
  return all;
}

}  // namespace isoglyph
