#pragma once

#include "atlas/glyph_box.hpp"

namespace isoglyph {

/// The box for a field that is a texture by itself. The shape's origin is on a texel's corner, and
/// the outermost texels are wholly outside the range, so the texture's wrap mode does not matter.
/// The shape must have some area.
GlyphBox box_for_one_field(const Shape& shape, const FieldOptions& options, double texels_per_unit);

}  // namespace isoglyph
