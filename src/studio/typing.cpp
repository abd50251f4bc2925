#include "studio/typing.hpp"

#include <nlohmann/json.hpp>

#include "studio/request_values.hpp"

namespace isoglyph {
namespace {

nlohmann::json list_of(std::span<const TextGeometry::Point> points) {
  nlohmann::json list = nlohmann::json::array();
  for (const auto [x, y] : points) list.push_back({x, y});
  return list;
}

}  // namespace

nlohmann::json describe_caret(const TextGeometry& text, const JsonValue& request) {
  const std::size_t focus = index_of(request["focus"]);
  const TextGeometry::CaretShape shape = text.shape_of({focus});
  nlohmann::json quads = nlohmann::json::array();
  for (const TextGeometry::Quad& quad : text.quads_of(index_of(request["anchor"]), focus))
    quads.push_back(list_of(quad));
  return {{"stroke", list_of(std::array{shape.top, shape.bottom})}, {"quads", quads}};
}

std::size_t find_caret(const TextGeometry& text, const JsonValue& request) {
  if (request.has("at")) {
    const auto [x, y] = request["at"].point();
    return text.caret_at(x, y).byte;
  }
  const bool is_up = request["line"].choice({"up", "down"}) == 0;
  return text.move({index_of(request["focus"])}, is_up ? CaretMove::up : CaretMove::down).byte;
}

}  // namespace isoglyph
