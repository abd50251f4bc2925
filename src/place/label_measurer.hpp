#pragma once

#include <span>
#include <unordered_map>

#include "label/label_geometry.hpp"
#include "place/boxes.hpp"

namespace isoglyph::placing {

/// No other label could stand in a narrower gap between two letters.
inline constexpr double kMinGapEm = 0.6;

/// Measures labels by laying them out exactly as the renderers do. It is not thread-safe.
class LabelMeasurer {
 public:
  explicit LabelMeasurer(const Host& host) : geometry_builder_({}, host) {}

  /// Boxes around the outlines of the label's letters, in the map's pixels.
  std::vector<OrientedBox> boxes_of(const Label& label);
  /// One box around all the letters, relative to the label's position. The label must not be
  /// rotated or bent.
  Box box_of(const Label& label);
  /// Measurements are cached until this is called.
  void clear_cache() { shapes_.clear(); }

 private:
  /// The letters' boxes in em, relative to the label's position.
  const std::vector<OrientedBox>& shape_of(const Label& label);

  GeometryBuilder geometry_builder_;
  std::unordered_map<std::string, std::vector<OrientedBox>> shapes_;
};

/// Covers letters' boxes with fewer boxes. Neighbours share a box if the gap between them is at
/// most `max_gap`, and the shared box is at most `max_growth` taller than its tallest letter.
std::vector<OrientedBox> merged_boxes(std::span<const OrientedBox> boxes, double max_gap,
                                      double max_growth);

/// How far beyond the letters' outlines a style can draw, as with a halo or a shadow.
double ink_margin_pixels(const Style& style);

}  // namespace isoglyph::placing
