#pragma once

#include <functional>

#include "isoglyph/renderers.hpp"

// The usual ways to draw a fill and a halo, from a draw list's own atlas and glyph boxes. Each
// returns what draws one frame into a square framebuffer. Their objects last as long as the
// context.

namespace isoglyph::bench {

/// Mesa's software renderer filters much faster if it may round the result to eight bits.
enum class Filtering : bool { rounded, exact };

/// A quad for each glyph, all in one draw call. A halo falls on the letter before it, and doubles.
std::function<void()> plain_quads(const DrawList& list, int side, Filtering filtering);

/// Each label's glyphs are merged into a texture of its own, which is then shaded.
std::function<void()> texture_for_each_label(const DrawList& list, int side, unsigned framebuffer);

}  // namespace isoglyph::bench
