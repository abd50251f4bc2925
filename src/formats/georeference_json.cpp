#include "formats/georeference_json.hpp"

#include <nlohmann/json.hpp>

#include "base/numbers.hpp"
#include "gis/gis.hpp"

namespace isoglyph {
namespace {

Bounds<Design> read_map_edges(const JsonValue& value) {
  const std::vector<JsonValue> sides = value.items();
  if (sides.size() != 4) value.reject("four numbers: left, bottom, right and top");
  return {sides[0].number(), sides[1].number(), sides[2].number(), sides[3].number()};
}

/// Drawing a scene does not need its `place`, so a mistake there is no error here.
[[maybe_unused]] std::optional<Scene::Georeference> georeference_of_place(
    const nlohmann::json& place) {
  if (!place.contains("projection") || !place.contains("bounds")) return std::nullopt;
  const nlohmann::json& b = place["bounds"];
  const bool is_mercator = place["projection"] == "mercator";
  if ((!is_mercator && place["projection"] != "plate-carree") || !b.is_array() || b.size() != 4 ||
      !std::ranges::all_of(b.get_ref<const nlohmann::json::array_t&>(),
                           [](const nlohmann::json& side) { return side.is_number(); }))
    return std::nullopt;
  Bounds<Design> degrees{b[0], b[1], b[2], b[3]};
  if (degrees.right < degrees.left) degrees.right += 360;
  if (!degrees.has_area()) return std::nullopt;
  return georeference_of_degrees(degrees, is_mercator);
}

}  // namespace

Scene::Georeference georeference_of_degrees(const Bounds<Design>& degrees, bool is_mercator) {
  if (!is_mercator) return {kDegreesCrs, degrees.left, degrees.bottom, degrees.right, degrees.top};
  const auto metres = [](double radians) {
    return rounded(radians * kWebMercatorRadiusMetres, 1e4);
  };
  const auto northing = [&](double latitude) {
    return metres(std::asinh(std::tan(std::clamp(latitude, -89.9, 89.9) * kDegree)));
  };
  return {kWebMercatorCrs, metres(degrees.left * kDegree), northing(degrees.bottom),
          metres(degrees.right * kDegree), northing(degrees.top)};
}

std::optional<Scene::Georeference> read_georeference(const JsonValue& scene) {
#ifndef ISOGLYPH_ENGINE_ONLY
  if (!scene.has("georeference") && scene.has("place"))
    return georeference_of_place(scene["place"].raw());
#endif
  if (!scene.has("georeference") || scene["georeference"].is_null()) return std::nullopt;
  const JsonValue value = scene["georeference"];
  value.read({{"crs", {}, "projection srs"}, {"extent", {}, "bounds bbox"}});
  const Bounds<Design> edges = read_map_edges(value["extent"]);
  if (!edges.has_area())
    value["extent"].reject("a left below its right, and a bottom below its top");
  return Scene::Georeference{value["crs"].text(), edges.left, edges.bottom, edges.right, edges.top};
}

void write_georeference(const std::optional<Scene::Georeference>& georeference,
                        nlohmann::json& scene) {
  if (!georeference) {
    scene.erase("georeference");
    return;
  }
  const auto& [crs, left, bottom, right, top] = *georeference;
  scene["georeference"]["crs"] = crs;
  scene["georeference"]["extent"] = {tidy_number(left), tidy_number(bottom), tidy_number(right),
                                     tidy_number(top)};
}

}  // namespace isoglyph
