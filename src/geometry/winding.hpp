#pragma once

#include "geometry/outline.hpp"

// The direction in which contours run.

namespace isoglyph {

/// The same contours in the same order, each closed and running the other way.
Outline reversed(const Outline& outline);

/// Turns each contour so that it runs clockwise if an even number of others enclose it.
Outline wound_by_nesting(const Outline& outline);

/// One outline whose nonzero fill is the shape. Unless the shape already is such an outline, its
/// curves become lines that stray by a millionth of its size or so.
Outline merged(const Shape& shape);

}  // namespace isoglyph
