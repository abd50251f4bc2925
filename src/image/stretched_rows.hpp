#pragma once

#include <functional>
#include <vector>

#include "image/decode.hpp"

namespace isoglyph {

/// Some rows of an RGBA picture, which only ever move down it.
class RowWindow {
 public:
  /// Makes the rows from `first` on. It is asked for each row once, in order.
  using Fill = std::function<void(int first, ImageView<std::uint8_t> rows)>;

  /// `top` is no further down than the last `bottom`.
  ImageView<const std::uint8_t> slide(int width, int top, int bottom, const Fill& fill);

 private:
  std::vector<std::uint8_t> bytes_;
  int top_ = 0;
  int bottom_ = 0;
};

/// A picture's file at another size, of which only some rows are in memory.
class StretchedRows {
 public:
  StretchedRows(PictureReader reader, int width, int height)
      : reader_(std::move(reader)), width_(width), height_(height) {}

  /// With the top row first, and as in RowWindow. Valid until the next call.
  ImageView<const std::uint8_t> rows(int top, int bottom);

 private:
  void stretch(int first, ImageView<std::uint8_t> rows);

  PictureReader reader_;
  int width_;
  int height_;
  RowWindow source_, stretched_;
};

}  // namespace isoglyph
