#include "studio/pictures.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

#include "base/numbers.hpp"
#include "formats/bitmap_files.hpp"
#include "formats/svg_scene.hpp"
#include "formats/web_scene.hpp"
#include "scene/render_scene.hpp"

namespace isoglyph {
namespace {

using nlohmann::json;

/// Each knockout has a map of this size on the GPU.
constexpr double kMostMapPixels = 1 << 25U;
constexpr std::size_t kMostMapsAtOnce = 8;

/// That of the finest image, and enough for dots to be round.
double scale_for(std::span<const FlatLayer> flat_layers, const CpuTarget& frame, int largest_side,
                 const Host& host) {
  double scale = 0;
  for (const FlatLayer& flat_layer : flat_layers) {
    if (!flat_layer.dots.empty()) scale = std::max(scale, 2.0);
    if (!flat_layer.image.empty())
      scale = std::max(scale, 1.0 * PictureReader(flat_layer.image, host).width() / frame.width);
  }
  return std::min({scale, 1.0 * largest_side / std::max(frame.width, frame.height),
                   std::sqrt(kMostMapPixels / frame.width / frame.height)});
}

}  // namespace

json add_maps(const Scene& scene, const Host& host, const CpuTarget& frame,
              const JsonValue& request, Bundle& bundle) {
  std::vector<Knockout> knockouts;
  for (const JsonValue& one : request["without"].items()) {
    Knockout& layers = knockouts.emplace_back();
    if (one.is_null()) continue;
    std::ranges::transform(one.items(), std::back_inserter(layers.emplace()), &JsonValue::text);
  }
  if (knockouts.size() > kMostMapsAtOnce) fail("ask for {} maps at a time", kMostMapsAtOnce);
  const std::vector<FlatLayer> flat_layers = flatten_layers(scene.background);
  const double scale =
      scale_for(flat_layers, frame, request["largestSide"].integer(1, 1 << 20U), host);
  const int width = scaled_side(frame.width, scale);
  const int height = scaled_side(frame.height, scale);
  json maps = json::array();
  for (const Bitmap& map : compose_maps(
           flat_layers, {nullptr, width, height, 0, scale, frame.left, frame.top}, knockouts, host))
    maps.push_back({{"image", bundle.add(png_of(map))}, {"hasAlpha", !is_opaque(map)}});
  return {{"maps", maps}};
}

json add_export(const Scene& scene, const Host& host, const JsonValue& request, Bundle& bundle) {
  std::vector<std::string> warnings;
  const RenderOptions options{
      .scale = request["scale"].number(),
      .on_warning = [&](const std::string& one) { warnings.push_back(one); },
      .content = request["onlyLabels"].boolean() ? RenderOptions::Content::labels
                                                 : RenderOptions::Content::all,
      .host = host};
  constexpr std::array<std::string (*)(const PreparedScene&), 4> kWriters{
      [](const PreparedScene& prepared) { return png_of(render(prepared)); },
      [](const PreparedScene& prepared) {
        return encode_jpeg(render(prepared), kUsualJpegQuality);
      },
      to_svg, to_web_scene};
  const auto write = kWriters.at(request["format"].choice({"png", "jpg", "svg", "isoglyph"}));
  json file = bundle.add(write(PreparedScene(scene, options)));
  return {{"file", std::move(file)}, {"warnings", warnings}};
}

}  // namespace isoglyph
