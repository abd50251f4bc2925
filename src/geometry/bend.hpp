#pragma once

#include <functional>

#include "geometry/affine.hpp"

namespace isoglyph {

/// A smooth map of the plane, on which a unit is about a letter.
using Bend = std::function<Vec2(Vec2)>;

/// The affine map that agrees with it at a point.
Affine tangent_map(const Bend& bend, Vec2 at);

/// Strays by about `tolerance` at most. Corners stay corners, and smooth joints stay smooth.
Outline bent(const Outline& outline, const Bend& bend, double tolerance);

}  // namespace isoglyph
