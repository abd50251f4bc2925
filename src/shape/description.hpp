#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"
#include "shape/drawing.hpp"

// msdfgen's text form of a shape, such as "{ 0,0; (1,2); 2,0; # }".

namespace isoglyph {

Drawing parse_description(const SourceText& source);
std::string to_description(const Drawing& drawing);

/// Colours for the verbs of `shape` from letters such as "cmy,w". A comma ends a contour and makes
/// its other edges white, or after a question mark leaves them as in `colors`, which may be empty.
std::vector<EdgeColor> parse_edge_colors(const SourceText& letters, const Shape& shape,
                                         std::vector<EdgeColor> colors);

}  // namespace isoglyph
