#include "formats/web_scene.hpp"

#include <algorithm>
#include <numeric>

#include <zlib.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "formats/bitmap_files.hpp"
#include "formats/bundle.hpp"
#include "render/table.hpp"

namespace isoglyph {
namespace {

using nlohmann::json;

constexpr int kWebSceneVersion = 1;
/// Nearly every GPU that has WebGL2 takes a texture of this size.
constexpr int kLargestSide = 8192;

/// A knockout's map is read only under its labels, and the rest would be most of the file.
Bitmap only_under(const DrawList::Pass& pass, const PreparedScene& prepared, const Bitmap& map) {
  const CpuTarget& frame = prepared.frame();
  constexpr double kMarginPixels = 16;  // For when the map is drawn smaller.
  const auto pixel = [&](double place, double margin, int size) {
    return static_cast<std::ptrdiff_t>(std::clamp((place * frame.scale) + margin, 0.0, 1.0 * size));
  };
  Bitmap part{map.width, map.height, std::vector<std::uint8_t>(map.pixels.size())};
  for (std::uint32_t i = 0; i < pass.label_count; ++i) {
    const auto [left, top, right, bottom] = label_cells(prepared.list(), pass, i)[kBoundsCell];
    const std::ptrdiff_t from = 4 * pixel(left - frame.left, -kMarginPixels, map.width);
    const std::ptrdiff_t to = 4 * pixel(right - frame.left, kMarginPixels, map.width);
    const std::ptrdiff_t end = pixel(bottom - frame.top, kMarginPixels, map.height);
    for (std::ptrdiff_t y = pixel(top - frame.top, -kMarginPixels, map.height); y < end; ++y) {
      const std::ptrdiff_t at = (4 * y * map.width) + from;
      std::copy_n(map.pixels.begin() + at, to - from, part.pixels.begin() + at);
    }
  }
  return part;
}

json add_map(const PreparedScene& prepared, Bundle& bundle) {
  const CpuTarget& frame = prepared.frame();
  if (std::max(frame.width, frame.height) > kLargestSide) {
    fail("a background for the web may be {} pixels a side, not {} x {}; lower the scale",
         kLargestSide, frame.width, frame.height);
  }
  const auto compose = [&](const Knockout& without) {
    return std::move(
        compose_maps(prepared.shown_layers(), frame, {&without, 1}, prepared.host())[0]);
  };
  const Bitmap whole = compose({});
  json map{{"width", frame.width},
           {"height", frame.height},
           {"hasAlpha", !is_opaque(whole)},
           {"image", bundle.add(png_of(whole))},
           {"knockouts", json::array()}};
  for (const DrawList::Pass& pass : prepared.list().passes) {
    if ((pass.features & DrawList::kKnockout) == 0) continue;
    const std::vector layers(pass.without.begin(), pass.without.end());
    const Bitmap rest = compose(layers);
    if (!is_opaque(rest)) map["hasAlpha"] = true;
    map["knockouts"].push_back(
        {{"without", layers}, {"image", bundle.add(png_of(only_under(pass, prepared, rest)))}});
  }
  return map;
}

json add_list(const PreparedScene& prepared, Bundle& bundle) {
  DrawList list = prepared.list();
  std::vector<DrawList::Vertex> vertices(list.vertices.begin(), list.vertices.end());
  for (DrawList::Vertex& vertex : vertices) {
    vertex.position[0] -= static_cast<float>(prepared.frame().left);
    vertex.position[1] -= static_cast<float>(prepared.frame().top);
  }
  list.vertices = vertices;
  // It is its typesetter's first list, so what is dirty is all that it uses.
  list.atlas_height = 1;
  for (const DrawList::Rect& rect : list.dirty)
    list.atlas_height = std::max(list.atlas_height, rect.y + rect.height);
  if (list.atlas_height > kLargestSide)
    fail("these labels' fields are too many for one texture; lower the scale, or split the scene");
  json header = bundle.add(list, list.dirty);
  // The table means what these shaders say that it does, so the file outlives the release.
  for (json& pass : header["passes"]) {
    const Shaders shaders = glsl_shaders(pass["features"], GlslVersion::es_300);
    pass["shaders"] = {{"vertex", shaders.vertex}, {"fragment", shaders.fragment}};
  }
  return header;
}

std::string deflated(const std::string& bytes) {
  const auto length = static_cast<uLong>(bytes.size());
  uLongf size = compressBound(length);
  std::string out(size, 0);
  if (compress(reinterpret_cast<Bytef*>(out.data()), &size,
               reinterpret_cast<const Bytef*>(bytes.data()), length) != Z_OK)
    throw std::bad_alloc();
  out.resize(size);
  return out;
}

}  // namespace

std::string to_web_scene(const PreparedScene& prepared) {
  using enum RenderOptions::Content;
  if (prepared.options().content == mask) fail("a mask cannot be a web scene; write it as a PNG");
  const CpuTarget& frame = prepared.frame();
  Bundle bundle;
  json header{{"version", kWebSceneVersion},
              {"width", frame.width / frame.scale},
              {"height", frame.height / frame.scale},
              {"list", add_list(prepared, bundle)}};
  const bool reads_map = std::ranges::any_of(
      prepared.list().passes,
      [](const DrawList::Pass& pass) { return (pass.features & DrawList::kReadsMap) != 0; });
  if ((prepared.options().content == all && reads_map) || !prepared.shown_layers().empty())
    header["map"] = add_map(prepared, bundle);
  return "isoglyph" + deflated(bundle.finish(header));
}

}  // namespace isoglyph
