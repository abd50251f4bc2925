#include "support/batches.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace isoglyph::test {

BatchFrame flat_frame(int width, int height, DrawOrder order) {
  return {pixel_camera(static_cast<float>(width), static_cast<float>(height)), 0, order, kNoBudget};
}

BatchFrame deep_frame(int width, int height, float yaw_radians) {
  constexpr float kNear = 0.1F;
  constexpr float kFar = 100;
  BatchFrame frame = flat_frame(width, height, DrawOrder::far_to_near);
  const float x = frame.camera.height / frame.camera.width;
  const float z = (kFar + kNear) / (kNear - kFar);
  const float c = std::cos(yaw_radians);
  const float s = std::sin(yaw_radians);
  frame.camera.matrix = {x * c, 0,  z * s, -s,     0,
                         1,     0,  0,     -x * s, 0,
                         z * c, -c, 0,     0,      2 * kFar * kNear / (kNear - kFar),
                         0};
  return frame;
}

Bitmap blank_bitmap(int width, int height) {
  return {width, height,
          std::vector<std::uint8_t>(std::size_t{4} * static_cast<std::size_t>(width * height))};
}

Bitmap picture_of(const BatchList& list, const BatchCamera& camera) {
  Bitmap bitmap = blank_bitmap(static_cast<int>(camera.width), static_cast<int>(camera.height));
  CpuRenderer(1).draw(list, {bitmap.pixels.data(), bitmap.width, bitmap.height});
  return bitmap;
}

InkBox ink_box_of(const Bitmap& bitmap) {
  int left = bitmap.width;
  int top = bitmap.height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < bitmap.height; ++y) {
    for (int x = 0; x < bitmap.width; ++x) {
      if (pixel_at(bitmap, x, y)[3] < 128) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = y + 1;
    }
  }
  return right == 0 ? InkBox() : InkBox{left, top, right - left, bottom - top};
}

std::size_t quad_count_of(const BatchList& list) {
  std::size_t count = 0;
  for (const BatchList::Pass& pass : list.passes) count += pass.quad_count;
  return count;
}

void keep_picture(const Bitmap& bitmap, const std::string& name) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  if (const char* folder = std::getenv("PICTURES"))
    save_png(bitmap, std::filesystem::path(folder) / (name + ".png"));
}

}  // namespace isoglyph::test
