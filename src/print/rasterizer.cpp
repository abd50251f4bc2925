#include "print/rasterizer.hpp"

#include <algorithm>
#include <cmath>

#include "image/decode.hpp"
#include "print/page.hpp"
#include "render/table.hpp"
#include "scene/render_scene.hpp"

namespace isoglyph {
namespace {

/// A bitmap that would be larger gets a lower resolution. This is an A2 page at 400 dpi.
constexpr double kMostPatchPixels = 64e6;

double patch_scale_for(const Bounds<Design>& box, double scale) {
  return std::min({scale, std::sqrt(kMostPatchPixels / (box.width() * box.height())),
                   (kMaxPictureSide - 2) / std::max(box.width(), box.height())});
}

/// Crops the transparent rows and columns around a bitmap. `frame` says where the bitmap lies.
PlacedBitmap cropped_patch(const Bitmap& bitmap, const CpuTarget& frame) {
  const ImageView<const std::uint8_t> all{bitmap.pixels.data(), bitmap.width, bitmap.height, 4,
                                          std::ptrdiff_t{4} * bitmap.width};
  int left = all.width;
  int top = all.height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < all.height; ++y) {
    for (int x = 0; x < all.width; ++x) {
      if (all.pixel(x, y)[3] == 0) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  if (left >= right) return {};
  // A viewer that smooths the image needs a transparent pixel to fade towards.
  left = std::max(left - 1, 0);
  top = std::max(top - 1, 0);
  const ImageView<const std::uint8_t> kept = all.window(
      left, top, std::min(right + 1, all.width) - left, std::min(bottom + 1, all.height) - top);
  Bitmap part{kept.width, kept.height};
  for (int y = 0; y < kept.height; ++y)
    part.pixels.insert(part.pixels.end(), kept.row(y).begin(), kept.row(y).end());
  return {std::move(part), translation({frame.left, frame.top}) *
                               scaling(1 / frame.scale, 1 / frame.scale) *
                               translation({1.0 * left, 1.0 * top})};
}

/// Gives each transparent pixel the colour of a visible neighbour. Viewers filter colour and alpha
/// separately, so a transparent black pixel would darken the edge beside it.
PlacedBitmap with_colors_spread(PlacedBitmap placed) {
  Bitmap& bitmap = placed.bitmap;
  const ImageView<std::uint8_t> view{bitmap.pixels.data(), bitmap.width, bitmap.height, 4,
                                     std::ptrdiff_t{4} * bitmap.width};
  for (int y = 0; y < view.height; ++y) {
    for (int x = 0; x < view.width; ++x) {
      if (view.pixel(x, y)[3] == 0) continue;
      for (int row = std::max(y - 1, 0); row < std::min(y + 2, view.height); ++row) {
        for (int column = std::max(x - 1, 0); column < std::min(x + 2, view.width); ++column) {
          if (view.pixel(column, row)[3] == 0)
            std::copy_n(view.pixel(x, y), 3, view.pixel(column, row));
        }
      }
    }
  }
  return placed;
}

}  // namespace

Rasterizer::Rasterizer(const PreparedScene& prepared, double scale)
    : prepared_(&prepared),
      scale_(scale),
      typesetter_({.host = prepared.host()}),
      renderer_(prepared.options().threads, prepared.host()) {}

PlacedBitmap Rasterizer::map_halos(std::span<const std::size_t> labels) const {
  const Scene& whole = prepared_->scene();
  Scene scene{{}, whole.width, whole.height, whole.background, whole.time_seconds};
  for (const std::size_t number : labels) scene.labels.push_back(whole.labels[number]);
  const RenderOptions options{.scale = patch_scale_for(page_of(*prepared_).window, scale_),
                              .threads = prepared_->options().threads,
                              .content = RenderOptions::Content::labels,
                              .host = prepared_->host()};
  const PreparedScene prepared(scene, options);
  std::vector<DrawList::Pass> passes;
  for (const DrawList::Pass& pass : prepared.list().passes) {
    if ((pass.features & DrawList::kReadsMap) != 0) passes.push_back(pass);
  }
  DrawList list = prepared.list();
  list.passes = passes;
  return with_colors_spread(cropped_patch(render(prepared, list), prepared.frame()));
}

PlacedBitmap Rasterizer::draw(const Label& label, bool is_effects_pass) {
  DrawList list = typesetter_.prepare({&label, 1}, {scale_, prepared_->scene().time_seconds});
  std::vector<DrawList::Pass> passes;
  Bounds<Design> box;
  for (const DrawList::Pass& pass : list.passes) {
    const bool has_effects = (pass.features & std::uint32_t{core::kEffectsPass}) != 0;
    if ((pass.features & DrawList::kReadsMap) != 0 || has_effects != is_effects_pass) continue;
    passes.push_back(pass);
    for (const DrawList::Vertex& vertex :
         list.vertices.subspan(pass.first_vertex, pass.vertex_count))
      box.include(Point<Design>{vertex.position[0], vertex.position[1]});
  }
  list.passes = passes;
  const Bounds<Design> window = page_of(*prepared_).window;
  box = {std::floor(std::max(box.left, window.left)),
         std::floor(std::max(box.bottom, window.bottom)), std::min(box.right, window.right),
         std::min(box.top, window.top)};
  if (!box.has_area()) return {};
  const double scale = patch_scale_for(box, scale_);
  Bitmap bitmap{static_cast<int>(std::ceil(box.width() * scale)),
                static_cast<int>(std::ceil(box.height() * scale))};
  bitmap.pixels.resize(std::size_t{4} * static_cast<std::size_t>(bitmap.width) *
                       static_cast<std::size_t>(bitmap.height));
  const CpuTarget target{
      bitmap.pixels.data(), bitmap.width, bitmap.height, 0, scale, box.left, box.bottom};
  renderer_.draw(list, target);
  return with_colors_spread(cropped_patch(bitmap, target));
}

PlacedBitmap Rasterizer::effects(const Label& label) { return draw(label, true); }

PlacedBitmap Rasterizer::letters(const Label& label) { return draw(label, false); }

PlacedBitmap Rasterizer::shadows(const VectorLabel& shapes) {
  Label label = shapes.label();
  const std::span<const Label::Span> spans = shapes.geometry().spans(shapes.label());
  label.text = shapes.text();
  label.spans.assign(spans.begin(), spans.end());
  label.markup = false;
  label.style.halo = {};
  label.style.glow = {};
  label.style.opacity = 1;
  for (Label::Span& span : label.spans) {
    span.glow.reset();
    span.highlight.reset();
  }
  return draw(label, true);
}

}  // namespace isoglyph
