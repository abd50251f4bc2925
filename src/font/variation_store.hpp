#pragma once

#include <span>
#include <vector>

#include "font/big_endian.hpp"

// OpenType's item variation store, which GDEF and COLR both have.

namespace isoglyph {

/// How much each region of the design space counts at these normalised coordinates.
std::vector<float> weigh_regions(BigEndian store, std::span<const int> coordinates);

/// One of the store's tables of deltas.
inline BigEndian delta_table(BigEndian store, std::size_t index) {
  return index < store.u16(6) ? store.follow32(8 + (4 * index)) : BigEndian();
}

/// The weighted sum of one row of a table of deltas.
float sum_deltas(BigEndian table, std::size_t row, std::span<const float> region_weights);

}  // namespace isoglyph
