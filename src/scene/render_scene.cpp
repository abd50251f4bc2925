#include "scene/render_scene.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "atlas/runtime_atlas.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "image/decode.hpp"
#include "image/png.hpp"
#include "image/resample.hpp"
#include "isoglyph/isoglyph.hpp"
#include "label/frame.hpp"
#include "render/headless.hpp"

namespace isoglyph {
namespace {

/// Every GPU that has OpenGL 3.3 takes a texture of this many.
constexpr int kGpuAtlasPages = 16384 / RuntimeAtlas::kPageHeight;

/// What the picture shows, in the scene's pixels.
struct Window {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
};

/// A side that is not given comes from the image, or else from what is drawn.
Window choose_window(const Scene& scene, const std::optional<Image<std::uint8_t>>& image,
                     const DrawList& list) {
  Window window{0, 0, 1.0 * scene.width, 1.0 * scene.height};
  if (image) {
    const double aspect = 1.0 * image->view().width / image->view().height;
    if (scene.width == 0)
      window.width = scene.height == 0 ? image->view().width : scene.height * aspect;
    if (scene.height == 0) window.height = window.width / aspect;
    return window;
  }
  Bounds<Design> drawn;
  for (const DrawList::Vertex& vertex : list.vertices)
    drawn.include(Point<Design>{vertex.position[0], vertex.position[1]});
  if (!drawn.has_area()) drawn = {0, 0, 1, 1};
  if (scene.width == 0) {
    window.left = std::floor(drawn.left);
    window.width = std::ceil(drawn.right) - window.left;
  }
  if (scene.height == 0) {
    window.top = std::floor(drawn.bottom);
    window.height = std::ceil(drawn.top) - window.top;
  }
  return window;
}

/// By the box from a label's ascender to its last baseline.
void warn_of_labels_outside(const Scene& scene, const Window& window, Typesetter& typesetter,
                            const OnWarning& on_warning) {
  const auto is_outside = [&](const Label& label) {
    const Layout& layout = typesetter.lay_out(label);
    const Vec2 half{layout.width / 2, (layout.top - layout.lines.back().baseline) / 2};
    const Affine frame = frame_of(label);
    const Vec2 middle = frame.linear({layout.left + half.x, half.y - layout.top}) + frame.offset;
    const Vec2 reach = half_extent(frame, half);
    return !layout.glyphs.empty() && (std::abs(middle.x - window.left - (window.width / 2)) >
                                          reach.x + (window.width / 2) - 1e-6 ||
                                      std::abs(middle.y - window.top - (window.height / 2)) >
                                          reach.y + (window.height / 2) - 1e-6);
  };
  const auto first = std::ranges::find_if(scene.labels, is_outside);
  if (first == scene.labels.end()) return;
  const auto more = std::count_if(first + 1, scene.labels.end(), is_outside);
  on_warning(fmt::format(
      "labels[{}]{} outside the picture; a position is on the baseline, with y down",
      first - scene.labels.begin(), more > 0 ? fmt::format(" and {} more lie", more) : " lies"));
}

/// With its bottom row first.
template <class T>
ImageView<T> view_of(T* pixels, int width, int height) {
  return ImageView<T>{pixels, width, height, 4, std::ptrdiff_t{4} * width}.flipped();
}

void put_color_under(const Color& color, std::vector<std::uint8_t>& pixels) {
  const auto level = [](double value) {
    return static_cast<std::uint8_t>(std::lrint(std::clamp(value, 0.0, 255.0)));
  };
  const std::array under{255 * color.red, 255 * color.green, 255 * color.blue};
  const std::array plain{level(under[0]), level(under[1]), level(under[2]),
                         level(255 * color.alpha)};
  for (auto pixel = pixels.begin(); pixel != pixels.end(); pixel += 4) {
    if (pixel[3] == 0) {
      std::ranges::copy(plain, pixel);
    } else if (pixel[3] < 255) {
      const double alpha = pixel[3] + ((255 - pixel[3]) * color.alpha);
      const double share = pixel[3] / alpha;
      std::ranges::transform(under, std::span(pixel, under.size()), pixel,
                             [&](double a, double b) { return level(std::lerp(a, b, share)); });
      pixel[3] = level(alpha);
    }
  }
}

}  // namespace

Bitmap render(const Scene& scene, const RenderOptions& options) {
  if (scene.width < 0 || scene.height < 0) fail("a scene's width and height cannot be negative");
  require_drawable_size("the picture", scene.width * options.scale, scene.height * options.scale);
  std::optional<Image<std::uint8_t>> image;
  if (!scene.background.image.empty()) image = read_picture(scene.background.image);
  Typesetter typesetter(
      {options.gpu ? kGpuAtlasPages : RuntimeAtlas::kMostPages, options.on_warning});
  const DrawList& list = typesetter.prepare(scene.labels, {options.scale, scene.time_seconds});

  const Window window = choose_window(scene, image, list);
  require_drawable_size("the picture", std::round(window.width * options.scale),
                        std::round(window.height * options.scale));
  if (options.on_warning && (scene.width > 0 || image))
    warn_of_labels_outside(scene, window, typesetter, options.on_warning);
  const auto pixels = [&](double length) {
    return std::max(static_cast<int>(std::lround(length * options.scale)), 1);
  };
  Bitmap bitmap{pixels(window.width), pixels(window.height)};
  bitmap.pixels.resize(std::size_t{4} * static_cast<std::size_t>(bitmap.width) *
                       static_cast<std::size_t>(bitmap.height));
  if (image) resample(image->view(), view_of(bitmap.pixels.data(), bitmap.width, bitmap.height));
  image.reset();
  if (scene.background.color.alpha > 0) put_color_under(scene.background.color, bitmap.pixels);

  const CpuTarget target{bitmap.pixels.data(), bitmap.width, bitmap.height, 0,
                         options.scale,        window.left,  window.top};
  if (options.gpu) {
    const HeadlessContext context;
    draw_with_gl(list, target);
  } else {
    CpuRenderer(options.threads).draw(list, target);
  }
  return bitmap;
}

std::vector<std::string> encode_png(const Bitmap& bitmap) {
  if (bitmap.width < 1 || bitmap.height < 1 ||
      bitmap.pixels.size() != std::size_t{4} * static_cast<std::size_t>(bitmap.width) *
                                  static_cast<std::size_t>(bitmap.height)) {
    fail("a bitmap of {} x {} cannot have {} bytes; it needs four for each pixel", bitmap.width,
         bitmap.height, bitmap.pixels.size());
  }
  return encode_png(view_of(bitmap.pixels.data(), bitmap.width, bitmap.height));
}

void save_png(const Bitmap& bitmap, const std::filesystem::path& path) {
  OutputFiles files;
  files.add(path, encode_png(bitmap));
  files.commit();
}

}  // namespace isoglyph
