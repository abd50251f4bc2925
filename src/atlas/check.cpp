#include "atlas/check.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/parallel.hpp"
#include "field/damage.hpp"

namespace isoglyph {
namespace {

// One channel blunts a sharp tip by some texels at any size, so tips are judged in em.
constexpr double kBluntTipEms = 0.08;

template <class T>
std::optional<Damage> find_damage(const Atlas& atlas, const AtlasFont& font,
                                  const AtlasGlyph& glyph, std::span<const Image<T>> pages,
                                  FieldOptions options) {
  options.type = atlas.type;
  options.range_texels = atlas.range_texels;
  const auto [x, y, page] = glyph.placement;
  // In a grid, a shared border may lie just off the page.
  const StoredField<T> field{pages[static_cast<std::size_t>(page)].view().window(
                                 x, y, std::min(glyph.box.x.texels, atlas.page.width - x),
                                 std::min(glyph.box.y.texels, atlas.page.height - y)),
                             &glyph.shape, box_projection(atlas, font, glyph), options};
  if (loses_an_edge(field, kBluntTipEms * atlas.texels_per_em * font.scale))
    return Damage::lost_edge;
  if (measure_fill_error(field).far_from_edge) return Damage::speck_or_hole;
  return std::nullopt;
}

template <class T>
std::optional<double> find_safe_size(const Atlas& atlas, const DamagedGlyph& damaged,
                                     ArrangeOptions options, const FieldOptions& field) {
  constexpr double kGrowth = 1.2;
  const AtlasFont alone{
      .scale = damaged.font->scale, .metrics = damaged.font->metrics, .glyphs = {*damaged.glyph}};
  options = {.type = options.type, .box = options.box, .whole_boxes = options.whole_boxes};
  const Extent box = damaged.glyph->box.extent();
  const double largest =
      atlas.texels_per_em *
      std::min(kLargestCheckedGrowth, 0.5 * kMaxFieldSide / std::max(box.width, box.height));
  double size = std::ceil(atlas.texels_per_em * kGrowth);
  while (size <= largest) {
    options.texels_per_em = size;
    const Atlas trial = arrange({alone}, options);
    const AtlasFont& font = trial.fonts.front();
    if (!font.glyphs.front().box.empty() &&
        !find_damage<T>(trial, font, font.glyphs.front(), bake<T>(trial, field).pages, field)) {
      return size;
    }
    size = std::ceil(size * kGrowth);
  }
  return std::nullopt;
}

}  // namespace

template <class T>
std::vector<DamagedGlyph> check_atlas(const Atlas& atlas, std::span<const Image<T>> pages,
                                      const ArrangeOptions& arrangement, const FieldOptions& field,
                                      const Progress& progress) {
  std::vector<DamagedGlyph> all;
  for (const AtlasFont& font : atlas.fonts) {
    for (const AtlasGlyph& glyph : font.glyphs) {
      if (!glyph.box.empty()) all.push_back({&font, &glyph});
    }
  }
  std::atomic<std::size_t> done = 0;
  parallel_for(all.size(), [&](std::size_t i) {
    DamagedGlyph& one = all[i];
    if (const auto damage = find_damage(atlas, *one.font, *one.glyph, pages, field)) {
      one.damage = *damage;
      one.safe_texels_per_em = find_safe_size<T>(atlas, one, arrangement, field);
    } else {
      one.glyph = nullptr;
    }
    if (progress) progress(++done, all.size());
  });
  std::erase_if(all, [](const DamagedGlyph& one) { return one.glyph == nullptr; });
  return all;
}

template std::vector<DamagedGlyph> check_atlas(const Atlas&, std::span<const Image<std::uint8_t>>,
                                               const ArrangeOptions&, const FieldOptions&,
                                               const Progress&);
template std::vector<DamagedGlyph> check_atlas(const Atlas&, std::span<const Image<float>>,
                                               const ArrangeOptions&, const FieldOptions&,
                                               const Progress&);

}  // namespace isoglyph
