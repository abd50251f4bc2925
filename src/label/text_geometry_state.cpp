#include "label/text_geometry_state.hpp"

#include <algorithm>

#include <utf8.h>

#include "label/frame.hpp"
#include "text/words.hpp"

namespace isoglyph {
namespace {

using GeometryState = TextGeometry::State;

std::size_t first_cluster_from(const GeometryState& state, std::size_t byte) {
  return static_cast<std::size_t>(std::ranges::lower_bound(state.cluster_starts, byte) -
                                  state.cluster_starts.begin());
}

/// Divides the width from `left` to `right` among the clusters that start in a range of bytes, as
/// browsers do for the carets inside a ligature. An invisible cluster gets no width.
void add_cells(GeometryState& state, std::size_t begin, std::size_t end, double left, double right,
               bool is_rtl) {
  const std::vector<std::uint32_t>& starts = state.cluster_starts;
  const std::size_t first = first_cluster_from(state, begin);
  const std::size_t count = first_cluster_from(state, end) - first;
  if (count == 0) {
    // These glyphs belong to the previous cluster.
    if (state.cells.size() > state.lines.back().first_cell) state.cells.back().right = right;
    return;
  }
  const auto shows = [&](std::size_t cluster) {
    return !is_default_ignorable(utf8::unchecked::peek_next(&state.text[starts[cluster]]));
  };
  std::size_t shares = 0;
  for (std::size_t i = 0; i < count; ++i) shares += shows(first + i) ? 1U : 0U;
  const double step = (right - left) / static_cast<double>(shares > 0 ? shares : count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t cluster = first + (is_rtl ? count - 1 - i : i);
    const double next = shares == 0 || shows(cluster) ? left + step : left;
    state.cell_of_cluster[cluster] = static_cast<std::uint32_t>(state.cells.size());
    state.cells.push_back({starts[cluster], starts[cluster + 1], left, next, is_rtl});
    left = next;
  }
}

/// `glyphs` are those of the state's last line.
void add_cells_of_glyphs(GeometryState& state, std::span<const Layout::Glyph> glyphs,
                         std::span<const ShapedText::Source> sources) {
  const Layout::Line& line = state.lines.back().measures;
  const auto is_text = [&](std::size_t i) {
    return sources[i].traits.role == GlyphTraits::Role::text;
  };
  // A cluster of glyphs covers all the text up to the start of the next cluster of glyphs.
  std::vector<std::uint32_t> bytes{line.end};
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    if (is_text(i)) bytes.push_back(glyphs[i].cluster);
  }
  std::ranges::sort(bytes);
  const auto cluster_of = [&](std::size_t i) {
    return first_cluster_from(state, glyphs[i].cluster + std::size_t{1});
  };
  double pen = line.left;
  for (std::size_t i = 0; i < glyphs.size() && sources[i].traits.role != GlyphTraits::Role::ruby;) {
    const std::size_t first = i;
    const double left = pen;
    std::uint32_t least = glyphs[i].cluster;
    std::uint32_t most = least;
    for (; i < glyphs.size() && sources[i].traits.role == sources[first].traits.role &&
           cluster_of(i) == cluster_of(first);
         ++i) {
      pen += glyphs[i].advance;
      least = std::min(least, glyphs[i].cluster);
      most = std::max(most, glyphs[i].cluster);
    }
    if (!is_text(first)) continue;
    const auto next = std::ranges::upper_bound(bytes, most);
    add_cells(state, least == bytes.front() ? line.begin : least,
              next != bytes.end() ? *next : line.end, left, pen,
              sources[first].traits.level % 2 != 0);
  }
  if (bytes.size() == 1) add_cells(state, line.begin, line.end, pen, pen, line.is_rtl);
}

void add_lines(GeometryState& state, const ShapedText& text) {
  const Layout& layout = text.layout;
  std::size_t end = 0;
  for (const Layout::Line& line : layout.lines) {
    const std::size_t number = state.lines.size();
    const std::size_t first = end;
    while (end < layout.glyphs.size() && layout.glyphs[end].line == number) ++end;
    GeometryState::Line& own = state.lines.emplace_back();
    own = {line, state.cells.size(), 0, text.line_ends.empty() ? line.end : text.line_ends[number]};
    own.is_wrapped = number + 1 < layout.lines.size() && layout.lines[number + 1].begin == own.end;
    // The spaces at a break hang past the line's end.
    if (line.is_rtl && own.end > line.end)
      add_cells(state, line.end, own.end, line.left - line.trailing_space, line.left, true);
    add_cells_of_glyphs(state, std::span(layout.glyphs).first(end).subspan(first),
                        std::span(text.sources).first(end).subspan(first));
    const double right = line.left + line.width;
    if (!line.is_rtl && own.end > line.end)
      add_cells(state, line.end, own.end, right, right + line.trailing_space, false);
    own.cell_count = state.cells.size() - own.first_cell;
  }
}

void add_links(GeometryState& state, std::span<const Label::Span> spans) {
  for (const Label::Span& span : spans) {
    if (span.link.empty() || span.begin == span.end) continue;
    std::vector<TextGeometry::Link>& links = state.links;
    if (links.empty() || links.back().end != span.begin || links.back().target != span.link)
      links.push_back({span.link, span.begin});
    links.back().end = span.end;
  }
}

void add_icons(GeometryState& state, const Label& label, const LabelGeometry& geometry) {
  const ShapedText& text = geometry.text;
  for (std::size_t i = 0; i < text.sources.size(); ++i) {
    const IconArt* art = text.sources[i].typeface->icon.get();
    if (art == nullptr) continue;
    const Layout::Glyph& glyph = text.layout.glyphs[i];
    const Label::Span& span = *span_at(geometry.spans(label), glyph.cluster);
    if (!span.icon) continue;
    const double em = em_of(span, label.style) * scale_of(span.baseline) * text.layout.scale;
    const Vec2 half = size_of(*span.icon, art->width) * (em / glyph.size / 2);
    // The box has the same middle as the picture that is fitted into it.
    const Affine place =
        to_layout(text, {static_cast<std::uint32_t>(i)}, 0) * translation({art->width / 2, 0.5});
    const auto corner = [&](double x, double y) {
      return state.point_at(glyph.line, place({x * half.x, y * half.y}));
    };
    state.icons.push_back({span.icon->name,
                           glyph.cluster,
                           {corner(-1, 1), corner(1, 1), corner(1, -1), corner(-1, -1)}});
  }
}

}  // namespace

TextGeometry make_text_geometry(const Label& label, LabelGeometry& geometry,
                                GeometryBuilder& builder) {
  const auto state = std::make_shared<GeometryState>();
  state->text = geometry.plain_text(label);
  state->cluster_starts = geometry.text.cluster_starts;
  state->cell_of_cluster.resize(state->cluster_starts.size());
  state->cluster_starts.push_back(static_cast<std::uint32_t>(state->text.size()));
  for (const auto [begin, end] :
       find_words(state->text, state->cluster_starts, label.style.language, builder.breaks(),
                  builder.fonts())) {
    state->word_starts.push_back(begin);
    state->word_ends.push_back(end);
  }
  state->pixels_per_em = label.style.size;
  state->to_pixels = state->frame = frame_of(label);
  state->clip = clip_of(label);
  if (is_straight(label)) {
    state->to_pixels = state->to_pixels * unbent_place(label, geometry.text);
  } else {
    state->bends = bends_of_lines(label, geometry.text, builder.parts_of(geometry, label));
  }
  add_lines(*state, geometry.text);
  add_links(*state, geometry.spans(label));
  add_icons(*state, label, geometry);
  return TextGeometry(state);
}

}  // namespace isoglyph
