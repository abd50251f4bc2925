#pragma once

#include "field/kernels.hpp"

namespace isoglyph {

/// Moves the bytes beside the boundary so that their interpolated median follows it more closely.
/// An alpha channel stays the true distance, and the field's border stays as it is.
void fit_edge(const Edges& edges, const SampleGrid& grid, Range range,
              ImageView<std::uint8_t> field, FieldScratch& scratch);

}  // namespace isoglyph
