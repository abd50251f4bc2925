#pragma once

#include <limits>

#include "support/fonts.hpp"
#include "support/pictures.hpp"

namespace isoglyph::test {

inline constexpr double kNoBudget = std::numeric_limits<double>::infinity();

/// In 2D, and with time for every field.
BatchFrame flat_frame(int width, int height, DrawOrder order = DrawOrder::effects_first);
/// A camera at the origin that looks along -z, with y up, and with 90 degrees from top to bottom.
/// It is then turned about y by `yaw_radians`.
BatchFrame deep_frame(int width, int height, float yaw_radians = 0);

Bitmap blank_bitmap(int width, int height);
/// On the CPU, on transparency.
Bitmap picture_of(const BatchList& list, const BatchCamera& camera);
inline Bitmap picture_of(LabelBatch& batch, const BatchFrame& frame) {
  return picture_of(batch.update(frame), frame.camera);
}

struct InkBox {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};
/// Of the pixels that are more than half opaque.
InkBox ink_box_of(const Bitmap& bitmap);
std::size_t quad_count_of(const BatchList& list);

/// Writes the picture to the folder $PICTURES, if that is set.
void keep_picture(const Bitmap& bitmap, const std::string& name);

}  // namespace isoglyph::test
