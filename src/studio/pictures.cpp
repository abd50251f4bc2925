#include "studio/pictures.hpp"

#include <cmath>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/numbers.hpp"
#include "formats/bitmap_files.hpp"
#include "host/exports.hpp"
#include "host/files.hpp"
#include "print/page.hpp"
#include "scene/render_scene.hpp"
#include "studio/map_library.hpp"
#include "studio/request_values.hpp"

namespace isoglyph {
namespace {

using nlohmann::json;

/// The GPU holds one image of up to this size for each knockout.
constexpr double kMostMapPixels = 1 << 25U;
constexpr std::size_t kMostMapsAtOnce = 8;
constexpr double kThumbnailPixels = 440;

/// The scale of the most detailed image, and at least 2 if there are dots, so that they look round.
double scale_for(std::span<const FlatLayer> flat_layers, const CpuTarget& frame, int largest_side,
                 const Host& host) {
  double scale = 0;
  for (const FlatLayer& flat_layer : flat_layers) {
    if (!flat_layer.dots.empty()) scale = std::max(scale, 2.0);
    if (!flat_layer.image.empty())
      scale = std::max(scale, 1.0 * flat_layer.open_image(host).width() / frame.width);
  }
  return std::min({scale, 1.0 * largest_side / std::max(frame.width, frame.height),
                   std::sqrt(kMostMapPixels / frame.width / frame.height)});
}

}  // namespace

json add_maps(const Snapshot& snapshot, const JsonValue& request, Bundle& bundle) {
  const Host& host = snapshot.host;
  const CpuTarget& frame = snapshot.content.frame;
  std::vector<Knockout> knockouts;
  for (const JsonValue& one : request["without"].items()) {
    Knockout& layers = knockouts.emplace_back();
    if (one.is_null()) continue;
    std::ranges::transform(one.items(), std::back_inserter(layers.emplace()), &JsonValue::text);
  }
  if (knockouts.size() > kMostMapsAtOnce) fail("ask for {} maps at a time", kMostMapsAtOnce);
  const std::vector<FlatLayer> flat_layers = flatten_layers(snapshot.content.scene.background);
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

json add_export(const Snapshot& snapshot, const JsonValue& request, Bundle& bundle) {
  constexpr std::array<std::string_view, 7> kFormats{"png", "jpg", "svg",    "isoglyph",
                                                     "pdf", "tif", "geojson"};
  std::vector<std::string> warnings;

  // The name has a suffix, because the background image often has the scene's own name.
  const std::string name = fmt::format("{}-labelled.{}", snapshot.path.stem().string(),
                                       kFormats.at(request["format"].choice(kFormats)));
  ExportSettings settings{
      .output = snapshot.folder.path() / name,
      .format = export_format_of(name),
      .writes_world_file = is_on(request, "worldFile"),
      .options = {.scale = request["scale"].number(),
                  .on_warning = [&](const std::string& one) { warnings.push_back(one); },
                  .content = is_on(request, "onlyLabels") ? RenderOptions::Content::labels
                                                          : RenderOptions::Content::all,
                  .host = snapshot.host}};
  settings.options.live_text = is_on(request, "liveText");
  if (request.has("dpi")) check_dpi(settings.dpi.emplace(request["dpi"].number()));
  if (request.has("paper")) {
    settings.paper = parse_paper(request["paper"].text());
    if (!settings.paper) fail("the paper needs {}", kPaperExamples);
  }
  Exported result = export_scene(snapshot.content.scene, settings);
  if (settings.format != ExportFormat::tiff)
    result.gis_files.emplace(result.gis_files.begin(), name,
                             fmt::to_string(fmt::join(result.file, "")));
  json files = json::array();
  for (const auto& [path, bytes] : result.gis_files)
    files.push_back({{"name", path.filename().string()}, {"bytes", bundle.add(bytes)}});
  return {{"file", files[0]["bytes"]}, {"files", files}, {"warnings", warnings}};
}

json add_thumbnail(const std::filesystem::path& scene, Bundle& bundle) {
  const Host host = host_with_plain_map(scene, read_plain_map(unsaved_plain_map(scene)));
  const SourceText text = read_source_text(latest_file_of(scene));
  NamedStyles styles;
  const JsonFile file{scene.filename().string(), scene.parent_path(), {}, {}, host};
  const Scene drawn = read_scene(JsonDocument(text).root(file), styles);
  const RenderOptions sizing{.content = RenderOptions::Content::mask, .host = host};
  const CpuTarget frame = PreparedScene(drawn, sizing).frame();
  const double scale = std::min(kThumbnailPixels / std::max(frame.width, frame.height), 1.0);
  return {{"image", bundle.add(png_of(render(drawn, {.scale = scale, .host = host})))}};
}

}  // namespace isoglyph
