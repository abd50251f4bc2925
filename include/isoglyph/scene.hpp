#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "isoglyph/label.hpp"

namespace isoglyph {

/// What a scene file holds; see docs/scenes.md.
struct Scene {
  /// In pixels.
  struct Dot {
    double x = 0;
    double y = 0;
    double radius = 0;
  };
  struct Layer {
    std::string name{};  ///< For knockouts. By default its image's, without the extension.
    Color color{};
    std::filesystem::path image{};
    double opacity = 1;
    std::vector<Dot> dots{};  ///< If it has any, its colour is only on those.
  };
  struct Background {
    Color color{};
    std::filesystem::path image{};  ///< A PNG or a JPEG, stretched over the colour.
    std::vector<Layer> layers{};    ///< Over both, from the bottom up.
  };

  std::vector<Label> labels{};
  /// In pixels. 0 takes the lowest image's size, or with no image fits the picture to the labels.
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
  enum class Content : std::uint8_t {
    all,
    labels,  ///< On transparency. Laid over the background, they give the whole picture.
    mask,    ///< White where knockouts erase, on black.
  };

  double scale = 1;
  bool gpu = false;  ///< With OpenGL, in a context of its own that needs no window.
  int threads = 0;   ///< 0 is all cores.
  OnWarning on_warning{};
  Content content = Content::all;
  std::string mask_layer{};  ///< If given, a mask has only the knockouts that erase this layer.
  std::function<void(int rows_done, int rows)> on_progress{};
};

inline constexpr int kUsualJpegQuality = 92;

ISOGLYPH_API Scene load_scene(const std::filesystem::path& path, const OnWarning& on_warning = {});
ISOGLYPH_API Bitmap render(const Scene& scene, const RenderOptions& options = {});
/// A failure leaves an earlier file as it was.
ISOGLYPH_API void save_png(const Bitmap& bitmap, const std::filesystem::path& path);
/// Over white. `quality` is from 1 to 100.
ISOGLYPH_API void save_jpeg(const Bitmap& bitmap, const std::filesystem::path& path,
                            int quality = kUsualJpegQuality);
/// With the letters as outlines. Each effect that SVG cannot carry gets a warning.
ISOGLYPH_API void save_svg(const Scene& scene, const std::filesystem::path& path,
                           const RenderOptions& options = {});

}  // namespace isoglyph
