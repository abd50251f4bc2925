#pragma once

#include <string>

#include "base/text.hpp"
#include "shape/drawing.hpp"

namespace isoglyph {

inline constexpr int kMaxSvgDepth = 128;
/// Each copy that `use` makes counts.
inline constexpr int kMaxSvgElements = 200'000;

/// The union of all that an SVG file fills or strokes, in user units with y down. Colours do not
/// matter. `fill_rule` is for elements that have none. What was left out is named in the warnings.
Drawing parse_svg(const SourceText& source, FillRule fill_rule = FillRule::nonzero);

/// An SVG file of one path, the right way up, whose view box is the drawing's bounds.
std::string to_svg(const Drawing& drawing);

}  // namespace isoglyph
