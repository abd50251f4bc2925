#pragma once

#include <unordered_map>

#include "label/label_geometry.hpp"

namespace isoglyph {

/// The parts of a label that share a size and a paint. A span's colour and its opacity do not
/// count, since each part can have its own.
struct PaintGroup {
  Style style;                            ///< Its lengths are in the label's em.
  double size = 1;                        ///< The letters' size, relative to the label's size.
  Part::Kind kind = Part::Kind::letters;  ///< Strokes and leaders count as letters.
  std::vector<std::uint32_t> parts;
};

/// Whether all the parts are one group, which has just the label's style.
bool is_one_group(const Label& label, const LabelGeometry& geometry, const Parts& parts);

/// Sorts a label's parts into groups, and reuses its memory between calls.
class PaintGrouper {
 public:
  /// If there are letters, the first group has some. The result is valid until the next call.
  std::span<PaintGroup> group(const Label& label, const LabelGeometry& geometry,
                              const Parts& parts);

 private:
  std::vector<PaintGroup> groups_;
  std::vector<std::string> keys_;                        ///< The keys of the first few groups.
  std::unordered_map<std::string, std::size_t> by_key_;  ///< The indices of the other groups.
  std::string key_;
};

/// Multiplies each of a style's lengths that has to do with paint.
void scale_paint(Style& style, double factor);

/// Tells where a label's gradients lie.
class GradientPlanes {
 public:
  GradientPlanes(const Label& label, const LabelGeometry& geometry);

  /// Maps the straight layout to coordinates whose x runs from 0 to 1 along a part's gradient. If
  /// `part` is null, the gradient is the label's. A span's gradient runs across that span alone.
  [[nodiscard]] Affine plane_of(const Part* part) const;

 private:
  const Label* label_;
  std::span<const Label::Span> spans_;
  Affine place_;
  Bounds<Em> box_;
  std::vector<Bounds<Em>> span_boxes_;
};

}  // namespace isoglyph
