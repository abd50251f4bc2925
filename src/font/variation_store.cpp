#include "font/variation_store.hpp"

#include <algorithm>

namespace isoglyph {

std::vector<float> weigh_regions(BigEndian store, std::span<const int> coordinates) {
  if (coordinates.empty()) return {};
  const BigEndian regions = store.follow32(2);
  const std::size_t axes = std::min<std::size_t>(regions.u16(0), coordinates.size());
  std::vector<float> weights(regions.u16(2), 1);
  for (std::size_t region = 0; region < weights.size(); ++region) {
    for (std::size_t axis = 0; axis < axes; ++axis) {
      const std::size_t at = 4 + (6 * ((region * regions.u16(0)) + axis));
      const int start = regions.i16(at);
      const int peak = regions.i16(at + 2);
      const int end = regions.i16(at + 4);
      const int value = coordinates[axis];
      if (peak == 0 || value == peak || start > peak || peak > end || (start < 0 && end > 0))
        continue;
      const int foot = value < peak ? start : end;
      weights[region] *= value <= start || value >= end
                             ? 0
                             : static_cast<float>(value - foot) / static_cast<float>(peak - foot);
    }
  }
  return weights;
}

float sum_deltas(BigEndian table, std::size_t row, std::span<const float> region_weights) {
  // A row has its wide deltas first. They have twice the bytes of the narrow ones.
  const std::size_t narrow_bytes = table.u16(2) >= 0x8000 ? 2 : 1;
  const std::size_t wide_count = table.u16(2) & 0x7FFFU;
  const std::size_t regions = table.u16(4);
  std::size_t at = 6 + (2 * regions) + (row * (regions + wide_count) * narrow_bytes);
  float sum = 0;
  for (std::size_t i = 0; i < regions; ++i) {
    const std::size_t bytes = i < wide_count ? 2 * narrow_bytes : narrow_bytes;
    const int delta = table.i32(at) >> (32 - (8 * bytes));
    const std::size_t region = table.u16(6 + (2 * i));
    if (region < region_weights.size()) sum += region_weights[region] * static_cast<float>(delta);
    at += bytes;
  }
  return sum;
}

}  // namespace isoglyph
