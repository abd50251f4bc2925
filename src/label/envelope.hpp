#pragma once

#include <array>
#include <vector>

#include "geometry/bend.hpp"
#include "geometry/track.hpp"
#include "isoglyph/label.hpp"

namespace isoglyph {

/// The area that a label covers, from which an editor draws its selection and its handles. Lengths
/// are in the label's em, with y down.
struct Envelope {
  /// A polygon around each line, from its ascender to its descender.
  std::vector<std::vector<Vec2>> line_outlines;
  /// Three poses: a little before the text, at its middle, and a little after it. They are on the
  /// first baseline, or half way up a warp.
  std::array<Pose, 3> spine;
  /// The straight box that was bent, with y up.
  Bounds<Em> box;
};

Bounds<Em> box_of(const Layout& layout);

/// `bend` is from the straight layout, with y up.
std::vector<Vec2> outline_of_line(const Layout::Line& line, const Bend& bend);
/// `map_at` gives the transform that bends the layout near a point.
std::array<Pose, 3> spine_of(const Bounds<Em>& box, double height,
                             const std::function<Affine(Vec2)>& map_at);

Envelope straight_envelope(const Layout& layout);

}  // namespace isoglyph
