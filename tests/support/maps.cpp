#include "support/maps.hpp"

namespace isoglyph::test {

Bitmap bitmap_of(int width, int height, const std::function<Pixel(int, int)>& pixel_at) {
  Bitmap bitmap{width, height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (const int level : pixel_at(x, y))
        bitmap.pixels.push_back(static_cast<std::uint8_t>(level));
    }
  }
  return bitmap;
}

Bitmap read_bitmap(const Workspace& folder, const std::string& name) {
  const Image<std::uint8_t> image = folder.read_png(name);
  const ImageView<const std::uint8_t> view = image.view().flipped();
  return bitmap_of(view.width, view.height, [&](int x, int y) {
    const std::uint8_t* p = view.pixel(x, y);
    return Pixel{p[0], p[1], p[2], view.channels == 4 ? p[3] : 255};
  });
}

Pixel confetti_at(int x, int y) {
  return {((x * 37) + (y * 11)) % 256, ((x * 13) + (y * 71)) % 256, ((x * 101) + (y * 53)) % 256,
          255};
}

Scene::Background write_layers(const Workspace& folder, int width, int height) {
  Scene::Background background;
  const auto add = [&](const char* name, const std::function<Pixel(int, int)>& pixel_at) {
    save_png(bitmap_of(width, height, pixel_at), folder.path(name));
    background.layers.push_back({.image = folder.path(name)});
  };
  add("land.png",
      [](int x, int y) { return Pixel{200 + (x / 9 % 30), 220 - (y / 7 % 20), 170, 255}; });
  add("rivers.png", [](int x, int) { return Pixel{30, 90, 200, x % 11 < 2 ? 255 : 0}; });
  add("roads.png", [](int, int y) { return Pixel{150, 30, 20, y % 7 == 0 ? 200 : 0}; });
  return background;
}

}  // namespace isoglyph::test
