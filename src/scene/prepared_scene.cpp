#include "scene/prepared_scene.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/services.hpp"
#include "label/arrangement.hpp"
#include "label/frame.hpp"
#include "label/runtime_atlas.hpp"
#include "style/reach.hpp"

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
Window choose_window(const Scene& scene, const std::optional<PictureReader>& image,
                     const DrawList& list) {
  Window window{0, 0, 1.0 * scene.width, 1.0 * scene.height};
  if (image) {
    const double aspect = 1.0 * image->width() / image->height();
    if (scene.width == 0) window.width = scene.height == 0 ? image->width() : scene.height * aspect;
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

/// By the box from a label's ascender to its last baseline, or if it is bent by all of its box.
void warn_of_labels_outside(const Scene& scene, const Window& window, Typesetter& typesetter,
                            const OnWarning& on_warning) {
  const auto is_outside = [&](const Label& label) {
    const Layout& layout = typesetter.lay_out(label);
    const Vec2 half{
        layout.width / 2,
        (!needs_arrangement(label) ? layout.top - layout.lines.back().baseline : layout.height) /
            2};
    const Affine frame = frame_of(label);
    const Vec2 middle = frame({layout.left + half.x, half.y - layout.top});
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

}  // namespace

void check_knockouts(const Scene& scene, std::span<const FlatLayer> flat_layers) {
  for_each_label(scene, [&](const Label& label, std::size_t /*index*/) {
    if (has_map_halo(label.style) && label.style.halo.mode == Style::Halo::Mode::knockout)
      require_layers(flat_layers, label.style.halo.layers);
  });
}

PreparedScene::PreparedScene(const Scene& scene, const RenderOptions& options)
    : scene_(&scene),
      options_(&options),
      host_(host_or_default(options.host)),
      flat_layers_(flatten_layers(scene.background)),
      typesetter_(
          {options.gpu ? kGpuAtlasPages : RuntimeAtlas::kMostPages, options.on_warning, host_}) {
  if (scene.width < 0 || scene.height < 0) fail("a scene's width and height cannot be negative");
  require_drawable_size("the picture", scene.width * options.scale, scene.height * options.scale);
  const bool is_mask = options.content == RenderOptions::Content::mask;
  // A mask may be for layers that are kept elsewhere.
  if (!is_mask || !scene.background.layers.empty()) check_knockouts(scene, flat_layers_);
  if (!options.mask_layer.empty() && !scene.background.layers.empty())
    require_layers(flat_layers_, {&options.mask_layer, 1});
  std::optional<PictureReader> image;
  for (const FlatLayer& flat_layer : flat_layers_) {
    if (!image && !flat_layer.image.empty()) image = flat_layer.open_image(host_);
    if (options.content == RenderOptions::Content::labels_and_dots && !flat_layer.dots.empty())
      dot_layers_.push_back(flat_layer);
  }
  warn_of_unused_metadata(scene.background, host_, options.on_warning);
  list_ = typesetter_.prepare(scene.labels, {options.scale, scene.time_seconds});

  const Window window = choose_window(scene, image, list_);
  image.reset();
  require_drawable_size("the picture", std::round(window.width * options.scale),
                        std::round(window.height * options.scale));
  if (options.on_warning &&
      (scene.width > 0 || std::ranges::any_of(flat_layers_, [](const FlatLayer& flat_layer) {
         return !flat_layer.image.empty();
       })))
    warn_of_labels_outside(scene, window, typesetter_, options.on_warning);
  const auto pixels = [&](double length) { return scaled_side(length, options.scale); };
  frame_ = {nullptr,   pixels(window.width), pixels(window.height), 0, options.scale, window.left,
            window.top};
  if (is_mask) return;
  auto_colors_ = settle_auto_colors(list_, flat_layers_, frame_, host_);
  if (!auto_colors_.table.empty()) list_.table = auto_colors_.table;
}

}  // namespace isoglyph
