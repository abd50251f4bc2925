#include "label/field_store.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "atlas/glyph_box.hpp"
#include "field/decode.hpp"
#include "geometry/affine.hpp"
#include "image/decode.hpp"
#include "image/resample.hpp"
#include "image/rgba.hpp"

namespace isoglyph {
namespace {

/// A bent part's field is made at each step of a drag, and for the size at which it is seen. Chords
/// that stray by a few hundredths of a pixel are half as many.
constexpr double kBentFlatnessTexels = 0.05;

std::uint64_t key_of(const FieldSpec& spec, double slant) {
  std::uint64_t key = static_cast<std::uint16_t>(std::lround(slant * 8192));
  for (const int number : {spec.texels_per_em, spec.outer_texels, spec.inner_texels}) {
    key = (key << 14U) | static_cast<std::uint64_t>(number);
  }
  return (key << 2U) | (spec.has_mitres ? 2U : 0U) | (spec.is_radial ? 1U : 0U);
}

/// As if the atlas had a page with a hollow box on it.
Image<std::uint8_t> draw_missing_box(const StoredAtlas& atlas, StoredGlyph& glyph,
                                     FieldScratch& scratch) {
  Outline outline{.fill_rule = FillRule::evenodd};
  for (const Bounds<Em>& b : {kNoGlyphInk, kNoGlyphInk.grown(-0.05)}) {
    outline.move_to({b.left, b.bottom});
    for (const Point<Design> corner :
         {Point<Design>{b.right, b.bottom}, {b.right, b.top}, {b.left, b.top}})
      outline.line_to(corner);
  }
  const double size = atlas.texels_per_em;
  glyph.plane = kNoGlyphInk.grown(-atlas.range_texels.outer / size);
  glyph.texels = {0.5, 0.5, 0.5 + (glyph.plane.width() * size),
                  0.5 + (glyph.plane.height() * size)};
  require_drawable_size("the missing-glyph box", glyph.texels.right, glyph.texels.top);
  Image<std::uint8_t> page(static_cast<int>(glyph.texels.right) + 2,
                           static_cast<int>(glyph.texels.top) + 2, 4);
  generate_field({outline},
                 {size, {0.5 - (glyph.plane.left * size), 0.5 - (glyph.plane.bottom * size)}},
                 {FieldType::mtsdf, atlas.range_texels}, page.view(), scratch);
  return page;
}

template <class Texel>
void fill(ImageView<std::uint8_t> texels, const Texel& texel_at) {
  for (int y = 0; y < texels.height; ++y) {
    for (int x = 0; x < texels.width; ++x) std::ranges::copy(texel_at(x, y), texels.pixel(x, y));
  }
}

}  // namespace

const RuntimeAtlas::Entry& FieldStore::generated(const ShapedText& text, const Part& part,
                                                 const FieldSpec& spec, double slant) {
  const RuntimeAtlas::Key key{part.id, key_of(spec, slant)};
  if (const RuntimeAtlas::Entry* found = atlas_.find(key)) return *found;
  return generate(key, shape_of(text, part, slant), spec, kFlatnessTexels);
}

const RuntimeAtlas::Entry& FieldStore::generated(const Arrangement& arrangement, std::size_t part,
                                                 const FieldSpec& spec, double letter_em) {
  const RuntimeAtlas::Key key{arrangement.first_id + part, key_of(spec, 0),
                              std::bit_cast<std::uint64_t>(letter_em)};
  if (const RuntimeAtlas::Entry* found = atlas_.find(key)) return *found;
  return generate(key,
                  transformed(arrangement.parts[part].bent, scaling(1 / letter_em, -1 / letter_em)),
                  spec, kBentFlatnessTexels);
}

const RuntimeAtlas::Entry& FieldStore::generate(const RuntimeAtlas::Key& key, const Shape& shape,
                                                const FieldSpec& spec, double flatness_texels) {
  const Bounds<Design> ink = tight_bounds(shape);
  const double size = spec.texels_per_em;
  const FieldOptions options{.type = spec.is_radial ? FieldType::sdf : FieldType::mtsdf,
                             .range_texels = spec.range_texels(),
                             .flatness_texels = flatness_texels};
  const BoxOptions box{
      .range = {options.range_texels},
      .miter_limit = spec.has_mitres ? options.miter_limit + (1.0 / spec.outer_texels) : 1};
  const Bounds<Design> padded = padded_bounds(shape, ink, box, size, 1);
  const BoxSide across = tight_side(padded.left, padded.right, size, true);
  const BoxSide up = tight_side(padded.bottom, padded.top, size, true);

  RuntimeAtlas::Entry& entry = atlas_.add(
      key, {across.texels, up.texels}, [&](ImageView<std::uint8_t> texels, int x, int y) {
        const Projection projection{size, {-across.start - x, -up.start - y}};
        if (!spec.is_radial) {
          generate_field(shape, projection, options, texels, scratch_);
          return;
        }
        Image<std::uint8_t> grey(texels.width, texels.height, 1);
        generate_field(shape, projection, options, grey.view(), scratch_);
        fill(texels, [&](int i, int j) {
          const std::uint8_t level = *grey.view().pixel(i, j);
          return std::array{level, level, level, level};
        });
      });
  entry.origin = {across.start / size, up.start / size};
  entry.ink = {ink.left, ink.bottom, ink.right, ink.top};
  return entry;
}

const RuntimeAtlas::Entry& FieldStore::copied(const ShapedText& text, const Part& part) {
  const RuntimeAtlas::Key key{part.id, 0};
  if (const RuntimeAtlas::Entry* found = atlas_.find(key)) return *found;

  const ShapedText::Source& source = text.sources[part.first];
  const StoredAtlas& atlas = *source.typeface->atlas;
  StoredGlyph glyph;
  std::optional<Image<std::uint8_t>> box;
  if (source.glyph == kNoGlyph) box = draw_missing_box(atlas, glyph, scratch_);
  if (!box) glyph = source.typeface->stored->glyphs[source.glyph];
  const ImageView<const std::uint8_t> page = (box ? *box : atlas.pages[glyph.page]).view();
  const BoxSide across = tight_side(glyph.texels.left, glyph.texels.right, 1, true);
  const BoxSide up = tight_side(glyph.texels.bottom, glyph.texels.top, 1, true);
  RuntimeAtlas::Entry& entry = atlas_.add(
      key, {across.texels, up.texels}, [&](ImageView<std::uint8_t> texels, int x, int y) {
        fill(texels, [&](int i, int j) {
          const std::uint8_t* t =
              page.pixel(std::clamp(static_cast<int>(across.start) + x + i, 0, page.width - 1),
                         std::clamp(static_cast<int>(up.start) + y + j, 0, page.height - 1));
          return std::array{t[0], t[1], t[2],
                            atlas.type == FieldType::mtsdf ? t[3] : median_of(t[0], t[1], t[2])};
        });
      });
  entry.origin = {glyph.plane.left + ((across.start - glyph.texels.left) / atlas.texels_per_em),
                  glyph.plane.bottom + ((up.start - glyph.texels.bottom) / atlas.texels_per_em)};
  entry.ink = glyph.plane;
  return entry;
}

const RuntimeAtlas::Entry& FieldStore::texture(const std::filesystem::path& path,
                                               double height_pixels) {
  auto known = textures_.find(path);
  if (known == textures_.end())
    known = textures_.emplace(path, Texture{textures_.size(), read_picture(path, host_)}).first;
  const ImageView<const std::uint8_t> picture = known->second.picture.view();
  const double factor =
      std::min({1.0, std::exp2(std::ceil(std::log2(height_pixels / picture.height))),
                (RuntimeAtlas::kPageHeight - 2.0) / picture.height,
                (RuntimeAtlas::kWidth - 2.0) / picture.width});
  const int width = std::max(static_cast<int>(picture.width * factor), 1);
  const int height = std::max(static_cast<int>(picture.height * factor), 1);
  // No typeface has the id 0.
  const RuntimeAtlas::Key key{
      known->second.id, static_cast<std::uint64_t>((width * RuntimeAtlas::kPageHeight) + height)};
  if (const RuntimeAtlas::Entry* found = atlas_.find(key)) return *found;

  Image<std::uint8_t> reduced(width, height, 4);
  resample(picture, reduced.view());
  for (int y = 0; y < height; ++y) premultiply(reduced.view().row(y));
  return atlas_.add(key, {width + 2, height + 2}, [&](ImageView<std::uint8_t> texels, int, int) {
    fill(texels, [&](int i, int j) {
      const std::uint8_t* t =
          reduced.view().pixel((i + width - 1) % width, (j + height - 1) % height);
      return std::span(t, 4);
    });
  });
}

}  // namespace isoglyph
