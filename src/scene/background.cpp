#include "scene/background.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "image/rgba.hpp"
#include "style/limits.hpp"

namespace isoglyph {
namespace {

constexpr std::size_t kMaxLayers = 32;
constexpr double kMaxDotRadiusPixels = 1000;

std::vector<std::uint8_t> row_of(const Color& color, int width) {
  const auto level = [](double part) {
    return static_cast<std::uint8_t>(std::lrint(255 * std::clamp(part, 0.0, 1.0)));
  };
  const std::array pixel{level(color.red), level(color.green), level(color.blue),
                         level(color.alpha)};
  std::vector<std::uint8_t> row;
  for (int x = 0; x < width; ++x) row.insert(row.end(), pixel.begin(), pixel.end());
  return row;
}

/// Onto rows that have the dots' colour and no alpha. `top` is the first one's number.
void paint_dots(const FlatLayer& flat_layer, const CpuTarget& frame, int top,
                ImageView<std::uint8_t> rows) {
  for (const Scene::Dot& dot : flat_layer.dots) {
    const double x = (dot.x - frame.left) * frame.scale;
    const double y = ((dot.y - frame.top) * frame.scale) - top;
    const double radius = dot.radius * frame.scale;
    const auto pixel_at = [](double place, int size) {
      return static_cast<int>(std::clamp(place, 0.0, 1.0 * size));
    };
    for (int row = pixel_at(y - radius - 1, rows.height);
         row < pixel_at(y + radius + 2, rows.height); ++row) {
      for (int column = pixel_at(x - radius - 1, rows.width);
           column < pixel_at(x + radius + 2, rows.width); ++column) {
        const double share = std::clamp(radius + 0.5 - std::hypot(column + 0.5 - x, row + 0.5 - y),
                                        0.0, std::min(2 * radius, 1.0));
        std::uint8_t& alpha = rows.pixel(column, row)[3];
        alpha = std::max(alpha, static_cast<std::uint8_t>(std::lrint(
                                    255 * share * std::min(flat_layer.color.alpha, 1.0))));
      }
    }
  }
}

}  // namespace

bool FlatLayer::is_erased_by(std::span<const std::string> layers) const {
  return layers.empty() ? !is_lowest : !name.empty() && std::ranges::count(layers, name) > 0;
}

std::vector<FlatLayer> flatten_layers(const Scene::Background& background) {
  if (background.layers.size() > kMaxLayers)
    fail(ErrorCode::over_limit,
         "the background has over {} layers; flatten those that no label knocks out", kMaxLayers);
  std::vector<FlatLayer> flat_layers;
  const bool uses_metadata = background.use_image_metadata.value_or(false);
  const auto add = [&](const Scene::Layer& layer, bool is_lowest) {
    const std::string name = layer.name.empty() ? path_text(layer.image.stem()) : layer.name;
    for (const Scene::Dot& dot : layer.dots) {
      check_point("a dot", {dot.x, dot.y});
      if (!(dot.radius >= 0) || dot.radius > kMaxDotRadiusPixels)
        fail("a dot's radius must be from 0 to {}, not {:g}", kMaxDotRadiusPixels, dot.radius);
    }
    if (layer.color.alpha > 0)
      flat_layers.push_back({name, layer.color, {}, layer.opacity, is_lowest, layer.dots});
    if (!layer.image.empty())
      flat_layers.push_back({name, {}, layer.image, layer.opacity, is_lowest, {}, uses_metadata});
  };
  add({.color = background.color}, true);
  add({.image = background.image}, true);
  for (const Scene::Layer& layer : background.layers) {
    if (!(layer.opacity >= 0) || layer.opacity > 1)
      fail("a layer's opacity must be from 0 to 1, not {:g}", layer.opacity);
    add(layer, background.image.empty() && &layer == background.layers.data());
  }
  return flat_layers;
}

void warn_of_unused_metadata(const Scene::Background& background, const Host& host,
                             const OnWarning& on_warning) {
  if (background.use_image_metadata.has_value() || !on_warning) return;
  for (const FlatLayer& flat_layer : flatten_layers(background)) {
    if (flat_layer.image.empty()) continue;
    const PictureTraits traits = picture_traits(flat_layer.image, host);
    if (!traits.is_turned && !traits.is_recolored) continue;
    on_warning(fmt::format(
        R"({} is drawn as it is stored, but a viewer would {}; for that, give the scene "useImageMetadata": true, or give it false to keep the image as it is)",
        path_text(flat_layer.image),
        traits.is_turned ? "turn it by its EXIF orientation"
                         : "change its colours by its profile or gamma"));
  }
}

void require_layers(std::span<const FlatLayer> flat_layers, std::span<const std::string> layers) {
  std::vector<std::string_view> names;
  for (const FlatLayer& flat_layer : flat_layers) {
    if (!flat_layer.name.empty()) names.push_back(flat_layer.name);
  }
  if (layers.empty() ? std::ranges::all_of(flat_layers, &FlatLayer::is_lowest) : names.empty()) {
    fail(
        R"(a knockout has nothing to erase; make the background a list of layers, as in ["land.png", "roads.png"])");
  }
  for (const std::string& layer : layers) {
    if (std::ranges::count(names, layer) == 0)
      fail("the background has no layer \"{}\" to knock out{}", layer, suggest(layer, names));
  }
}

BackgroundRows::BackgroundRows(std::span<const FlatLayer> flat_layers, const CpuTarget& frame,
                               const Host& host)
    : frame_(frame) {
  for (const FlatLayer& flat_layer : flat_layers) {
    Source& source = sources_.emplace_back(Source{&flat_layer});
    if (flat_layer.image.empty()) {
      source.painted = row_of(flat_layer.color, frame.width);
    } else {
      source.file.emplace(flat_layer.open_image(host), frame.width, frame.height);
    }
  }
}

void BackgroundRows::move_to(int top, int bottom) {
  row_count_ = bottom - top;
  parallel_for(sources_.size(), [&](std::size_t i) {
    Source& source = sources_[i];
    const FlatLayer& flat_layer = *source.flat_layer;
    if (source.file) {
      source.rows = source.file->rows(top, bottom);
    } else if (flat_layer.dots.empty()) {
      source.rows = {source.painted.data(), frame_.width, row_count_, 4, 0};
    } else {
      const std::vector<std::uint8_t> clear = row_of(
          {flat_layer.color.red, flat_layer.color.green, flat_layer.color.blue, 0}, frame_.width);
      source.painted.clear();
      for (int y = top; y < bottom; ++y)
        source.painted.insert(source.painted.end(), clear.begin(), clear.end());
      const ImageView<std::uint8_t> rows{source.painted.data(), frame_.width, row_count_, 4,
                                         std::ssize(clear)};
      paint_dots(flat_layer, frame_, top, rows);
      source.rows = rows;
    }
  });
}

void BackgroundRows::compose(ImageView<std::uint8_t> out,
                             std::optional<std::span<const std::string>> without) const {
  parallel_for(row_count_, [&](int y) {
    std::ranges::fill(out.row(y), 0);
    for (const Source& source : sources_) {
      if (!without || !source.flat_layer->is_erased_by(*without))
        draw_over(source.rows.row(y), source.flat_layer->opacity, out.row(y));
    }
  });
}

std::vector<Bitmap> compose_maps(std::span<const FlatLayer> flat_layers, const CpuTarget& frame,
                                 std::span<const Knockout> knockouts, const Host& host) {
  const int width = frame.width;
  const int height = frame.height;
  constexpr int kRows = 256;
  const std::ptrdiff_t stride = std::ptrdiff_t{4} * width;
  std::vector<Bitmap> maps(
      knockouts.size(),
      {width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(stride * height))});
  BackgroundRows background_rows(flat_layers, frame, host);
  for (int top = 0; top < height; top += kRows) {
    const int rows = std::min(kRows, height - top);
    background_rows.move_to(top, top + rows);
    for (std::size_t i = 0; i < maps.size(); ++i)
      background_rows.compose({maps[i].pixels.data() + (top * stride), width, rows, 4, stride},
                              knockouts[i]);
  }
  return maps;
}

}  // namespace isoglyph
