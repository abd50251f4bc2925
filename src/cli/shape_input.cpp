#include "cli/shape_input.hpp"

#include <algorithm>
#include <ranges>

#include "base/error.hpp"
#include "cli/console.hpp"
#include "geometry/affine.hpp"
#include "geometry/winding.hpp"
#include "host/files.hpp"
#include "shape/description.hpp"
#include "shape/svg.hpp"

namespace isoglyph::cli {
namespace {

using From = ShapeInput::From;

/// Keeps each edge's own colour, which is stored by its verb.
void reverse_contours(Drawing& drawing) {
  std::vector<EdgeColor> colors;
  if (!drawing.edge_colors.empty()) {
    for_each_contour(drawing.shape.front(), [&](std::span<const Segment> contour) {
      colors.push_back(kWhite);
      for (const Segment& edge : std::views::reverse(contour))
        colors.push_back(drawing.edge_colors[edge.verb]);
    });
  }
  drawing.edge_colors = std::move(colors);
  for (Outline& outline : drawing.shape) outline = reversed(outline);
}

Drawing adjusted(Drawing drawing, const ShapeSettings& settings) {
  drawing.y_down = drawing.y_down != settings.flip_y;
  if (settings.preprocessing != Preprocessing::none) drawing.edge_colors.clear();
  if (settings.preprocessing == Preprocessing::winding) {
    for (Outline& outline : drawing.shape) outline = wound_by_nesting(outline);
  }
  const bool wants_clockwise =
      settings.preprocessing == Preprocessing::full || settings.winding == Winding::guess;
  const bool turned = wants_clockwise && !runs_clockwise(drawing.shape.back());
  if (turned != (settings.winding == Winding::reverse)) reverse_contours(drawing);
  if (settings.edge_colors) {
    drawing.edge_colors = parse_edge_colors(to_source_text("-edgecolors", *settings.edge_colors),
                                            drawing.shape, drawing.edge_colors);
  }
  return drawing;
}

GlyphIndex find_glyph(const Font& font, const ShapeInput& input) {
  if (input.by_index && input.id >= font.glyph_count()) {
    fail("{} has no glyph {}; its last is g{}", font.full_name(), input.id, font.glyph_count() - 1);
  }
  const std::optional<GlyphIndex> glyph = input.by_index ? input.id : font.glyph_for(input.id);
  if (!glyph) {
    warn(fmt::format("{} lacks {}, so this is its missing-glyph box", font.full_name(),
                     describe_character(input.id)));
  }
  return glyph.value_or(0);
}

SourceText read_description(const ShapeInput& input) {
  if (input.from == From::text) return to_source_text("-defineshape", input.value);
  if (input.from == From::file) return read_source_text(to_path(input.value));
  return to_source_text("standard input", read_standard_input(kMaxTextFileBytes));
}

}  // namespace

Font open_font(const ShapeInput& input, const ShapeSettings& settings) {
  FontRequest request = parse_font_request(input.value);
  if (settings.face) request.face = settings.face;
  Font font(request, program_host());
  require_outlines(font);
  return font;
}

Drawing draw_glyph(const Font& font, GlyphIndex index, const ShapeSettings& settings) {
  double scale = 1.0 / 64;
  if (settings.font_scaling == FontScaling::em) scale = 1 / font.metrics().units_per_em;
  if (settings.font_scaling == FontScaling::font_units) scale = 1;
  Glyph glyph = font.load_glyph(index);
  glyph.outline.fill_rule = settings.fill_rule;
  const Bounds<Design>& b = glyph.bounds;
  return adjusted({.shape = {transformed(std::move(glyph.outline), scaling(scale, scale))},
                   .bounds = {b.left * scale, b.bottom * scale, b.right * scale, b.top * scale},
                   .advance = glyph.advance * scale},
                  settings);
}

Drawing load_drawing(const ShapeInput& input, const ShapeSettings& settings) {
  if (input.from == From::glyph) {
    const Font font = open_font(input, settings);
    return draw_glyph(font, find_glyph(font, input), settings);
  }
  if (input.from == From::svg) {
    return adjusted(parse_svg(read_source_text(to_path(input.value)), settings.fill_rule),
                    settings);
  }
  Drawing drawing = parse_description(read_description(input));
  drawing.shape.front().fill_rule = settings.fill_rule;
  return adjusted(std::move(drawing), settings);
}

}  // namespace isoglyph::cli
