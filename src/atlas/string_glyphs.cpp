#include "atlas/string_glyphs.hpp"

#include <limits>
#include <map>
#include <set>

#include <utf8.h>

namespace isoglyph {
namespace {

struct Used {
  std::set<GlyphIndex> glyphs;
  std::map<std::string, GlyphIndex> ligatures;
};

/// The clusters that are several characters and one glyph.
void note_ligatures(const std::string& text, const ShapedText& set, std::vector<Used>& used) {
  std::map<std::uint32_t, std::vector<const Layout::Glyph*>> clusters;
  for (const Layout::Glyph& glyph : set.layout.glyphs) clusters[glyph.cluster].push_back(&glyph);
  for (auto cluster = clusters.begin(); cluster != clusters.end(); ++cluster) {
    const std::size_t end =
        std::next(cluster) == clusters.end() ? text.size() : std::next(cluster)->first;
    const std::string part = text.substr(cluster->first, end - cluster->first);
    const Layout::Glyph& glyph = *cluster->second.front();
    if (cluster->second.size() == 1 && glyph.index != 0 &&
        utf8::distance(part.begin(), part.end()) > 1) {
      used[glyph.font].ligatures[part] = glyph.index;
    }
  }
}

/// A glyph goes under each of the texts' characters that maps to it, or else the lowest that does.
std::vector<MappedCharacter> with_code_points(const Font& font, const std::set<GlyphIndex>& glyphs,
                                              const std::set<char32_t>& characters) {
  std::vector<MappedCharacter> all;
  std::set<GlyphIndex> left = glyphs;
  for (const char32_t character : characters) {
    const std::optional<GlyphIndex> glyph = font.glyph_for(character);
    if (!glyph || !glyphs.contains(*glyph)) continue;
    all.push_back({character, *glyph});
    left.erase(*glyph);
  }
  for (const MappedCharacter one : font.characters()) {
    if (one.code_point != 0 && left.erase(one.glyph) > 0) all.push_back(one);
  }
  for (const GlyphIndex glyph : left) all.push_back({0, glyph});
  return all;
}

}  // namespace

StringGlyphs find_string_glyphs(std::span<const SourceText> texts, Style style,
                                LayoutEngine& engine) {
  style.system_fallback = false;
  // Whoever draws the strings adds the spacing. It only has to turn ligatures off.
  style.spacing = style.spacing == 0 ? 0 : std::numeric_limits<double>::min();
  Label label{.style = std::move(style)};
  const Typefaces& typefaces = engine.fonts().open(label.style.font);
  StringGlyphs found;
  std::vector<Used> used(typefaces.size());
  std::set<std::string_view> seen;
  std::set<char32_t> characters;
  for (const SourceText& source : texts) {
    for (const std::string_view line : split_paragraphs(source.text)) {
      if (line.empty() || !seen.insert(line).second) continue;
      label.text = line;
      const ShapedText set = engine.lay_out(label);
      found.strings.push_back({label.text, set.layout.glyphs});
      for (const Layout::Glyph& glyph : set.layout.glyphs)
        used[glyph.font].glyphs.insert(glyph.index);
      found.missing.insert(set.layout.missing.begin(), set.layout.missing.end());
      note_ligatures(label.text, set, used);
      utf8::utf8to32(line.begin(), line.end(), std::inserter(characters, characters.end()));
    }
  }
  // A line that wraps at a soft hyphen shows a hard one.
  if (const auto hyphen = typefaces.front()->font->glyph_for('-');
      hyphen && characters.contains(0xAD))
    used.front().glyphs.insert(*hyphen);
  for (std::size_t i = 0; i < used.size(); ++i) {
    StringGlyphs::OfFont& font = found.fonts.emplace_back();
    font.glyphs = with_code_points(*typefaces[i]->font, used[i].glyphs, characters);
    for (const auto& [text, glyph] : used[i].ligatures) {
      // One that depends on its neighbours is no plain substitution, and is only in the strings.
      label.text = text;
      const ShapedText alone = engine.lay_out(label);
      if (alone.sources.size() == 1 && alone.sources[0].glyph == glyph &&
          !alone.sources[0].traits.is_joined) {
        font.ligatures.push_back({text, glyph});
      }
    }
  }
  return found;
}

}  // namespace isoglyph
