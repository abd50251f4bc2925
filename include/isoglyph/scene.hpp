#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "isoglyph/label.hpp"

namespace isoglyph {

/// Labels on a background. The members are the keys of a scene file; see docs/scenes.md.
struct Scene {
  /// A filled circle, in pixels.
  struct Dot {
    double x = 0;
    double y = 0;
    double radius = 0;
  };
  struct Layer {
    std::string name{};  ///< What knockouts call the layer. By default, the image's name without
                         ///< its extension.
    Color color{};
    std::filesystem::path image{};
    double opacity = 1;
    std::vector<Dot> dots{};  ///< If there are any, `color` fills only the dots.
  };
  struct Background {
    Color color{};
    std::filesystem::path image{};  ///< A PNG, JPEG, WebP or TIFF, stretched over the colour.
    std::vector<Layer> layers{};    ///< Drawn over the colour and the image, lowest first.
    /// The scene's key `useImageMetadata`. If true, each image is turned by its EXIF orientation
    /// and converted to sRGB, as in a viewer. Otherwise it is drawn as it is stored; with no value,
    /// a warning says when that differs.
    std::optional<bool> use_image_metadata{};
  };

  /// Where the map lies on the Earth.
  struct Georeference {
    std::string crs{};  ///< The coordinate reference system, in any form that PROJ reads.
    /// The coordinates of the map's edges in that system, with x towards the east.
    double left = 0;
    double bottom = 0;
    double right = 0;
    double top = 0;
  };

  std::vector<Label> labels{};
  /// The picture's size in pixels. With 0, it is the size of the lowest image or, if there is no
  /// image, just large enough for the labels.
  int width = 0;
  int height = 0;
  Background background{};
  double time_seconds = 0;
  std::optional<Georeference> georeference{};
};

/// RGBA bytes with straight alpha, with the top row first.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels{};
};

struct RenderOptions {
  enum class Content : std::uint8_t {
    all,
    labels,           ///< Only the labels, on transparency, ready to be laid over the background.
    mask,             ///< White where knockouts erase, on black.
    labels_and_dots,  ///< As `labels`, over the layers of the background that are dots.
  };

  double scale = 1;
  bool gpu = false;  ///< Draw with OpenGL, in a context that the library makes with no window.
  int threads = 0;   ///< 0 uses all the threads.
  OnWarning on_warning{};
  Content content = Content::all;
  std::string mask_layer{};  ///< If given, a mask has only the knockouts that erase this layer.
  std::function<void(int rows_done, int rows)> on_progress{};
  std::optional<Host> host{};  ///< Without a host, names are files and installed fonts.

  /// For PDF and SVG: the size of the page. The scene is scaled to fit it. With 0, the page has the
  /// scene's size, at 96 pixels to the inch.
  double paper_width_mm = 0;
  double paper_height_mm = 0;
  double raster_dpi = 300;  ///< For PDF: the resolution of the effects that must be rasterised.
  bool live_text = false;   ///< For SVG: write text that can be edited, instead of outlines.
};

inline constexpr int kUsualJpegQuality = 92;

/// Reads a scene file. The fonts and images that it names are relative to the file's folder.
ISOGLYPH_CXX_API Scene load_scene(const std::filesystem::path& path,
                                  const OnWarning& on_warning = {});
/// Reads a scene through a host. `source` is a resource's name, or the scene as JSON text. Draw the
/// scene with the same host.
ISOGLYPH_CXX_API Scene load_scene_from(const Host& host, const std::string& source,
                                       const OnWarning& on_warning = {});

ISOGLYPH_CXX_API Bitmap render(const Scene& scene, const RenderOptions& options = {});

/// The bytes of a PNG file.
ISOGLYPH_CXX_API std::vector<std::uint8_t> bitmap_to_png(const Bitmap& bitmap);
/// Compresses on the library's own threads. If saving fails, in any format, a file that was already
/// at `path` is left as it was.
ISOGLYPH_CXX_API void save_png(const Bitmap& bitmap, const std::filesystem::path& path);
/// Translucent pixels are blended over white. `quality` is from 1 to 100.
ISOGLYPH_CXX_API void save_jpeg(const Bitmap& bitmap, const std::filesystem::path& path,
                                int quality = kUsualJpegQuality);
/// Writes the letters as paths, or with `live_text` as text. Each effect that SVG cannot express
/// gets a warning.
ISOGLYPH_CXX_API void save_svg(const Scene& scene, const std::filesystem::path& path,
                               const RenderOptions& options = {});
/// Writes one page, with embedded fonts and text that can be searched. Only the effects that PDF
/// cannot express are rasterised; see docs/printing.md.
ISOGLYPH_CXX_API void save_pdf(const Scene& scene, const std::filesystem::path& path,
                               const RenderOptions& options = {});

}  // namespace isoglyph
