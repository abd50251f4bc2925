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

std::vector<Bounds<Em>> bands_of(const ShapedText::Source& source, const Bounds<Em>& ink) {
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

}  // namespace

Shape shape_of(const ShapedText& text, const Part& part, double slant) {
  const Layout::Glyph& start = text.layout.glyphs[part.first];
  Shape shape;
  for (std::uint32_t i = part.first; i < part.first + part.count; ++i) {
    const Typeface& typeface = *text.sources[i].typeface;
    const Layout::Glyph& at = text.layout.glyphs[i];
    Glyph glyph = typeface.font->load_glyph(text.sources[i].glyph);
    if (!glyph.bounds.has_area()) continue;
    if (std::max(glyph.bounds.width(), glyph.bounds.height()) * typeface.ems_per_unit >
        kLargestGlyphEm) {
      fail("glyph {} of {} is over {} em across; use a sound copy of the font", at.index,
           typeface.name, kLargestGlyphEm);
    }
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

PartFinder::Silhouette& PartFinder::silhouette_of(const ShapedText::Source& source) {
  if (const auto found = silhouettes_.find(id_of(source)); found != silhouettes_.end())
    return found->second;
  const Typeface& typeface = *source.typeface;
  Bounds<Em> ink = kNoGlyphInk;
  if (typeface.font) {
    const Bounds<Design> b = typeface.font->load_glyph(source.glyph).bounds;
    const double em = typeface.ems_per_unit;
    ink = {b.left * em, b.bottom * em, b.right * em, b.top * em};
  } else if (source.glyph != kNoGlyph) {
    ink = typeface.stored->glyphs[source.glyph].plane.grown(typeface.atlas->range_texels.outer /
                                                            typeface.atlas->texels_per_em);
  }
  return silhouettes_[id_of(source)] = {ink, {}};
}

bool PartFinder::touch(const ShapedText& text, std::size_t first, std::size_t second) {
  const Layout::Glyph& from = text.layout.glyphs[first];
  const Layout::Glyph& to = text.layout.glyphs[second];
  const Vec2 shift{to.x - from.x, to.y - from.y};
  Silhouette& a = silhouette_of(text.sources[first]);
  Silhouette& b = silhouette_of(text.sources[second]);
  if (from.line != to.line || !a.ink.has_area() || !meet(a.ink, b.ink, shift)) return false;
  if (!text.sources[first].typeface->font) return true;
  if (a.bands.empty()) a.bands = bands_of(text.sources[first], a.ink);
  if (b.bands.empty()) b.bands = bands_of(text.sources[second], b.ink);
  return std::ranges::any_of(a.bands, [&](const Bounds<Em>& band) {
    return meet(band, b.ink, shift) && std::ranges::any_of(b.bands, [&](const Bounds<Em>& other) {
             return meet(band, other, shift);
           });
  });
}

std::uint64_t PartFinder::id_of_run(const ShapedText& text, const Part& part) {
  // A run that is forgotten gets a new id, which costs only a second field.
  constexpr std::size_t kMostRuns = 100'000;
  constexpr double kStepsPerEm = 65536;
  if (run_ids_.size() >= kMostRuns) run_ids_.clear();
  std::string key;
  const Layout::Glyph& start = text.layout.glyphs[part.first];
  for (std::uint32_t i = part.first; i < part.first + part.count; ++i) {
    const Layout::Glyph& glyph = text.layout.glyphs[i];
    append_native(key, id_of(text.sources[i]));
    append_native(key, std::array{std::llround((glyph.x - start.x) * kStepsPerEm),
                                  std::llround((glyph.y - start.y) * kStepsPerEm)});
  }
  const auto [known, is_new] = run_ids_.try_emplace(std::move(key));
  if (is_new) known->second = new_ids(1);
  return known->second;
}

Parts PartFinder::find(const ShapedText& text, const Label& label, bool merge_joined) {
  const std::vector<Layout::Glyph>& glyphs = text.layout.glyphs;
  Parts parts;
  std::vector<Part>& list = parts.list;
  list.reserve(glyphs.size());
  for (std::uint32_t i = 0; i < glyphs.size(); ++i) {
    const ShapedText::Source& source = text.sources[i];
    if (!silhouette_of(source).ink.has_area()) continue;
    const bool merges = source.typeface->font && (merge_joined || !source.is_joined);
    std::uint32_t start = i;
    for (std::uint32_t other = i; other > 0 && i - other < kLookBack && (merges || !parts.abut);) {
      if (!touch(text, --other, i)) continue;
      if (merges && span_at(label, glyphs[other].cluster) == span_at(label, glyphs[i].cluster)) {
        start = other;
      } else {
        parts.abut = true;
      }
    }
    // A run that is too long goes on in another, which repeats the glyphs at the seam.
    while (!list.empty() && start < list.back().first + list.back().count &&
           i - list.back().first < kLongestRun) {
      start = std::min(start, list.back().first);
      list.pop_back();
    }
    list.push_back({start, i + 1 - start, 0});
  }
  for (Part& part : list) {
    part.id = part.count == 1 ? id_of(text.sources[part.first]) : id_of_run(text, part);
    for (std::uint32_t i = part.first; i < part.first + part.count; ++i) {
      const Bounds<Em>& b = silhouette_of(text.sources[i]).ink;
      const Layout::Glyph& at = glyphs[i];
      part.ink.include(Bounds<Em>{b.left + at.x, b.bottom + at.y, b.right + at.x, b.top + at.y});
    }
  }
  return parts;
}

}  // namespace isoglyph
