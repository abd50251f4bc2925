#include "label/parts.hpp"

#include <algorithm>
#include <cmath>

#include "base/bytes.hpp"
#include "geometry/affine.hpp"
#include "geometry/flatten.hpp"
#include "label/decorations.hpp"
#include "label/frame.hpp"

namespace isoglyph {
namespace {

constexpr double kTouchEm = 0.004;
constexpr double kBandsPerEm = 32;
/// How many earlier glyphs to test, because marks may come between two letters that join.
constexpr std::size_t kLookBack = 4;
constexpr std::uint32_t kLongestRun = 48;

std::uint64_t id_of(const ShapedText::Source& source) {
  return (std::uint64_t{source.typeface->id} << 32U) | source.glyph;
}

/// Whether the glyph can be in a run of glyphs that share a field.
bool can_merge(const ShapedText::Source& source) {
  return source.typeface->font && !source.traits.is_upright;
}

bool meet(const Bounds<Em>& a, const Bounds<Em>& b, Vec2 shift) {
  return b.left + shift.x <= a.right + kTouchEm && b.right + shift.x >= a.left - kTouchEm &&
         b.bottom + shift.y <= a.top + kTouchEm && b.top + shift.y >= a.bottom - kTouchEm;
}

std::vector<Bounds<Em>> bands_of(const ShapedText::Source& source, const Bounds<Em>& ink) {
  check_size(source, ink);
  const Polygon polygon =
      flatten(source.typeface->font->load_glyph(source.glyph).outline,
              {source.typeface->ems_per_unit * kBandsPerEm, {0, -ink.bottom * kBandsPerEm}}, 1);
  std::vector<Bounds<Em>> bands(static_cast<std::size_t>(ink.height() * kBandsPerEm) + 1);
  const auto band_at = [&](double y) {
    return std::min(static_cast<std::size_t>(std::max(y, 0.0)), bands.size() - 1);
  };
  for_each_line(polygon, [&](const Vertex& from, const Vertex& to) {
    const auto [low, high] = std::ranges::minmax({from.at, to.at}, {}, &Point<Texel>::y);
    const auto include = [&](std::size_t band, Point<Texel> p) {
      bands[band].include(Point<Em>{p.x / kBandsPerEm, ink.bottom + (p.y / kBandsPerEm)});
    };
    include(band_at(low.y), low);
    include(band_at(high.y), high);
    for (std::size_t band = band_at(low.y) + 1; band <= band_at(high.y); ++band) {
      const Point<Texel> crossing =
          low + ((high - low) * ((static_cast<double>(band) - low.y) / (high.y - low.y)));
      include(band - 1, crossing);
      include(band, crossing);
    }
  });
  return bands;
}

/// Adds the part from glyph `start` to glyph `last`, in place of the parts that it overlaps. A run
/// that is too long continues in a new part, which repeats the glyphs at the seam.
void add_run(std::vector<Part>& list, std::uint32_t start, std::uint32_t last) {
  while (!list.empty() && start < list.back().first + list.back().count &&
         last - list.back().first < kLongestRun) {
    start = std::min(start, list.back().first);
    list.pop_back();
  }
  Part& part = list.emplace_back();
  part.first = start;
  part.count = last + 1 - start;
}

/// The part's own slant, or nothing if the part takes the label's slant.
std::optional<float> own_slant(const ShapedText::Source& source, const Part& part,
                               const Label::Span* span) {
  if (part.kind != Part::Kind::letters || source.typeface->icon) return 0;
  if (span != nullptr && span->oblique) return static_cast<float>(slant_of(*span->oblique));
  if (source.traits.is_slanted) return static_cast<float>(slant_of(kItalicDegrees));
  return std::nullopt;
}

}  // namespace

Shape shape_of(const ShapedText& text, const Part& part, double slant, double texels_per_em) {
  if (part.kind == Part::Kind::picture)
    return silhouette_of(text.sources[part.first], texels_per_em);
  Shape shape;
  if (part.count == 0) {
    Outline& box = shape.emplace_back();
    box.move_to({0, 0});
    box.line_to({0, part.ink.height()});
    box.line_to({part.ink.width(), part.ink.height()});
    box.line_to({part.ink.width(), 0});
  }
  const Layout::Glyph& start = text.layout.glyphs[part.first];
  for (std::uint32_t i = part.first; i < part.first + part.count; ++i) {
    const Layout::Glyph& at = text.layout.glyphs[i];
    const Vec2 shift{(at.x - start.x) / start.size, (at.y - start.y) / start.size};
    for (Outline& outline :
         outline_of(text.sources[i], Affine{{1, 0}, {slant, 1}} * translation(shift)))
      shape.push_back(std::move(outline));
  }
  return shape;
}

Affine to_layout(const ShapedText& text, const Part& part, double slant) {
  if (part.count == 0) return translation({part.ink.left, part.ink.bottom});
  const Layout::Glyph& glyph = text.layout.glyphs[part.first];
  const double size = glyph.size;
  if (text.sources[part.first].traits.is_upright)
    return {{0, size}, {-size, 0}, {glyph.x, glyph.y}};
  const double lean = slant == 0 ? 0 : slant * (glyph.y - text.layout.lines[glyph.line].baseline);
  return {{size, 0}, {0, size}, {glyph.x + lean, glyph.y}};
}

PartFinder::Silhouette PartFinder::read_silhouette(const ShapedText::Source& source) {
  const GlyphArt art = art_of(source);
  Silhouette silhouette{art.ink, art.is_picture};
  // Letters of joined scripts nearly always touch, so their bands count as part of this work.
  if (source.traits.is_joined && source.typeface->font && !art.is_picture &&
      silhouette.ink.has_area())
    silhouette.bands = bands_of(source, silhouette.ink);
  return silhouette;
}

bool PartFinder::look_up_silhouettes(const ShapedText& text, GlyphBudget* budget) {
  of_glyphs_.clear();
  const Typeface* typeface = nullptr;
  Silhouettes* known = nullptr;
  for (const ShapedText::Source& source : text.sources) {
    if (known == nullptr || source.typeface != typeface) known = &silhouettes_[source.typeface->id];
    typeface = source.typeface;
    auto*& recent = known->recent[source.glyph % known->recent.size()];
    if (recent == nullptr || recent->first != source.glyph) {
      auto found = known->by_glyph.find(source.glyph);
      const auto read = [&] {
        found = known->by_glyph.emplace(source.glyph, read_silhouette(source)).first;
      };
      if (found == known->by_glyph.end() && !within(budget, read)) return false;
      recent = &*found;
    }
    of_glyphs_.push_back(&recent->second);
  }
  return true;
}

bool PartFinder::read_outlines(const ShapedText& text, GlyphBudget& budget) {
  text_read_ = nullptr;
  if (look_up_silhouettes(text, &budget)) text_read_ = &text;
  return text_read_ != nullptr;
}

/// In the layout, for a glyph of the last text.
inline Bounds<Em> PartFinder::ink_of(const ShapedText& text, std::size_t glyph) const {
  const Bounds<Em>& b = of_glyphs_[glyph]->ink;
  const Layout::Glyph& at = text.layout.glyphs[glyph];
  const double size = at.size;
  if (text.sources[glyph].traits.is_upright)
    return {at.x - (b.top * size), at.y + (b.left * size), at.x - (b.bottom * size),
            at.y + (b.right * size)};
  return {at.x + (b.left * size), at.y + (b.bottom * size), at.x + (b.right * size),
          at.y + (b.top * size)};
}

bool PartFinder::touch(const ShapedText& text, std::size_t first, std::size_t second) {
  const Layout::Glyph& from = text.layout.glyphs[first];
  const Layout::Glyph& to = text.layout.glyphs[second];
  Silhouette& a = *of_glyphs_[first];
  Silhouette& b = *of_glyphs_[second];
  if (from.line != to.line || !a.ink.has_area() || a.is_picture || b.is_picture ||
      !meet(ink_of(text, first), ink_of(text, second), {}))
    return false;
  if (!can_merge(text.sources[first]) || !can_merge(text.sources[second]) || from.size != to.size)
    return true;
  const Vec2 shift{(to.x - from.x) / to.size, (to.y - from.y) / to.size};
  if (a.bands.empty()) a.bands = bands_of(text.sources[first], a.ink);
  if (b.bands.empty()) b.bands = bands_of(text.sources[second], b.ink);
  return std::ranges::any_of(a.bands, [&](const Bounds<Em>& band) {
    return meet(band, b.ink, shift) && std::ranges::any_of(b.bands, [&](const Bounds<Em>& other) {
             return meet(band, other, shift);
           });
  });
}

std::uint64_t PartFinder::id_of_run(const ShapedText& text, const Part& part) {
  constexpr double kStepsPerEm = 65536;
  run_key_.clear();
  const auto append = [&](double x, double y) {
    append_native(run_key_,
                  std::array{std::llround(x * kStepsPerEm), std::llround(y * kStepsPerEm)});
  };
  if (part.count == 0) append(part.ink.width(), part.ink.height());
  const Layout::Glyph& start = text.layout.glyphs[part.first];
  for (std::uint32_t i = part.first; i < part.first + part.count; ++i) {
    const Layout::Glyph& glyph = text.layout.glyphs[i];
    append_native(run_key_, id_of(text.sources[i]));
    append((glyph.x - start.x) / start.size, (glyph.y - start.y) / start.size);
  }
  const auto [id, is_new] = run_ids_.find_or_add(run_key_);
  if (is_new) id = new_ids(1);
  return id;
}

/// Whether the glyphs from `first` to `last` are outlines of one size, weight and slant.
bool PartFinder::have_one_face(const ShapedText& text, std::size_t first, std::size_t last) const {
  const std::vector<Layout::Glyph>& glyphs = text.layout.glyphs;
  const GlyphTraits traits = text.sources[last].traits;
  for (std::size_t i = first; i < last; ++i) {
    const GlyphTraits own = text.sources[i].traits;
    if (!can_merge(text.sources[i]) || of_glyphs_[i]->is_picture ||
        glyphs[i].size != glyphs[last].size || own.is_emboldened != traits.is_emboldened ||
        own.is_slanted != traits.is_slanted)
      return false;
  }
  return true;
}

void PartFinder::group_glyphs(const ShapedText& text, std::span<const Label::Span> spans,
                              Merging merging, Parts& parts) {
  const std::vector<Layout::Glyph>& glyphs = text.layout.glyphs;
  const auto may_merge = [&](std::uint32_t first, std::uint32_t last) {
    const std::uint32_t a = glyphs[first].cluster;
    const std::uint32_t b = glyphs[last].cluster;
    return have_one_face(text, first, last) && (merging.across_clusters || a == b) &&
           span_at(spans, a) == span_at(spans, b);
  };
  std::vector<Part>& list = parts.list;
  list.clear();
  list.reserve(glyphs.size());
  parts.abut = false;
  constexpr double kNoInk = -std::numeric_limits<double>::infinity();
  double rightmost = kNoInk;
  std::uint32_t line = 0;
  for (std::uint32_t i = 0; i < glyphs.size(); ++i) {
    const ShapedText::Source& source = text.sources[i];
    if (!of_glyphs_[i]->ink.has_area()) continue;
    const Bounds<Em> ink = ink_of(text, i);
    const bool merges = can_merge(source) && (merging.joined_scripts || !source.traits.is_joined);
    std::uint32_t start = i;
    if (std::exchange(line, glyphs[i].line) != glyphs[i].line) rightmost = kNoInk;
    // Most glyphs start to the right of all the ink before them.
    const bool is_apart = ink.left > rightmost + kTouchEm;
    rightmost = std::max(rightmost, ink.right);
    for (std::uint32_t other = is_apart ? 0 : i;
         other > 0 && i - other < kLookBack && (merges || !parts.abut);) {
      if (!touch(text, --other, i)) continue;
      if (merges && may_merge(other, i)) {
        start = other;
      } else {
        parts.abut = true;
      }
    }
    add_run(list, start, i);
    Part& part = list.back();
    part.ink.include(ink);
    for (std::uint32_t other = part.first; other < i; ++other)
      part.ink.include(ink_of(text, other));
  }
}

void PartFinder::find(const ShapedText& text, const Label& label,
                      std::span<const Label::Span> spans, Merging merging, Parts& parts) {
  if (std::exchange(text_read_, nullptr) != &text) look_up_silhouettes(text, nullptr);
  group_glyphs(text, spans, merging, parts);
  parts.are_uniform = true;
  parts.has_own_slants = false;
  Bounds<Em> ink;
  for (Part& part : parts.list) {
    const ShapedText::Source& source = text.sources[part.first];
    const Layout::Glyph& glyph = text.layout.glyphs[part.first];
    part.id = part.count == 1 ? id_of(source) : id_of_run(text, part);
    if (of_glyphs_[part.first]->is_picture) part.kind = Part::Kind::picture;
    const Label::Span* span = spans.empty() ? nullptr : span_at(spans, glyph.cluster);
    if (span != nullptr) part.span = static_cast<std::uint32_t>(span - spans.data()) + 1;
    part.slant = own_slant(source, part, span);
    if (part.slant_or(0) != 0) parts.has_own_slants = true;
    ink.include(part.ink);
    if (part.kind != Part::Kind::letters || glyph.size != 1 || source.traits.is_emboldened)
      parts.are_uniform = false;
  }
  const std::size_t with_glyphs = parts.list.size();
  parts.ink = ink;
  if (spans.empty()) return;
  add_decorations(text, label, spans, !merging.across_clusters, parts);
  identify_rectangles(text, with_glyphs, parts);
}

void PartFinder::identify_rectangles(const ShapedText& text, std::size_t first, Parts& parts) {
  for (Part& part : std::span(parts.list).subspan(first)) {
    part.id = id_of_run(text, part);
    if (part.kind == Part::Kind::highlight || text.layout.scale != 1) parts.are_uniform = false;
    parts.ink.include(part.ink);
  }
}

}  // namespace isoglyph
