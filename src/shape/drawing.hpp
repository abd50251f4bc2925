#pragma once

#include <optional>
#include <string>
#include <vector>

#include "field/edges.hpp"
#include "geometry/outline.hpp"

namespace isoglyph {

/// One shape as it was read from a font, an SVG file or a description, in its own units.
struct Drawing {
  Shape shape;
  Bounds<Design> bounds;
  bool y_down = false;
  Bounds<Design> view_box;  ///< An SVG file's, if it has one.
  double advance = 0;       ///< A glyph's.
  /// The user's own, for each verb of the outlines. Empty leaves the choice to the generator.
  std::vector<EdgeColor> edge_colors;
  std::vector<std::string> warnings;
};

}  // namespace isoglyph
