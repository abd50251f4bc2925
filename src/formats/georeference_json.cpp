#include "formats/georeference_json.hpp"

namespace isoglyph {

std::optional<Scene::Georeference> read_georeference(const JsonValue& scene) {
  if (!scene.has("georeference") || scene["georeference"].is_null()) return std::nullopt;
  const JsonValue value = scene["georeference"];
  value.read({{"crs", {}, "projection srs"}, {"extent", {}, "bounds bbox"}});
  const std::vector<JsonValue> sides = value["extent"].items();
  if (sides.size() != 4) value["extent"].reject("four numbers: left, bottom, right and top");
  return Scene::Georeference{value["crs"].text(), sides[0].number(), sides[1].number(),
                             sides[2].number(), sides[3].number()};
}

}  // namespace isoglyph
