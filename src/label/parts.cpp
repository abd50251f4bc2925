#include "label/parts.hpp"

#include <algorithm>
#include <cmath>

#include "base/bytes.hpp"
#include "geometry/affine.hpp"
#include "geometry/flatten.hpp"

namespace isoglyph {
namespace {

constexpr double kTouchEm = 0.004;
constexpr double kBandsPerEm = 32;
/// Marks come between a letter and the one that it joins.
constexpr std::size_t kLookBack = 4;
constexpr std::uint32_t kLongestRun = 48;
/// A damaged font could otherwise ask for gigabytes.
constexpr double kLargestGlyphEm = 64;

std::uint64_t id_of(const ShapedText::Source& source) {
  return (std::uint64_t{source.typeface->id} << 32U) | source.glyph;
}

bool meet(const Bounds<Em>& a, const Bounds<Em>& b, Vec2 shift) {
  return b.left + shift.x <= a.right + kTouchEm && b.right + shift.x >= a.left - kTouchEm &&
         b.bottom + shift.y <= a.top + kTouchEm && b.top + shift.y >= a.bottom - kTouchEm;
}

void check_size(const Typeface& typeface, std::uint32_t glyph, double width_em, double height_em) {
  if (std::max(width_em, height_em) > kLargestGlyphEm) {
    fail("glyph {} of {} is over {} em across; use a sound copy of the font", glyph, typeface.name,
         kLargestGlyphEm);
  }
}

std::vector<Bounds<Em>> bands_of(const ShapedText::Source& source, const Bounds<Em>& ink) {
  check_size(*source.typeface, source.glyph, ink.width(), ink.height());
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
/// that is too long goes on in another, which repeats the glyphs at the seam.
void add_run(std::vector<Part>& list, std::uint32_t start, std::uint32_t last) {
  while (!list.empty() && start < list.back().first + list.back().count &&
         last - list.back().first < kLongestRun) {
    start = std::min(start, list.back().first);
    list.pop_back();
  }
  list.push_back({start, last + 1 - start, 0});
}

Bounds<Em> ink_of(const ShapedText::Source& source) {
  const Typeface& typeface = *source.typeface;
  if (typeface.font) {
    const Bounds<Design> b = typeface.font->load_glyph(source.glyph).bounds;
    const double em = typeface.ems_per_unit;
    return {b.left * em, b.bottom * em, b.right * em, b.top * em};
  }
  if (source.glyph == kNoGlyph) return kNoGlyphInk;
  return typeface.stored->glyphs[source.glyph].plane.grown(typeface.atlas->range_texels.outer /
                                                           typeface.atlas->texels_per_em);
}

}  // namespace

Shape shape_of(const ShapedText& text, const Part& part, double slant) {
  const Layout::Glyph& start = text.layout.glyphs[part.first];
  Shape shape;
  for (std::uint32_t i = part.first; i < part.first + part.count; ++i) {
    const Typeface& typeface = *text.sources[i].typeface;
    const Layout::Glyph& at = text.layout.glyphs[i];
    Glyph glyph = typeface.font->load_glyph(text.sources[i].glyph);
    if (!glyph.bounds.has_area()) continue;
    check_size(typeface, at.index, glyph.bounds.width() * typeface.ems_per_unit,
               glyph.bounds.height() * typeface.ems_per_unit);
    shape.push_back(
        transformed(std::move(glyph.outline),
                    Affine{{1, 0}, {slant, 1}} * translation({at.x - start.x, at.y - start.y}) *
                        scaling(typeface.ems_per_unit, typeface.ems_per_unit)));
  }
  return shape;
}

Vec2 pen_of(const Layout& layout, const Part& part, double slant) {
  const Layout::Glyph& glyph = layout.glyphs[part.first];
  return {glyph.x + (slant * (glyph.y - layout.lines[glyph.line].baseline)), glyph.y};
}

PartFinder::Silhouette PartFinder::silhouette_of(const ShapedText::Source& source) {
  Silhouette silhouette{ink_of(source), {}};
  // Letters of joined scripts nearly always touch, so their bands count as part of this work.
  if (source.is_joined && source.typeface->font && silhouette.ink.has_area())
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
        found = known->by_glyph.emplace(source.glyph, silhouette_of(source)).first;
      };
      if (found == known->by_glyph.end() && !within(budget, read)) return false;
      recent = &*found;
    }
    of_glyphs_.push_back(&recent->second);
  }
  return true;
}

bool PartFinder::read_outlines(const ShapedText& text, GlyphBudget& budget) {
  return look_up_silhouettes(text, &budget);
}

bool PartFinder::touch(const ShapedText& text, std::size_t first, std::size_t second) {
  const Layout::Glyph& from = text.layout.glyphs[first];
  const Layout::Glyph& to = text.layout.glyphs[second];
  const Vec2 shift{to.x - from.x, to.y - from.y};
  Silhouette& a = *of_glyphs_[first];
  Silhouette& b = *of_glyphs_[second];
  if (!meet(a.ink, b.ink, shift) || from.line != to.line || !a.ink.has_area()) return false;
  if (!text.sources[first].typeface->font || !text.sources[second].typeface->font) return true;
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
  const Layout::Glyph& start = text.layout.glyphs[part.first];
  for (std::uint32_t i = part.first; i < part.first + part.count; ++i) {
    const Layout::Glyph& glyph = text.layout.glyphs[i];
    append_native(run_key_, id_of(text.sources[i]));
    append_native(run_key_, std::array{std::llround((glyph.x - start.x) * kStepsPerEm),
                                       std::llround((glyph.y - start.y) * kStepsPerEm)});
  }
  const auto [id, is_new] = run_ids_.find_or_add(run_key_);
  if (is_new) id = new_ids(1);
  return id;
}

void PartFinder::find(const ShapedText& text, const Label& label, Merging merging, Parts& parts) {
  look_up_silhouettes(text, nullptr);
  const std::vector<Layout::Glyph>& glyphs = text.layout.glyphs;
  const auto may_merge = [&](std::uint32_t first, std::uint32_t last) {
    const std::uint32_t a = glyphs[first].cluster;
    const std::uint32_t b = glyphs[last].cluster;
    return (merging.across_clusters || a == b) && span_at(label, a) == span_at(label, b) &&
           std::all_of(&text.sources[first], &text.sources[last],
                       [](const ShapedText::Source& one) { return one.typeface->font != nullptr; });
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
    const Bounds<Em>& ink = of_glyphs_[i]->ink;
    if (!ink.has_area()) continue;
    const bool merges = source.typeface->font && (merging.joined_scripts || !source.is_joined);
    std::uint32_t start = i;
    if (std::exchange(line, glyphs[i].line) != glyphs[i].line) rightmost = kNoInk;
    // Most glyphs start to the right of all the ink before them.
    const bool is_apart = glyphs[i].x + ink.left > rightmost + kTouchEm;
    rightmost = std::max(rightmost, glyphs[i].x + ink.right);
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
  }
  for (Part& part : list) {
    part.id = part.count == 1 ? id_of(text.sources[part.first]) : id_of_run(text, part);
    for (std::uint32_t i = part.first; i < part.first + part.count; ++i) {
      const Bounds<Em>& b = of_glyphs_[i]->ink;
      const Layout::Glyph& at = glyphs[i];
      part.ink.include(Bounds<Em>{b.left + at.x, b.bottom + at.y, b.right + at.x, b.top + at.y});
    }
  }
}

}  // namespace isoglyph
