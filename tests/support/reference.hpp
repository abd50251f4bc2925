#pragma once

#include <vector>

#include "geometry/outline.hpp"

namespace isoglyph::test {

/// The slow, obvious answer, in double precision: no binning, no vectors, no overlap removal.
/// Curves are cut into many short lines, and a piece of a line is on the boundary if the fill
/// differs on its two sides.
class Reference {
 public:
  Reference(const Shape& shape, const Projection& projection);

  [[nodiscard]] bool inside(Point<Texel> p) const;
  /// Signed, positive inside.
  [[nodiscard]] double distance(Point<Texel> p) const;
  /// As `distance`, with the corners of the outlines mitred. For shapes without overlaps.
  [[nodiscard]] double mitered_distance(Point<Texel> p) const;

 private:
  struct Line {
    Point<Texel> from, to;
  };
  struct Layer {
    std::vector<Line> lines;
    FillRule rule = FillRule::nonzero;
  };
  struct Corner {
    Point<Texel> at;
    Vec2 arriving, leaving;
  };
  void find_boundary(Line line);

  std::vector<Layer> layers_;
  std::vector<Line> boundary_;
  std::vector<Corner> corners_;
};

}  // namespace isoglyph::test
