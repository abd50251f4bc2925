#pragma once

#include "geometry/affine.hpp"
#include "live/features.hpp"

// Finds when two labels overlap as the map is zoomed. A "scale" is the number of pixels in one unit
// of the world. Directions are those of the screen.

namespace isoglyph::live {

struct ScaleRange {
  double least = 0;
  double most = 0;
};

/// The greatest scale of a range at which two boxes overlap, or 0 if there is none. Each box is in
/// pixels from its own anchor. At a scale of 1, `b`'s anchor is `apart` from `a`'s.
inline double last_overlap(const Box& a, const Box& b, Vec2 apart, ScaleRange range) {
  const auto narrow = [&](double from, double to, double step) {
    if (step == 0) {
      if (from >= 0 || to <= 0) range.most = 0;
      return;
    }
    range = {std::max(range.least, std::min(from / step, to / step)),
             std::min(range.most, std::max(from / step, to / step))};
  };
  narrow(a.top - b.bottom, a.bottom - b.top, apart.y);
  if (range.least >= range.most) return 0;
  narrow(a.left - b.right, a.right - b.left, apart.x);
  return range.least < range.most ? range.most : 0;
}

/// The boxes of a label in one view, in pixels from its anchor, with their margins.
std::vector<OrientedBox> boxes_in_view(const LiveLabel& live, const LocalView& view, Looks& looks);

/// The ground that the name of a line or an area sweeps during one level. Its boxes are in pixels
/// from the name's anchor, at the level's first zoom.
class Footprint {
 public:
  Footprint() = default;
  /// Covers only the level's first zoom, which is enough to reject most courses. `complete` adds
  /// the other zooms. The label must exist until then.
  Footprint(const LiveLabel& live, int level, const Affine& frame, Looks& looks);
  void complete(Looks& looks);

  [[nodiscard]] bool is_empty() const { return steps_.empty(); }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  /// As the free function `last_overlap`, against a box that keeps its size on the screen. The box
  /// may lie in the gaps between spaced letters.
  [[nodiscard]] double last_overlap(const Box& box, Vec2 apart, ScaleRange range) const;
  /// Here the gaps between letters are not free, or two names could be woven together.
  [[nodiscard]] bool overlaps(const Footprint& other, Vec2 apart) const;

 private:
  /// A part of the level's zooms.
  struct Step {
    ScaleRange scales;
    std::vector<OrientedBox> letters;
  };

  std::vector<OrientedBox> boxes_at(double zoom, Looks& looks) const;
  void add_step(ZoomRange zooms, std::span<const OrientedBox> letters);

  const LiveLabel* live_ = nullptr;
  Affine frame_;
  ZoomRange zooms_;
  std::vector<OrientedBox> first_boxes_;
  double scale_ = 1;
  std::vector<Step> steps_;
  std::vector<OrientedBox> band_;
  Box bounds_;
};

}  // namespace isoglyph::live
