#pragma once

#include <vector>

#include "label/envelope.hpp"

namespace isoglyph {

/// The points that shape a label, in pixels: a path, a warp's corners, or one of its two curves.
struct ControlLine {
  std::vector<Vec2> points;
  /// Only for SVG path data, in which some points are Bézier controls that lie off the curve.
  std::vector<Verb> verbs;
};

/// Empty for a label that is straight or on an arc.
std::vector<ControlLine> control_lines(const Label& label, const Envelope& envelope);
/// Writes moved points back to the label. `lines` must have come from its `control_lines`.
void set_control_lines(const std::vector<ControlLine>& lines, const Envelope& envelope,
                       Label& label);

/// SVG path data with only M, L, Q and C, rounded to a hundredth of a pixel.
std::string to_path_data(const ControlLine& line);

}  // namespace isoglyph
