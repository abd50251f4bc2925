#include "print/label_text.hpp"

#include <algorithm>
#include <cmath>

#include <utf8.h>

#include "base/sorted.hpp"
#include "base/text.hpp"
#include "label/frame.hpp"

namespace isoglyph {
namespace {

std::u32string searchable_characters(std::string_view bytes) {
  constexpr char32_t kSoftHyphen = 0xAD;
  std::u32string characters = characters_of(on_one_line(bytes));
  std::erase(characters, kSoftHyphen);
  return characters;
}

Affine place_of_glyph(const VectorLabel& shapes, std::uint32_t number,
                      std::optional<std::uint32_t> part) {
  const LabelGeometry& geometry = shapes.geometry();
  if (part && !shapes.is_bent(*part)) {
    const Layout::Glyph& glyph = geometry.text.layout.glyphs[number];
    const Layout::Glyph& start = geometry.text.layout.glyphs[shapes.parts().list[*part].first];
    return shapes.own_place(*part) * Affine{{1, 0}, {shapes.slant(*part), 1}} *
           translation(Vec2{glyph.x - start.x, glyph.y - start.y} * (1 / start.size));
  }
  const Layout::Glyph& glyph = geometry.layout().glyphs[number];
  const double angle = to_radians(glyph.angle);
  const Vec2 ahead = Vec2{std::cos(angle), std::sin(angle)} * glyph.size;
  return frame_of(shapes.label()) * Affine{ahead, left_of(ahead) * -1, {glyph.x, -glyph.y}};
}

/// Divides a cluster's characters among its glyphs. Each glyph but the first gets one character,
/// until none are left.
void share_characters(std::u32string characters, std::span<TextGlyph> cluster) {
  for (std::size_t i = std::min(cluster.size(), characters.size()); i > 1; --i) {
    cluster[i - 1].characters = characters.back();
    characters.pop_back();
  }
  cluster.front().characters = std::move(characters);
}

}  // namespace

std::vector<TextGlyph> text_glyphs_of(const VectorLabel& shapes) {
  const ShapedText& text = shapes.geometry().text;
  const std::vector<Layout::Glyph>& all = text.layout.glyphs;
  std::vector<std::optional<std::uint32_t>> part_of(all.size());
  for (std::uint32_t i = 0; i < shapes.parts().list.size(); ++i) {
    const Part& part = shapes.parts().list[i];
    std::ranges::fill(std::span(part_of).subspan(part.first, part.count), i);
  }
  const auto is_text = [&](std::size_t i) {
    return text.sources[i].traits.role == GlyphTraits::Role::text;
  };
  std::vector<std::uint32_t> starts;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (is_text(i)) starts.push_back(all[i].cluster);
  }
  sort_unique(starts);

  std::vector<TextGlyph> glyphs;
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    const std::optional<std::uint32_t> part = part_of[i];
    if (!is_text(i) || text.sources[i].typeface->icon || (part && !shapes.is_shown(*part)))
      continue;
    const std::uint32_t begin = all[i].cluster;
    std::uint32_t end = std::max(text.layout.lines[all[i].line].end, begin);
    if (const auto next = std::ranges::upper_bound(starts, begin); next != starts.end())
      end = std::min(end, *next);
    glyphs.push_back({i, part, place_of_glyph(shapes, i, part), begin, end});
  }
  for (auto end = glyphs.begin(); end != glyphs.end();) {
    const auto first = end;
    end = std::find_if(first, glyphs.end(),
                       [&](const TextGlyph& one) { return one.begin != first->begin; });
    std::u32string characters = searchable_characters(
        std::string_view(shapes.text()).substr(first->begin, first->end - first->begin));
    if (text.sources[first->number].traits.level % 2 != 0) std::ranges::reverse(characters);
    share_characters(std::move(characters), {first, end});
  }
  return glyphs;
}

std::u32string one_line_of(const VectorLabel& shapes, std::span<const TextGlyph> glyphs) {
  const Layout& layout = shapes.geometry().text.layout;
  std::vector<std::u32string> lines(layout.lines.size());
  for (const TextGlyph& glyph : glyphs) lines[layout.glyphs[glyph.number].line] += glyph.characters;
  std::u32string all;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].empty()) continue;
    // A line may also end after a hyphen, or between two Chinese characters.
    const bool is_apart = i > 0 && layout.lines[i - 1].end < layout.lines[i].begin;
    const std::u32string gap = is_apart ? U" " : U"";
    if (layout.lines.front().is_rtl) {
      all.insert(0, lines[i] + gap);
    } else {
      all += gap + lines[i];
    }
  }
  all.erase(all.find_last_not_of(U' ') + 1);
  return all.erase(0, all.find_first_not_of(U' '));
}

std::string with_valid_utf8(std::string_view text) {
  std::string valid;
  utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
  return valid;
}

std::u32string characters_of(std::string_view valid_utf8) {
  std::u32string characters;
  utf8::unchecked::utf8to32(valid_utf8.begin(), valid_utf8.end(), std::back_inserter(characters));
  return characters;
}

bool has_rtl_text(const VectorLabel& shapes) {
  return std::ranges::any_of(shapes.geometry().text.sources, [](const ShapedText::Source& source) {
    return source.traits.level % 2 != 0;
  });
}

}  // namespace isoglyph
