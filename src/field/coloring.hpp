#pragma once

#include "field/edges.hpp"

namespace isoglyph {

/// Gives the two lines of every corner different colours, which keeps the corner sharp. Where it
/// can, it does the same for the two sides of a thin stroke or gap, which keeps that whole even
/// when it is narrower than a texel. `extent_texels` is the size of the field.
void color_edges(Edges& edges, Vec2 extent_texels);

}  // namespace isoglyph
