#pragma once

#include <vector>

#include "label/envelope.hpp"

namespace isoglyph {

/// The points that shape a label, in pixels: a path, a warp's corners, or one of its two curves.
struct ControlLine {
  std::vector<Vec2> points;
  /// For SVG path data, whose curves have points off the line.
  std::vector<Verb> verbs;
};

/// None for a label that is straight or on an arc.
std::vector<ControlLine> control_lines(const Label& label, const Envelope& envelope);
/// They are the label's own, but for where their points are.
void set_control_lines(const std::vector<ControlLine>& lines, const Envelope& envelope,
                       Label& label);

/// With only M, L, Q and C, to a hundredth of a pixel.
std::string to_path_data(const ControlLine& line);

}  // namespace isoglyph
