#include "image/stretched_rows.hpp"

#include <algorithm>
#include <cassert>

#include "image/resample.hpp"

namespace isoglyph {

ImageView<const std::uint8_t> RowWindow::slide(int width, int top, int bottom, const Fill& fill) {
  assert(top >= top_ && top <= bottom_ && bottom >= bottom_);
  const std::ptrdiff_t stride = std::ptrdiff_t{4} * width;
  bytes_.erase(bytes_.begin(), bytes_.begin() + ((top - top_) * stride));
  const auto size = static_cast<std::size_t>((bottom - top) * stride);
  bytes_.reserve(size);  // Or it would double.
  bytes_.resize(size);
  const ImageView<std::uint8_t> view{bytes_.data(), width, bottom - top, 4, stride};
  if (bottom > bottom_) fill(bottom_, view.window(0, bottom_ - top, width, bottom - bottom_));
  top_ = top;
  bottom_ = bottom;
  return view;
}

ImageView<const std::uint8_t> StretchedRows::rows(int top, int bottom) {
  return stretched_.slide(width_, top, bottom,
                          [&](int first, ImageView<std::uint8_t> rows) { stretch(first, rows); });
}

void StretchedRows::stretch(int first, ImageView<std::uint8_t> rows) {
  constexpr int kSourceRows = 128;
  const int from_height = reader_.height();
  const int step = std::max(kSourceRows * height_ / from_height, 1);
  for (int done = 0; done < rows.height; done += step) {
    const int count = std::min(step, rows.height - done);
    const int top = source_rows(first + done, from_height, height_).first;
    const int bottom = source_rows(first + done + count - 1, from_height, height_).second;
    const ImageView<const std::uint8_t> source =
        source_.slide(reader_.width(), top, bottom,
                      [&](int, ImageView<std::uint8_t> next) { reader_.read(next); });
    resample(source, {top, from_height}, rows.window(0, done, width_, count),
             {first + done, height_});
  }
}

}  // namespace isoglyph
