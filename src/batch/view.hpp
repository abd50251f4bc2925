#pragma once

#include <optional>

#include "batch/batch_table.hpp"
#include "isoglyph/label_batch.hpp"
#include "render/pieces.hpp"

// Where a batch's labels are, and how the camera sees them.

namespace isoglyph {

/// All that the user can set on a label without changing its mesh.
struct Appearance {
  LabelTransform transform;
  Cell tint{1, 1, 1, 1};
  float opacity = 1;
  LabelFacing facing = LabelFacing::fixed;
  bool is_visible = true;
  std::optional<LabelClip> clip;
};

/// Writes the cells of RecordCell. `frame` is the label's `frame_of`: one em along the baseline,
/// and then the position. Returns false if some number is not finite.
bool write_record(const Appearance& appearance, const Cell& frame, Cell* record);

/// Labels are drawn from fields of a few sizes only, so that a zoom seldom changes a mesh. A level
/// is an index into this list, which has the size in pixels that each level's fields are made for.
inline constexpr std::array kLevelPixelsPerEm = {3.0, 6.0, 12.0, 40.0, 120.0, 340.0, 1000.0};

inline constexpr int kMostLevel = kLevelPixelsPerEm.size() - 1;

/// The level for a label, from its style's size and its size on the screen. Both are given as
/// squares of pixels, which saves the caller two square roots.
inline int level_for(float square_own_size, float square_seen_size) {
  // Text often pulses or pops about its own size. It then keeps its fields, and its mesh.
  constexpr float kLeastScale = 0.6F;
  constexpr float kMostScale = 1.8F;
  const bool keeps_own = square_seen_size >= kLeastScale * kLeastScale * square_own_size &&
                         square_seen_size <= kMostScale * kMostScale * square_own_size;
  // From 28 to 200, these are the sizes at which `plan_fields` changes the resolution.
  constexpr std::array<float, kMostLevel> kLimits = {4.8F, 9.6F, 28, 72, 200, 600};
  // A label that stands right on a limit must not flicker between levels as it moves or turns.
  constexpr float kRounding = 1.001F;
  const float square = keeps_own ? square_own_size : square_seen_size;
  int level = 0;
  for (const float limit : kLimits) level += square > limit * limit * kRounding ? 1 : 0;
  return level;
}

inline int level_for(const Style& style, double scale) {
  const double square = style.size * style.size;
  return level_for(static_cast<float>(square), static_cast<float>(square * scale * scale));
}

struct Sighting {
  /// Measured at the middle of the label, in the direction in which the label looks largest.
  float square_pixels_per_em = 0;
  float depth = 0;           ///< The depth of the label's origin. It is greater further away.
  bool keeps_shapes = true;  ///< The label is only moved, turned and scaled evenly on the screen.
};

/// One frame's camera.
class Viewpoint {
 public:
  Viewpoint() = default;
  /// Fails for a viewport that is not valid.
  Viewpoint(const BatchCamera& camera, int atlas_width, int atlas_height);
  friend bool operator==(const Viewpoint&, const Viewpoint&) = default;

  [[nodiscard]] bool has_bad_matrix() const { return has_bad_matrix_; }
  /// The uniforms that all of the frame's passes share.
  [[nodiscard]] const FrameUniforms& uniforms() const { return uniforms_; }
  /// Fills in how the camera sees this box of a label. Returns false if the box is outside the view
  /// or the label's clip rectangle.
  bool sight(const Cell* record, const Box& box, bool is_clipped, Sighting& seen) const;
  /// False if all of the box is outside the view or the clip rectangle.
  [[nodiscard]] bool may_see(const Cell* record, const Box& box) const;

 private:
  FrameUniforms uniforms_{};
  float half_width_ = 0;
  float half_height_ = 0;
  bool has_perspective_ = false;
  bool has_bad_matrix_ = false;  ///< Such a camera sees nothing.
};

}  // namespace isoglyph
