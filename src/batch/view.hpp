#pragma once

#include <optional>

#include "batch/batch_table.hpp"
#include "isoglyph/label_batch.hpp"
#include "render/pieces.hpp"

// Where a batch's labels are, and how the camera sees them.

namespace isoglyph {

/// All that the user can set on a label without changing its mesh.
struct Appearance {
  Transform transform;
  Cell tint{1, 1, 1, 1};
  float opacity = 1;
  Facing facing = Facing::fixed;
  bool is_visible = true;
  std::optional<Clip> clip;
};

using Record = std::array<Cell, kRecordCells>;

/// `frame` is the label's `frame_of`, as one em along the baseline and then the position. Returns
/// false if some number is not finite.
bool write_record(const Appearance& appearance, const Cell& frame, Record& record);

/// The uniforms that all of a frame's passes share. Fails for a camera that is not valid.
FrameUniforms frame_uniforms(const Camera& camera, int atlas_width, int atlas_height);

struct Sighting {
  bool is_in_view = false;
  float pixels_per_em = 0;  ///< At the middle of the box, in the direction in which it is most.
  float depth = 0;          ///< Of the label's origin. It is greater further away.
};

/// How the camera sees this box of a label, allowing for the label's clip rectangle.
Sighting sighting_of(const Record& record, const Box& box, const FrameUniforms& frame);

/// Labels are drawn from fields of a few sizes only, so that a zoom seldom changes a mesh. A level
/// is an index into this list, which has the size in pixels that each level's fields are made for.
inline constexpr std::array kLevelPixelsPerEm = {3.0, 6.0, 12.0, 40.0, 120.0, 340.0, 1000.0};

inline constexpr int kMostLevel = kLevelPixelsPerEm.size() - 1;

inline int level_for(float pixels_per_em) {
  // From 28 to 200, these are the sizes at which `plan_fields` changes the resolution.
  constexpr std::array<float, kMostLevel> kLimits = {4.8F, 9.6F, 28, 72, 200, 600};
  // A label that stands right on a limit must not flicker between levels as it moves or turns.
  constexpr float kRounding = 1.001F;
  int level = 0;
  for (const float limit : kLimits) level += pixels_per_em > limit * kRounding ? 1 : 0;
  return level;
}

}  // namespace isoglyph
