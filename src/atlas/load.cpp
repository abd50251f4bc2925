#include "atlas/load.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"

namespace isoglyph {
namespace {

GlyphSelection consecutive(IdKind kind, std::uint32_t first, std::uint32_t count) {
  GlyphSelection selection{kind, std::vector<std::uint32_t>(count)};
  std::iota(selection.ids.begin(), selection.ids.end(), first);
  return selection;
}

/// The lowest code point of each glyph, or 0.
std::vector<char32_t> code_points_by_glyph(const Font& font) {
  std::vector<char32_t> code_points(font.glyph_count());
  for (const auto [code_point, glyph] : font.characters()) {
    if (glyph < code_points.size() && code_points[glyph] == 0) code_points[glyph] = code_point;
  }
  return code_points;
}

std::optional<GlyphIndex> find_glyph(const Font& font, IdKind kind, std::uint32_t id) {
  const std::optional<GlyphIndex> index = kind == IdKind::glyph_index ? id : font.glyph_for(id);
  return index && *index < font.glyph_count() ? index : std::nullopt;
}

void load_outlines(const Font& font, std::vector<AtlasGlyph>& glyphs) {
  // Enough glyphs to be worth waking a thread.
  constexpr std::size_t kBatch = 128;
  parallel_for(batch_count(glyphs.size(), kBatch), [&](std::size_t batch) {
    const std::span<AtlasGlyph> rest = std::span(glyphs).subspan(batch * kBatch);
    for (AtlasGlyph& glyph : rest.first(std::min(kBatch, rest.size()))) {
      Glyph loaded = font.load_glyph(glyph.character.glyph);
      glyph.advance = loaded.advance;
      glyph.bounds = loaded.bounds;
      glyph.shape.push_back(std::move(loaded.outline));
    }
  });
}

}  // namespace

std::string describe_id(IdKind kind, std::uint32_t id) {
  if (kind == IdKind::code_point && id < kFirstShapedId) return describe_character(id);
  return fmt::format("glyph {}", kind == IdKind::code_point ? id - kFirstShapedId : id);
}

GlyphSelection printable_ascii() { return consecutive(IdKind::code_point, ' ', '~' - ' ' + 1); }

GlyphSelection all_glyphs(const Font& font) {
  return consecutive(IdKind::glyph_index, 0, font.glyph_count());
}

std::size_t count_glyphs(const Font& font, const GlyphSelection& selection) {
  const auto found = std::ranges::count_if(selection.ids, [&](std::uint32_t id) {
    return find_glyph(font, selection.kind, id).has_value();
  });
  return static_cast<std::size_t>(found) + selection.shaped.size();
}

LoadedGlyphs load_glyphs(const Font& font, const GlyphSelection& selection, bool with_kerning) {
  LoadedGlyphs loaded;
  loaded.font.id_kind = selection.kind;
  loaded.font.file = font.location().path;
  loaded.font.metrics = font.metrics();
  const bool by_index = selection.kind == IdKind::glyph_index;
  const std::vector<char32_t> code_points =
      by_index ? code_points_by_glyph(font) : std::vector<char32_t>();

  std::vector<MappedCharacter> characters;
  for (const std::uint32_t id : selection.ids) {
    if (const std::optional<GlyphIndex> index = find_glyph(font, selection.kind, id)) {
      characters.push_back({by_index ? code_points[id] : char32_t{id}, *index});
    } else {
      loaded.missing.push_back(id);
    }
  }
  loaded.font.glyphs.resize(characters.size());
  for (std::size_t i = 0; i < characters.size(); ++i) {
    loaded.font.glyphs[i].id =
        by_index ? characters[i].glyph : std::uint32_t{characters[i].code_point};
    loaded.font.glyphs[i].character = characters[i];
  }
  for (const GlyphIndex index : selection.shaped) {
    loaded.font.glyphs.push_back({.id = kFirstShapedId + index, .character = {0, index}});
  }
  load_outlines(font, loaded.font.glyphs);
  if (with_kerning) {
    KerningTable& table = loaded.font.kerning.emplace(read_kerning(font, characters));
    table.first_class.resize(loaded.font.glyphs.size());
    table.second_class.resize(loaded.font.glyphs.size());
  }
  return loaded;
}

}  // namespace isoglyph
