#pragma once

#include "field/field.hpp"

namespace isoglyph {

/// Moves the bytes beside the boundary so that their interpolated median follows it more closely.
/// An alpha channel stays the true distance. `scratch` is all zeros before and after.
void fit_edge(const Polygon& boundary, Range range, ImageView<std::uint8_t> field,
              std::vector<FitTexel>& scratch);

}  // namespace isoglyph
