#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "isoglyph/label.hpp"

namespace isoglyph {

/// What a scene file holds; see docs/scenes.md.
struct Scene {
  struct Background {
    Color color{};
    std::filesystem::path image{};  ///< A PNG or a JPEG, stretched over the colour.
  };

  std::vector<Label> labels{};
  /// In pixels. 0 takes the image's size, or with no image fits the picture to the labels.
  int width = 0;
  int height = 0;
  Background background{};
  double time_seconds = 0;
};

/// RGBA bytes with straight alpha, top row first.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels{};
};

struct RenderOptions {
  double scale = 1;
  bool gpu = false;  ///< With OpenGL, in a context of its own that needs no window.
  int threads = 0;   ///< 0 is all cores.
  OnWarning on_warning{};
};

ISOGLYPH_API Scene load_scene(const std::filesystem::path& path, const OnWarning& on_warning = {});
ISOGLYPH_API Bitmap render(const Scene& scene, const RenderOptions& options = {});
/// A failure leaves an earlier file as it was.
ISOGLYPH_API void save_png(const Bitmap& bitmap, const std::filesystem::path& path);

}  // namespace isoglyph
