#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "atlas/glyph_box.hpp"
#include "font/font.hpp"
#include "font/kerning.hpp"
#include "isoglyph/label.hpp"

// An atlas is made in three steps: `load_glyphs` gives its fonts, `arrange` gives each glyph a box
// and a place, and `bake` gives the texels.

namespace isoglyph {

/// What the numbers that identify an atlas's glyphs are.
enum class IdKind : std::uint8_t { code_point, glyph_index };

/// Among code points, a glyph that only shaping leads to has this plus its index for an id.
inline constexpr std::uint32_t kFirstShapedId = 0x110000;

struct AtlasGlyph {
  std::uint32_t id = 0;       ///< A code point or a glyph index, as its font's `id_kind` says.
  MappedCharacter character;  ///< The code point is 0 if the glyph has none.
  double advance = 0;         ///< In font units, like the shape and its bounds.
  Shape shape;
  Bounds<Design> bounds;
  GlyphBox box;  ///< Empty for a blank glyph.
  Placement placement;
};

struct AtlasLigature {
  std::string text;
  GlyphIndex glyph = 0;
};

/// A line of text as it was shaped, in the ems of its glyphs' own fonts.
struct AtlasString {
  std::string text;
  std::vector<Layout::Glyph> glyphs;
};

struct AtlasFont {
  std::string name;  ///< The user's, for the metadata. May be empty.
  std::filesystem::path file;
  IdKind id_kind = IdKind::code_point;
  double scale = 1;  ///< The font's em, in ems of the atlas.
  FontMetrics metrics;
  std::vector<AtlasGlyph> glyphs;       ///< In ascending order of id.
  std::optional<KerningTable> kerning;  ///< By place in `glyphs`.

  std::vector<AtlasLigature> ligatures;

  /// Those that a format with one id for each glyph can list.
  [[nodiscard]] std::span<const AtlasGlyph> coded_glyphs() const {
    return {glyphs.begin(), std::ranges::lower_bound(glyphs, kFirstShapedId, {}, &AtlasGlyph::id)};
  }
  [[nodiscard]] double ems_per_unit() const { return scale / metrics.units_per_em; }
};

struct Grid {
  Extent cell;
  int columns = 0;
  int rows = 0;  ///< On one page.
  /// The pen's place in every cell, on the axes where that is fixed: in em, from the quad's corner.
  std::optional<double> origin_x, origin_y;
  bool cuts_glyphs = false;
};

/// Which way y counts in the metadata. The picture is the same either way.
enum class YOrigin : std::uint8_t { bottom, top };

struct Atlas {
  FieldType type = FieldType::msdf;
  double texels_per_em = 0;
  Range range_texels;
  Padding outer_padding_texels;
  Extent page;
  int page_count = 1;
  bool is_paged = false;  ///< It could have had several pages, so the metadata names them.
  std::optional<Grid> grid;
  /// Neighbours overlap by the outermost texel of their boxes, which is left at 0.
  bool shares_borders = false;
  std::vector<AtlasFont> fonts;
  std::vector<AtlasString> strings;
};

/// A glyph's quad runs between the centres of its box's outermost texels, less the outer padding.
inline Bounds<Texel> atlas_bounds(const Atlas& atlas, const AtlasGlyph& glyph) {
  const Padding& padding = atlas.outer_padding_texels;
  const Placement at = glyph.placement;
  return {at.x + 0.5 + padding.left, at.y + 0.5 + padding.bottom,
          at.x + glyph.box.x.texels - 0.5 - padding.right,
          at.y + glyph.box.y.texels - 0.5 - padding.top};
}

/// The same quad, relative to the pen.
inline Bounds<Em> plane_bounds(const Atlas& atlas, const AtlasGlyph& glyph) {
  const Padding& padding = atlas.outer_padding_texels;
  const auto [x, y] = glyph.box;
  return {(x.start + 0.5 + padding.left) / atlas.texels_per_em,
          (y.start + 0.5 + padding.bottom) / atlas.texels_per_em,
          (x.start + x.texels - 0.5 - padding.right) / atlas.texels_per_em,
          (y.start + y.texels - 0.5 - padding.top) / atlas.texels_per_em};
}

/// From the glyph's shape to its own box.
inline Projection box_projection(const Atlas& atlas, const AtlasFont& font,
                                 const AtlasGlyph& glyph) {
  return {atlas.texels_per_em * font.ems_per_unit(), {-glyph.box.x.start, -glyph.box.y.start}};
}

/// From the top of the cell's quad, or from its bottom.
inline std::optional<double> grid_origin_y(const Atlas& atlas, YOrigin origin) {
  if (!atlas.grid || !atlas.grid->origin_y) return std::nullopt;
  const double height =
      (atlas.grid->cell.height - (atlas.shares_borders ? 0 : 1)) / atlas.texels_per_em;
  return origin == YOrigin::top ? height - *atlas.grid->origin_y : *atlas.grid->origin_y;
}

/// "U+0041 'A'" or "glyph 36".
std::string describe_id(IdKind kind, std::uint32_t id);

}  // namespace isoglyph
