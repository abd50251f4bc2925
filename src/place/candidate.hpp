#pragma once

#include "base/numbers.hpp"
#include "isoglyph/label.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

/// One possible position and shape for a label. It has the members of Label that placement decides.
struct Candidate {
  std::string text;
  double size = 0;
  double spacing = 0;
  Label::Align align = Label::Align::center;
  Vec2 position{};
  double rotation = 0;
  double curvature = 0;
  Polyline path{};    ///< If not empty, it replaces `position`, `rotation` and `curvature`.
  double offset = 0;  ///< From the path to the baseline, in em.
  double cost = 0;    ///< 0 is ideal, and 1 halves the label's value to the solver.
  bool is_vertical = false;
  bool is_abroad = false;   ///< A town's name that lies mostly in another land.
  bool is_outside = false;  ///< An area's name that is beside the area, or has a leader.
  Polyline leader{};        ///< From the name to its feature.
};

/// Rounds as the scene file does, so that collisions are tested on the numbers that get saved.
inline Vec2 rounded_point(Vec2 point) { return {rounded(point.x, 10), rounded(point.y, 10)}; }

/// Sets the text. A name has at most one span, which covers the whole text.
inline void set_text(Label& label, const std::string& text) {
  label.text = text;
  for (Label::Span& span : label.spans) span.end = text.size();
}

/// Copies all of the candidate but its leader into `label`, which must already have its style.
inline void apply(const Candidate& candidate, Label& label) {
  set_text(label, candidate.text);
  label.style.size = candidate.size;
  label.style.spacing = candidate.spacing;
  label.align = candidate.align;
  label.x = candidate.position.x;
  label.y = candidate.position.y;
  label.rotation = candidate.rotation;
  label.curvature = candidate.curvature;
  label.writing_mode =
      candidate.is_vertical ? Label::WritingMode::vertical : Label::WritingMode::horizontal;
  label.path.reset();
  if (candidate.path.empty()) return;
  TextPath& path = label.path.emplace(TextPath{.offset = candidate.offset});
  for (const Vec2 point : candidate.path) path.curve.points.push_back({point.x, point.y});
  // A name that is nearly vertical may lean a little backwards, so as to read upwards.
  path.upright = candidate.is_vertical || candidate.path.back().x >= candidate.path.front().x;
  // Enough to round the corners between the points.
  path.smoothing = std::max(
      rounded(0.5 * length(candidate.path[1] - candidate.path[0]) / candidate.size, 10), 0.5);
}

}  // namespace isoglyph::placing
