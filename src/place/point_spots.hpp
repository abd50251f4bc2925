#pragma once

#include "place/sieve.hpp"

namespace isoglyph::placing {

/// Round a symbol, with `usual`'s size and at more than its cost.
void offer_round(Sieve& sieve, const Spot& usual, Vec2 at, double radius);

/// Over a point that has no symbol, and a little to each side.
void offer_over(Sieve& sieve, const Spot& usual, Vec2 at, double reach);

}  // namespace isoglyph::placing
