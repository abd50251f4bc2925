#include "label/field_store.hpp"

#include <algorithm>
#include <atomic>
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

/// A bent part's field is made again at each step of a drag, at the size at which it is shown. A
/// tolerance of a few hundredths of a pixel halves the number of chords.
constexpr double kBentFlatnessTexels = 0.05;

/// `slant` is from `slant_of`, and so a whole number of 8192ths.
[[gnu::always_inline]] inline std::uint64_t key_of(const FieldSpec& spec, double slant) {
  std::uint64_t key = static_cast<std::uint16_t>(static_cast<int>(slant * 8192));
  for (const int number : {spec.texels_per_em, spec.outer_texels, spec.inner_texels}) {
    key = (key << 14U) | static_cast<std::uint64_t>(number);
  }
  return (key << 2U) | (spec.has_mitres ? 2U : 0U) | (spec.is_radial ? 1U : 0U);
}

/// Draws a hollow box, as if it were a page of the baked atlas.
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
  generate_unfitted_field(
      {outline}, {size, {0.5 - (glyph.plane.left * size), 0.5 - (glyph.plane.bottom * size)}},
      {FieldType::mtsdf, atlas.range_texels}, page.view(), scratch);
  return page;
}

template <class Texel>
void fill(ImageView<std::uint8_t> texels, const Texel& texel_at) {
  for (int y = 0; y < texels.height; ++y) {
    for (int x = 0; x < texels.width; ++x) std::ranges::copy(texel_at(x, y), texels.pixel(x, y));
  }
}

void copy_rows(ImageView<const std::uint8_t> from, ImageView<std::uint8_t> to) {
  for (int y = 0; y < from.height; ++y) std::ranges::copy(from.row(y), to.pixel(0, y));
}

/// Filtering blurs a picture that is drawn at exactly its size, so a small picture is oversampled.
/// The resolution is rounded up to a power of the square root of 2, so that an animated size needs
/// few pictures.
double picture_resolution(const GlyphArt& art, double shown_pixels_per_em) {
  constexpr double kOversampling = 1.5;
  constexpr double kMostOversampledPixels = 512;
  constexpr double kLeastPixels = 8;
  constexpr double kMostPixels = 2048;
  const double wanted =
      std::max({shown_pixels_per_em, kLeastPixels,
                std::min(kOversampling * shown_pixels_per_em, kMostOversampledPixels)});
  const double rung = std::exp2(std::ceil((2 * std::log2(wanted)) - 1e-9) / 2);
  // An icon of a few pixels is enlarged here, since that is smoother than the shaders would do it.
  constexpr double kLeastDetail = 64;
  return std::min(
      {rung, std::max(art.most_pixels_per_em, kLeastDetail),
       kMostPixels / std::max(std::sqrt(art.ink.width() * art.ink.height()) / 1.5, 1.0)});
}

FieldOptions options_for(const FieldSpec& spec, double flatness_texels) {
  return {.type = spec.is_radial ? FieldType::sdf : FieldType::mtsdf,
          .range_texels = spec.range_texels(),
          .flatness_texels = flatness_texels};
}

/// A field of one channel is repeated in all four.
void generate_rgba(const Shape& shape, const Projection& projection, const FieldOptions& options,
                   ImageView<std::uint8_t> texels, FieldScratch& scratch) {
  if (options.type == FieldType::mtsdf) {
    generate_unfitted_field(shape, projection, options, texels, scratch);
    return;
  }
  Image<std::uint8_t> grey(texels.width, texels.height, 1);
  generate_unfitted_field(shape, projection, options, grey.view(), scratch);
  fill(texels, [&](int i, int j) {
    const std::uint8_t level = *grey.view().pixel(i, j);
    return std::array{level, level, level, level};
  });
}

}  // namespace

/// A field that the executor generates. It refers to nothing else, so it may outlive the store.
struct FieldStore::Job {
  enum State : std::uint8_t { kRunning, kFinished, kFailed };

  Recipe recipe;
  Point<Texel> origin;
  std::vector<RuntimeAtlas::Tile> tiles;
  std::vector<Image<std::uint8_t>> pictures{};  ///< One for each tile.
  std::atomic<State> state = kRunning;

  void run() noexcept {
    try {
      FieldScratch scratch;
      for (const auto& [place, x, y] : tiles) {
        generate_rgba(recipe.shape, {recipe.texels_per_em, origin - Vec2{1.0 * x, 1.0 * y}},
                      recipe.options, pictures.emplace_back(place.width, place.height, 4).view(),
                      scratch);
      }
      state = kFinished;
    } catch (const std::exception&) {
      state = kFailed;
    }
  }
};

