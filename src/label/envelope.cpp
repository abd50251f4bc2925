#include "label/envelope.hpp"

#include <algorithm>
#include <cmath>

namespace isoglyph {

Bounds<Em> box_of(const Layout& layout) {
  return {layout.left, layout.top - layout.height, layout.left + layout.width, layout.top};
}

std::vector<Vec2> outline_of_line(const Layout::Line& line, const Bend& bend) {
  const int steps = static_cast<int>(std::min(2 * std::abs(line.width), 255.0)) + 1;
  std::vector<Vec2> rim;
  for (int i = 0; i <= (2 * steps) + 1; ++i) {
    const bool is_top = i <= steps;
    const int step = is_top ? i : (2 * steps) + 1 - i;
    rim.push_back(bend({line.left + (line.width * step / steps),
                        line.baseline + (is_top ? line.ascender : line.descender)}));
  }
  return rim;
}

std::array<Pose, 3> spine_of(const Bounds<Em>& box, double height,
                             const std::function<Affine(Vec2)>& map_at) {
  constexpr double kClearanceEm = 0.25;
  const auto pose_at = [&](double x) {
    const Affine map = map_at({x, height});
    return Pose{map({x, height}), unit(map.x_axis)};
  };
  return {pose_at(box.left - kClearanceEm), pose_at((box.left + box.right) / 2),
          pose_at(box.right + kClearanceEm)};
}

Envelope straight_envelope(const Layout& layout) {
  const Bend flip = [](Vec2 p) { return Vec2{p.x, -p.y}; };
  Envelope envelope{
      {},
      spine_of(box_of(layout), layout.lines.front().baseline, [](Vec2) { return scaling(1, -1); }),
      box_of(layout)};
  for (const Layout::Line& line : layout.lines)
    envelope.line_outlines.push_back(outline_of_line(line, flip));
  return envelope;
}

}  // namespace isoglyph
