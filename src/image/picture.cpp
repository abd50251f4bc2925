#include "image/picture.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <vector>

#include "base/error.hpp"
#include "image/decode.hpp"
#include "image/picture_pixels.hpp"

namespace isoglyph {
namespace {

/// The source pixels that make one pixel, along one axis.
struct PixelTaps {
  int first = 0;
  std::vector<float> weights;  ///< They add up to the share of the pixel that the source covers.
};

/// The source's `size` pixels lie from `start` to `end`, in the picture's pixels.
PixelTaps taps_for(int pixel, double start, double end, int size) {
  const double from = std::max<double>(pixel, start);
  const double to = std::min(pixel + 1.0, end);
  if (to <= from) return {};
  const double step = size / (end - start);
  const double middle = (((from + to) / 2) - start) * step;
  const double radius = std::max((to - from) * step, 1.0) / 2;
  const double low = std::max(middle - radius, 0.0);
  const double high = std::min<double>(middle + radius, size);
  PixelTaps taps{static_cast<int>(low), {}};
  for (int i = taps.first; i < high; ++i) {
    const double overlap = std::min(i + 1.0, high) - std::max<double>(i, low);
    taps.weights.push_back(static_cast<float>(overlap * (to - from) / (high - low)));
  }
  return taps;
}

void gather_pixel(ImageView<const std::uint8_t> image, const PixelTaps& across, const PixelTaps& up,
                  std::uint8_t* pixel) {
  std::array<float, 4> sum{};
  int y = up.first;
  for (const float row_weight : up.weights) {
    const std::uint8_t* source = image.pixel(across.first, y++);
    for (const float weight : across.weights) {
      const float alpha = row_weight * weight * static_cast<float>(source[3]);
      for (std::size_t c = 0; c < 3; ++c) sum[c] += alpha * static_cast<float>(source[c]);
      sum[3] += alpha * 255;
      source += 4;
    }
  }
  for (const float value : sum) *pixel++ = static_cast<std::uint8_t>((value + 127.5F) / 255);
}

}  // namespace

Picture blank_picture(const Bounds<Em>& box, double pixels_per_em) {
  assert(pixels_per_em > 0);
  if (!box.has_area()) return {Image<std::uint8_t>(2, 2, 4), {}, pixels_per_em};
  // A rounding error must not add a row or a column.
  constexpr double kSlackPixels = 1e-6;
  const double width = std::ceil((box.width() * pixels_per_em) - kSlackPixels) + 2;
  const double height = std::ceil((box.height() * pixels_per_em) - kSlackPixels) + 2;
  if (std::max(width, height) > kMaxPictureSide || width * height > kMaxInlinePicturePixels) {
    fail(ErrorCode::over_limit,
         "a colour glyph or an icon would have {:g} x {:g} pixels, over the limit of {} a side and "
         "{} in all; draw it smaller",
         width, height, kMaxPictureSide, kMaxInlinePicturePixels);
  }
  return {Image<std::uint8_t>(static_cast<int>(width), static_cast<int>(height), 4),
          {box.left - (1 / pixels_per_em), box.bottom - (1 / pixels_per_em)},
          pixels_per_em};
}

void stretch_image(ImageView<const std::uint8_t> image, const Bounds<Em>& box, Picture& picture) {
  assert(image.channels == 4);
  if (!box.has_area() || image.width == 0 || image.height == 0) return;
  const ImageView<std::uint8_t> pixels = picture.pixels.view();
  const Vec2 start = (Point<Em>{box.left, box.bottom} - picture.origin) * picture.pixels_per_em;
  const Vec2 end = (Point<Em>{box.right, box.top} - picture.origin) * picture.pixels_per_em;
  std::vector<PixelTaps> columns(static_cast<std::size_t>(pixels.width));
  for (int x = 0; PixelTaps & column : columns) column = taps_for(x++, start.x, end.x, image.width);
  for (int y = 0; y < pixels.height; ++y) {
    const PixelTaps row = taps_for(y, start.y, end.y, image.height);
    for (int x = 0; const PixelTaps& column : columns)
      gather_pixel(image, column, row, pixels.pixel(x++, y));
  }
}

Picture picture_in_box(ImageView<const std::uint8_t> image, const Bounds<Em>& box,
                       double pixels_per_em) {
  // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the analyzer loses track of the pixels' owner.
  Picture picture = blank_picture(box, pixels_per_em);
  stretch_image(image, box, picture);
  return picture;
}

}  // namespace isoglyph
