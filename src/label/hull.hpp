#pragma once

#include <array>
#include <vector>

#include "geometry/bend.hpp"
#include "geometry/track.hpp"
#include "isoglyph/label.hpp"

namespace isoglyph {

/// Where a label lies, in its em with y down: what an editor shows of it, and holds it by.
struct Hull {
  /// Round each line, from its ascender to its descender.
  std::vector<std::vector<Vec2>> rims;
  /// A little before the text, at its middle, and a little after it. They are on the first
  /// baseline, or half way up a warp.
  std::array<Pose, 3> spine;
  /// The straight box that was bent, with y up.
  Bounds<Em> box;
};

Bounds<Em> box_of(const Layout& layout);

/// `bend` is from the straight layout, with y up.
std::vector<Vec2> rim_of(const Layout& layout, const Layout::Line& line, const Bend& bend);
/// `map_at` gives what the layout undergoes at a point.
std::array<Pose, 3> spine_of(const Bounds<Em>& box, double height,
                             const std::function<Affine(Vec2)>& map_at);

Hull straight_hull(const Layout& layout);

}  // namespace isoglyph
