// Draws a tree of paints, one band of rows at a time, and each paint only within its own box.

#include <algorithm>
#include <cmath>

#include "font/color_paint.hpp"
#include "geometry/flatten.hpp"

// NOLINTBEGIN(misc-no-recursion): the tree's depth was limited when it was read.

namespace isoglyph::colr {
namespace {

/// Nested groups each need pixels of their own. A band keeps those few, and in the cache.
constexpr int kBandPixels = 1 << 15;
constexpr double kFlatnessPixels = 0.03;

/// A box of the picture's pixels.
struct Window {
  int x = 0, y = 0, width = 0, height = 0;
};

/// Pixels to draw on, and where they lie in the picture.
struct Surface {
  Window window;
  ImageView<Rgba> pixels;

  [[nodiscard]] Surface part(const Window& inner) const {
    return {inner,
            pixels.window(inner.x - window.x, inner.y - window.y, inner.width, inner.height)};
  }
};

class Painter {
 public:
  explicit Painter(const Picture& picture)
      : origin_(picture.origin), pixels_per_em_(picture.pixels_per_em) {}

  void flatten_outlines(Paint& paint) {
    const Projection projection{pixels_per_em_,
                                {-origin_.x * pixels_per_em_, -origin_.y * pixels_per_em_}};
    if (paint.kind == Paint::Kind::clip)
      paint.polygon = flatten(paint.outline, projection, kNoCorners, kFlatnessPixels);
    require_few_lines(lines_ += paint.polygon.vertices.size());
    for (Paint& child : paint.children) flatten_outlines(child);
  }

  /// The paint alone, on transparent pixels.
  [[nodiscard]] Image<Rgba> isolated(const Paint& paint, const Window& window) const {
    Image<Rgba> image(window.width, window.height, 1);
    draw(paint, {window, image.view()});
    return image;
  }

 private:
  [[nodiscard]] Window window_of(const Bounds<Em>& bounds, const Window& within) const {
    const auto span = [&](double from_em, double to_em, double start, int size) {
      const double first = std::clamp(std::floor(from_em * pixels_per_em_), start, start + size);
      const double end = std::clamp(std::ceil(to_em * pixels_per_em_), first, start + size);
      return std::pair(static_cast<int>(first), static_cast<int>(end - first));
    };
    const auto [x, width] =
        span(bounds.left - origin_.x, bounds.right - origin_.x, within.x, within.width);
    const auto [y, height] =
        span(bounds.bottom - origin_.y, bounds.top - origin_.y, within.y, within.height);
    return {x, y, width, height};
  }

  void draw(const Paint& paint, const Surface& whole) const {
    const Window window = window_of(paint.bounds, whole.window);
    if (window.width == 0 || window.height == 0) return;
    const Surface surface = whole.part(window);
    if (paint.kind == Paint::Kind::layers) {
      for (const Paint& layer : paint.children) draw(layer, surface);
      return;
    }
    if (paint.kind == Paint::Kind::composite) {
      draw_composite(paint, surface);
      return;
    }
    Image<float> mask(window.width, window.height, 1);
    if (paint.kind == Paint::Kind::clip) {
      cover_polygon(paint.polygon, {1.0 * window.x, 1.0 * window.y}, mask.view());
      draw_masked(paint.children.front(), mask.view(), surface);
    } else {
      std::fill_n(mask.view().first_row, window.width * window.height, 1.0F);
      draw_masked(paint, mask.view(), surface);
    }
  }

  void draw_masked(const Paint& paint, ImageView<const float> mask, const Surface& surface) const {
    const Window& window = surface.window;
    if (paint.kind == Paint::Kind::fill) {
      const double pixel_em = 1 / pixels_per_em_;
      for (int y = 0; y < window.height; ++y) {
        blend_fill(paint.fill, origin_ + (Vec2{window.x + 0.5, window.y + y + 0.5} * pixel_em),
                   pixel_em, mask.row(y), surface.pixels.pixel(0, y));
      }
      return;
    }
    const Image<Rgba> group = isolated(paint, window);
    const Rgba* source = group.view().first_row;
    const float* coverage = mask.first_row;
    for (int y = 0; y < window.height; ++y) {
      for (Rgba& pixel : surface.pixels.row(y)) blend_over(*source++, *coverage++, pixel);
    }
  }

  void draw_composite(const Paint& paint, const Surface& surface) const {
    const Image<Rgba> backdrop = isolated(paint.children.front(), surface.window);
    const Image<Rgba> source = isolated(paint.children.back(), surface.window);
    const Rgba* under = backdrop.view().first_row;
    const Rgba* over = source.view().first_row;
    for (int y = 0; y < surface.window.height; ++y) {
      for (Rgba& pixel : surface.pixels.row(y))
        blend_over(composite(paint.mode, *over++, *under++), 1, pixel);
    }
  }

  Point<Em> origin_;
  double pixels_per_em_;
  std::size_t lines_ = 0;
};

void store_row(std::span<const Rgba> row, std::uint8_t* bytes) {
  for (const Rgba& pixel : row) {
    // No channel may pass the alpha, even by a rounding error.
    const float alpha = std::min(pixel[3], 1.0F);
    for (const float channel : pixel) {
      // NOLINTNEXTLINE(*-roundings): the sum is never negative.
      *bytes++ = static_cast<std::uint8_t>((std::min(channel, alpha) * 255) + 0.5F);
    }
  }
}

}  // namespace

void draw_paint(Paint paint, Picture& picture) {
  Painter painter(picture);
  painter.flatten_outlines(paint);
  const ImageView<std::uint8_t> pixels = picture.pixels.view();
  const int band_rows = std::max(kBandPixels / pixels.width, 1);
  // The border is left out, so that it stays transparent.
  for (int y = 1; y < pixels.height - 1; y += band_rows) {
    const Window window{1, y, pixels.width - 2, std::min(band_rows, pixels.height - 1 - y)};
    const Image<Rgba> band = painter.isolated(paint, window);
    for (int row = 0; row < window.height; ++row)
      store_row(band.view().row(row), pixels.pixel(1, y + row));
  }
}

}  // namespace isoglyph::colr

// NOLINTEND(misc-no-recursion)
