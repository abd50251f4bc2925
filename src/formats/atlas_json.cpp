// Written as text, not through a tree of values: a tree would take longer than the fields do.

#include "formats/atlas_json.hpp"

#include <iterator>

#include <fmt/compile.h>
#include <fmt/ranges.h>

#include "formats/json_reader.hpp"

namespace isoglyph {
namespace {

using Out = fmt::appender;

/// Writes `items` with commas between them, and `write(item)` for each.
template <class Items, class Write>
void write_array(Out out, const Items& items, const Write& write) {
  *out++ = '[';
  bool first = true;
  for (const auto& item : items) {
    if (!std::exchange(first, false)) *out++ = ',';
    write(item);
  }
  *out++ = ']';
}

/// With `top`, y becomes `height - y`.
template <class Space>
void write_bounds(Out out, std::string_view key, Bounds<Space> b, YOrigin origin, double height) {
  if (origin == YOrigin::bottom) {
    fmt::format_to(out, FMT_COMPILE(R"(,"{}":{{"left":{},"bottom":{},"right":{},"top":{}}})"), key,
                   b.left, b.bottom, b.right, b.top);
  } else {
    fmt::format_to(out, FMT_COMPILE(R"(,"{}":{{"left":{},"top":{},"right":{},"bottom":{}}})"), key,
                   b.left, height - b.top, b.right, height - b.bottom);
  }
}

std::string_view id_key(const AtlasFont& font) {
  return font.id_kind == IdKind::code_point ? "unicode" : "index";
}

void write_grid(Out out, const Atlas& atlas, const Grid& grid, YOrigin origin) {
  fmt::format_to(out, R"(,"grid":{{"cellWidth":{},"cellHeight":{},"columns":{},"rows":{})",
                 grid.cell.width, grid.cell.height, grid.columns, grid.rows);
  if (grid.origin_x) fmt::format_to(out, R"(,"originX":{})", *grid.origin_x);
  if (const std::optional<double> y = grid_origin_y(atlas, origin))
    fmt::format_to(out, R"(,"originY":{})", *y);
  *out++ = '}';
}

void write_header(Out out, const Atlas& atlas, const JsonOptions& options) {
  const YOrigin origin = options.y_origin;
  fmt::format_to(out, R"("atlas":{{"type":"{}")", name_of(atlas.type));
  if (!is_mask(atlas.type)) {
    fmt::format_to(out, R"(,"distanceRange":{},"distanceRangeMiddle":{})",
                   atlas.range_texels.width(), atlas.range_texels.middle());
  }
  fmt::format_to(out, R"(,"size":{},"width":{},"height":{},"yOrigin":"{}")", atlas.texels_per_em,
                 atlas.page.width, atlas.page.height, origin == YOrigin::top ? "top" : "bottom");
  if (atlas.grid) write_grid(out, atlas, *atlas.grid, origin);
  if (atlas.is_paged) {
    fmt::format_to(out, R"(,"pageCount":{})", atlas.page_count);
    if (!options.page_files.empty()) {
      fmt::format_to(out, R"(,"pages":)");
      write_array(out, options.page_files,
                  [&](const std::string& name) { fmt::format_to(out, "{}", json_string(name)); });
    }
  }
  *out++ = '}';
}

void write_metrics(Out out, const AtlasFont& font, YOrigin origin) {
  const FontMetrics& metrics = font.metrics;
  const double em = font.ems_per_unit();
  const double up = origin == YOrigin::top ? -em : em;
  fmt::format_to(out,
                 R"("metrics":{{"emSize":{},"lineHeight":{},"ascender":{},"descender":{},)"
                 R"("underlineY":{},"underlineThickness":{}}})",
                 font.scale, metrics.line_height * em, metrics.ascender * up,
                 metrics.descender * up, metrics.underline_y * up,
                 metrics.underline_thickness * em);
}

void write_glyphs(Out out, const Atlas& atlas, const AtlasFont& font,
                  std::span<const AtlasGlyph> glyphs, YOrigin origin) {
  write_array(out, glyphs, [&](const AtlasGlyph& glyph) {
    *out++ = '{';
    if (glyph.id < kFirstShapedId)
      fmt::format_to(out, FMT_COMPILE(R"("{}":{},)"), id_key(font), glyph.id);
    // An icon is no glyph of the font.
    if (!atlas.strings.empty() && (glyph.character.glyph != 0 || glyph.id >= kFirstShapedId)) {
      fmt::format_to(out, R"("index":{},)", glyph.character.glyph);
    }
    fmt::format_to(out, FMT_COMPILE(R"("advance":{})"), glyph.advance * font.ems_per_unit());
    if (!glyph.box.empty()) {
      write_bounds(out, "planeBounds", plane_bounds(atlas, glyph), origin, 0);
      write_bounds(out, "atlasBounds", atlas_bounds(atlas, glyph), origin, atlas.page.height);
      if (atlas.is_paged) fmt::format_to(out, R"(,"page":{})", glyph.placement.page);
    }
    *out++ = '}';
  });
}

void write_kerning_classes(Out out, const AtlasFont& font, const KerningTable& table) {
  // Class 0, which never kerns, is left out, so the file's numbers are one lower than the table's.
  const auto write_members = [&](const std::vector<std::uint32_t>& class_of, std::size_t classes) {
    std::vector<std::vector<std::uint32_t>> members(classes);
    for (std::size_t i = 0; i < class_of.size(); ++i)
      members[class_of[i]].push_back(font.glyphs[i].id);
    write_array(out, std::span(members).subspan(1),
                [&](const auto& ids) { fmt::format_to(out, "[{}]", fmt::join(ids, ",")); });
  };
  fmt::format_to(out, R"(,"kerningClasses":{{"unit":{},"first":)", font.ems_per_unit());
  write_members(table.first_class, table.units.size());
  fmt::format_to(out, R"(,"second":)");
  write_members(table.second_class, table.units.front().size());
  fmt::format_to(out, R"(,"rows":)");
  write_array(out, std::span(table.units).subspan(1), [&](const std::vector<int>& row) {
    std::vector<int> cells;
    for (std::size_t second = 1; second < row.size(); ++second) {
      if (row[second] != 0) cells.insert(cells.end(), {static_cast<int>(second - 1), row[second]});
    }
    fmt::format_to(out, "[{}]", fmt::join(cells, ","));
  });
  *out++ = '}';
}

void write_font(Out out, const Atlas& atlas, const AtlasFont& font, const JsonOptions& options) {
  if (!font.name.empty()) fmt::format_to(out, R"("name":{},)", json_string(font.name));
  write_metrics(out, font, options.y_origin);
  const std::span<const AtlasGlyph> coded = font.coded_glyphs();
  fmt::format_to(out, R"(,"glyphs":)");
  write_glyphs(out, atlas, font, coded, options.y_origin);
  if (!atlas.strings.empty()) {
    fmt::format_to(out, R"(,"shapedGlyphs":)");
    write_glyphs(out, atlas, font, std::span(font.glyphs).subspan(coded.size()), options.y_origin);
    fmt::format_to(out, R"(,"ligatures":)");
    write_array(out, font.ligatures, [&](const AtlasLigature& ligature) {
      fmt::format_to(out, R"({{"text":{},"index":{}}})", json_string(ligature.text),
                     ligature.glyph);
    });
  }
  if (!font.kerning) return;

  const std::vector<KerningPair> pairs = list_kerning_pairs(font, options.max_kerning_pairs);
  fmt::format_to(out, R"(,"kerning":)");
  write_array(out, pairs, [&](const KerningPair& pair) {
    fmt::format_to(out, FMT_COMPILE(R"({{"{}1":{},"{}2":{},"advance":{}}})"), id_key(font),
                   pair.first->id, id_key(font), pair.second->id, pair.units * font.ems_per_unit());
  });
  if (pairs.size() < count_kerning_pairs(font)) write_kerning_classes(out, font, *font.kerning);
}

void write_string(Out out, const Atlas& atlas, const AtlasString& string, YOrigin origin) {
  fmt::format_to(out, R"({{"text":{},"glyphs":)", json_string(string.text));
  double pen = 0;
  double stretch = 0;  // What the fonts' scales have added to the pen.
  write_array(out, string.glyphs, [&](const Layout::Glyph& glyph) {
    const double scale = atlas.fonts[glyph.font].scale;
    fmt::format_to(
        out, R"({{"font":{},"index":{},"x":{:.12g},"y":{:.12g},"advance":{:.12g},"cluster":{}}})",
        glyph.font, glyph.index, pen + stretch + ((glyph.x - pen) * scale),
        (glyph.y * (origin == YOrigin::top ? -scale : scale)) + 0.0, glyph.advance * scale,
        glyph.cluster);
    pen += glyph.advance;
    stretch += glyph.advance * (scale - 1);
  });
  *out++ = '}';
}

}  // namespace

std::string to_json(const Atlas& atlas, const JsonOptions& options) {
  fmt::memory_buffer buffer;
  Out out(buffer);
  *out++ = '{';
  write_header(out, atlas, options);
  *out++ = ',';
  if (atlas.fonts.size() == 1) {
    write_font(out, atlas, atlas.fonts.front(), options);
  } else {
    fmt::format_to(out, R"("variants":)");
    write_array(out, atlas.fonts, [&](const AtlasFont& font) {
      *out++ = '{';
      write_font(out, atlas, font, options);
      *out++ = '}';
    });
  }
  if (!atlas.strings.empty()) {
    fmt::format_to(out, R"(,"strings":)");
    write_array(out, atlas.strings, [&](const AtlasString& string) {
      write_string(out, atlas, string, options.y_origin);
    });
  }
  fmt::format_to(out, "}}\n");
  return fmt::to_string(buffer);
}

}  // namespace isoglyph
