#pragma once

#include "atlas/arrange.hpp"

namespace isoglyph {

/// Puts the glyphs in equal cells, in reading order, by msdf-atlas-gen's rules.
void arrange_in_grid(Atlas& atlas, const ArrangeOptions& options, const GridOptions& grid);

}  // namespace isoglyph