FieldStore::Entry* FieldStore::find_or_make(const RuntimeAtlas::Key& key, const auto& make) {
  Entry* entry = atlas_.find(key);
  if (entry == nullptr && schedule_.makes_fields)
    within(schedule_.budget, [&] { entry = &make(); });
  if (entry != nullptr && !entry->is_painted && schedule_.makes_fields &&
      schedule_.executor == nullptr) {
    // The executor has not finished this field, and the caller cannot wait, so make it here.
    const auto job = std::ranges::find(jobs_, entry, [](const auto& one) { return one.first; });
    jobs_.erase(job);
    drop_job_entry(*entry);
    entry = &make();
  }
  return entry != nullptr && entry->is_painted ? entry : nullptr;
}

void FieldStore::drop_job_entry(Entry& entry) {
  atlas_.unpin(entry);
  atlas_.erase(entry);
}

void FieldStore::cancel_jobs() {
  for (const auto& [entry, job] : std::exchange(jobs_, {})) drop_job_entry(*entry);
}

void FieldStore::collect_finished(GlyphBudget& budget) {
  std::erase_if(jobs_, [&](const std::pair<Entry*, std::shared_ptr<Job>>& one) {
    Entry& entry = *one.first;
    const Job& job = *one.second;
    const Job::State state = job.state;
    const auto copy = [&] {
      auto picture = job.pictures.begin();
      atlas_.paint(entry, [&](ImageView<std::uint8_t> texels, int, int) {
        copy_rows((picture++)->view(), texels);
      });
    };
    if (state == Job::kRunning || (state == Job::kFinished && !budget.spend(copy))) return false;
    if (state == Job::kFailed) {
      failed_.insert(entry.key);
      drop_job_entry(entry);
    } else {
      atlas_.unpin(entry);
    }
    return true;
  });
}

FieldStore::Entry* FieldStore::generated(const ShapedText& text, const Part& part,
                                         const FieldSpec& spec, double slant, double zoom) {
  const RuntimeAtlas::Key key{part.id, key_of(spec, slant), std::bit_cast<std::uint64_t>(zoom)};
  return find_or_make(key, [&]() -> Entry& {
    return generate(
        key,
        {transformed(shape_of(text, part, slant, spec.texels_per_em * zoom), scaling(zoom, zoom)),
         1.0 * spec.texels_per_em, options_for(spec, kFlatnessTexels), spec.has_mitres});
  });
}

FieldStore::Entry* FieldStore::generated(const Arrangement& arrangement, std::size_t part,
                                         const FieldSpec& spec, double letter_em) {
  const RuntimeAtlas::Key key{arrangement.first_id + part, key_of(spec, 0),
                              std::bit_cast<std::uint64_t>(letter_em)};
  return find_or_make(key, [&]() -> Entry& {
    return generate(
        key, {transformed(arrangement.parts[part].bent, scaling(1 / letter_em, -1 / letter_em)),
              1.0 * spec.texels_per_em, options_for(spec, kBentFlatnessTexels), spec.has_mitres});
  });
}

FieldStore::Entry* FieldStore::like_baked(const ShapedText& text, const Part& part,
                                          const Shape* bent, std::uint64_t bent_id, double zoom) {
  const ShapedText::Source& source = text.sources[part.first];
  if (source.typeface->atlas && part.count > 0) {
    const RuntimeAtlas::Key key{part.id, 0};
    return find_or_make(key, [&]() -> Entry& { return copy_baked(key, source); });
  }
  const Typeface& baked = *text.typefaces.front();
  const RuntimeAtlas::Key key{bent != nullptr ? bent_id : part.id,
                              std::bit_cast<std::uint64_t>(zoom), baked.id};
  return find_or_make(key, [&]() -> Entry& {
    return generate(
        key, {.shape = bent != nullptr ? transformed(*bent, scaling(zoom, -zoom))
                                       : transformed(shape_of(text, part, 0), scaling(zoom, zoom)),
              .texels_per_em = baked.atlas->texels_per_em,
              .options = {FieldType::mtsdf, baked.atlas->range_texels},
              .has_mitres = true,
              .ink_is_quad = true});
  });
}

FieldStore::Entry* FieldStore::picture(const ShapedText& text, const Part& part,
                                       const Color& foreground, double& pixels_per_em) {
  const ShapedText::Source& source = text.sources[part.first];
  GlyphArt& art = pictures_.find_or_add(part.id).first;
  if (!art.is_picture) art = art_of(source);
  pixels_per_em = picture_resolution(art, pixels_per_em);
  std::uint64_t color = 0;
  for (const double channel : {foreground.red, foreground.green, foreground.blue, foreground.alpha})
    color = (color << 8U) |
            static_cast<std::uint64_t>(art.uses_foreground ? std::lround(channel * 255) : 0);
  // `~color` sets the top bit, which keeps these keys apart from the keys of fields.
  const RuntimeAtlas::Key key{part.id, std::bit_cast<std::uint64_t>(pixels_per_em), ~color};
  return find_or_make(key, [&]() -> Entry& {
    const Picture drawn = picture_of(source, pixels_per_em, foreground);
    const ImageView<const std::uint8_t> from = drawn.pixels.view();
    Entry& entry = atlas_.add(key, {from.width, from.height},
                              [&](ImageView<std::uint8_t> texels, int x, int y) {
                                copy_rows(from.window(x, y, texels.width, texels.height), texels);
                              });
    const Point<Em> origin = entry.origin = drawn.origin;
    entry.ink = {origin.x, origin.y, origin.x + (from.width / pixels_per_em),
                 origin.y + (from.height / pixels_per_em)};
    return entry;
  });
}

