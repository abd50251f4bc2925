#include "formats/bundle.hpp"

#include <bit>

#include <nlohmann/json.hpp>

#include "base/bytes.hpp"
#include "render/table.hpp"

namespace isoglyph {
namespace {

using nlohmann::json;

static_assert(std::endian::native == std::endian::little);

template <class T>
std::string_view bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// So that floats can be read where they lie.
void align(std::string& bytes) { bytes.resize((bytes.size() + 3) / 4 * 4, ' '); }

json describe(const DrawList& list, const DrawList::Pass& pass) {
  std::vector<int> labels;
  for (std::uint32_t i = 0; i < pass.label_count && (pass.features & DrawList::kReadsMap) != 0; ++i)
    labels.push_back(static_cast<int>(label_cells(list, pass, i)[kSourceCell][1]));
  return {{"firstVertex", pass.first_vertex},
          {"vertexCount", pass.vertex_count},
          {"features", pass.features},
          {"without", std::vector(pass.without.begin(), pass.without.end())},
          {"labels", labels}};
}

}  // namespace

json Bundle::add(std::string_view bytes) {
  align(bytes_);
  bytes_ += bytes;
  return {bytes_.size() - bytes.size(), bytes.size()};
}

json Bundle::add(const DrawList& list, std::span<const DrawList::Rect> patches) {
  json passes = json::array();
  for (const DrawList::Pass& pass : list.passes) passes.push_back(describe(list, pass));
  json parts = json::array();
  for (const auto [x, y, width, height] : patches) {
    std::string texels;
    for (std::ptrdiff_t row = y; row < y + height; ++row) {
      texels += bytes_of(std::span(list.atlas + (4 * ((row * list.atlas_width) + x)),
                                   4 * static_cast<std::size_t>(width)));
    }
    parts.push_back({{"rect", {x, y, width, height}}, {"bytes", add(texels)}});
  }
  return {
      {"passes", passes},
      {"vertices", add(bytes_of(list.vertices))},
      {"table", add(bytes_of(list.table))},
      {"atlas", {{"width", list.atlas_width}, {"height", list.atlas_height}, {"patches", parts}}}};
}

std::string Bundle::finish(const json& header) const {
  // A message may quote a file's name, which need not be UTF-8.
  std::string text = header.dump(-1, ' ', false, json::error_handler_t::replace);
  align(text);
  std::string all;
  append_native(all, static_cast<std::uint32_t>(text.size()));
  return all.append(text).append(bytes_);
}

}  // namespace isoglyph
