#pragma once

#include <cstdint>
#include <utility>

#include "image/image.hpp"

namespace isoglyph {

/// Stretches one RGBA picture over another with a tent filter, which widens as the picture shrinks.
/// Alpha is straight in both, and transparent pixels lend no colour.
void resample(ImageView<const std::uint8_t> from, ImageView<std::uint8_t> to);

/// Where some rows lie in their picture.
struct RowsOf {
  int first = 0;
  int picture_height = 0;
};

/// The same for some rows of each. `from` must hold all that `to` is made from.
void resample(ImageView<const std::uint8_t> from, RowsOf from_rows, ImageView<std::uint8_t> to,
              RowsOf to_rows);
/// The first row that this one is made from, and the one after the last.
std::pair<int, int> source_rows(int row, int from_height, int to_height);

}  // namespace isoglyph