FieldStore::Entry& FieldStore::generate(const RuntimeAtlas::Key& key, Recipe recipe) {
  // A picture that is faint all over has no silhouette. Its entry has no tiles.
  if (recipe.shape.empty()) return atlas_.add(key, {}, {});
  const Bounds<Design> ink = tight_bounds(recipe.shape);
  const double size = recipe.texels_per_em;
  const Range range = recipe.options.range_texels;
  const BoxOptions box{
      .range = {range},
      .miter_limit = recipe.has_mitres ? recipe.options.miter_limit - (1 / range.outer) : 1};
  const Bounds<Design> padded = padded_bounds(recipe.shape, ink, box, size, 1);
  const BoxSide across = tight_side(padded.left, padded.right, size, true);
  const BoxSide up = tight_side(padded.bottom, padded.top, size, true);
  const Point<Texel> origin{-across.start, -up.start};
  const Bounds<Design> kept = recipe.ink_is_quad ? padded : ink;

  const bool is_job = schedule_.executor != nullptr && failed_.erase(key) == 0;
  const Extent extent{across.texels, up.texels};
  Entry& entry = is_job
                     ? atlas_.reserve(key, extent)
                     : atlas_.add(key, extent, [&](ImageView<std::uint8_t> texels, int x, int y) {
                         generate_rgba(recipe.shape, {size, origin - Vec2{1.0 * x, 1.0 * y}},
                                       recipe.options, texels, scratch_);
                       });
  entry.origin = {across.start / size, up.start / size};
  entry.ink = {kept.left, kept.bottom, kept.right, kept.top};
  if (is_job) {
    const std::shared_ptr<Job> job(new Job{std::move(recipe), origin, entry.tiles});
    atlas_.pin(entry);
    jobs_.emplace_back(&entry, job);
    // A job that nothing waits for any longer is skipped.
    schedule_.executor->submit([waited_for = std::weak_ptr(job)] {
      if (const std::shared_ptr<Job> own = waited_for.lock()) own->run();
    });
  }
  return entry;
}

FieldStore::Entry& FieldStore::copy_baked(const RuntimeAtlas::Key& key,
                                          const ShapedText::Source& source) {
  const StoredAtlas& atlas = *source.typeface->atlas;
  StoredGlyph glyph;
  std::optional<Image<std::uint8_t>> box;
  if (source.glyph == kNoGlyph) box = draw_missing_box(atlas, glyph, scratch_);
  if (!box) glyph = source.typeface->stored->glyphs[source.glyph];
  const ImageView<const std::uint8_t> page = (box ? *box : atlas.pages[glyph.page]).view();
  const BoxSide across = tight_side(glyph.texels.left, glyph.texels.right, 1, true);
  const BoxSide up = tight_side(glyph.texels.bottom, glyph.texels.top, 1, true);
  Entry& entry = atlas_.add(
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

const FieldStore::Texture& FieldStore::find_texture(const std::filesystem::path& path) {
  if (const auto known = textures_.find(path); known != textures_.end()) return known->second;
  return textures_.emplace(path, Texture{textures_.size(), read_picture(path, host_)})
      .first->second;
}

FieldStore::Entry* FieldStore::texture(const std::filesystem::path& path, double height_pixels) {
  const Texture& known = find_texture(path);
  const ImageView<const std::uint8_t> picture = known.picture.view();
  const double factor =
      std::min({1.0, std::exp2(std::ceil(std::log2(height_pixels / picture.height))),
                (RuntimeAtlas::kPageHeight - 2.0) / picture.height,
                (RuntimeAtlas::kWidth - 2.0) / picture.width});
  const int width = std::max(static_cast<int>(picture.width * factor), 1);
  const int height = std::max(static_cast<int>(picture.height * factor), 1);
  // The key's third number is 0, which no typeface has as its id.
  const RuntimeAtlas::Key key{
      known.id, static_cast<std::uint64_t>((width * RuntimeAtlas::kPageHeight) + height)};
  return find_or_make(key, [&]() -> Entry& {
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
  });
}

}  // namespace isoglyph
