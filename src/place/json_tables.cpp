#include "place/json_tables.hpp"

#include <cmath>
#include <set>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "gis/table_limits.hpp"

namespace isoglyph::placing {
namespace {

using nlohmann::json;

/// More than the largest GeoJSON file of real coordinates holds.
constexpr std::uint64_t kMaxTopoJsonPoints = 30'000'000;

/// GDAL finds a member whatever the case of its key, so every spelling counts.
std::vector<const json*> members_called(const json& object, std::string_view lower_name) {
  std::vector<const json*> found;
  if (!object.is_object()) return found;
  for (const auto& [key, value] : object.get_ref<const json::object_t&>()) {
    if (key.size() == lower_name.size() && to_lower(key) == lower_name) found.push_back(&value);
  }
  return found;
}

/// The items of the lists, or the values of the objects, that have this name.
std::vector<const json*> items_called(const json& object, std::string_view lower_name) {
  std::vector<const json*> items;
  for (const json* member : members_called(object, lower_name)) {
    for (const json& item : *member) items.push_back(&item);
  }
  return items;
}

// NOLINTBEGIN(misc-no-recursion): as deep as the JSON, which parse_json limits.

/// `indices` is an arc's index, or lists of those. A negative index is an arc in reverse.
std::uint64_t count_points(const json& indices, const std::vector<const json*>& all_arcs) {
  std::uint64_t points = 0;
  if (indices.is_array()) {
    for (const json& item : indices) points += count_points(item, all_arcs);
  } else if (indices.is_number()) {
    const double number = std::trunc(indices.get<double>());
    const double index = number < 0 ? -1 - number : number;
    for (const json* arcs : all_arcs) {
      if (arcs->is_array() && index < static_cast<double>(arcs->size()))
        points += (*arcs)[static_cast<std::size_t>(index)].size();
    }
  }
  return points;
}

struct TopoJsonLayer {
  std::size_t features = 0;
  std::set<std::string_view> properties{};
  std::uint64_t points = 0;

  void add(const json& geometry, const std::vector<const json*>& all_arcs) {
    ++features;
    for (const json* own : members_called(geometry, "properties")) {
      if (!own->is_object()) continue;
      for (const auto& member : own->get_ref<const json::object_t&>())
        properties.insert(member.first);
    }
    for (const json* indices : members_called(geometry, "arcs"))
      points += count_points(*indices, all_arcs);
    for (const json* part : items_called(geometry, "geometries")) add(*part, all_arcs);
  }
};

// NOLINTEND(misc-no-recursion)

}  // namespace

void require_topojson_within_limits(const json& root, const std::string& name) {
  const std::vector<const json*> all_arcs = members_called(root, "arcs");
  // Each collection is a layer, and the other objects share the first.
  std::vector<TopoJsonLayer> layers(1);
  for (const json* object : items_called(root, "objects"))
    (members_called(*object, "geometries").empty() ? layers.front() : layers.emplace_back())
        .add(*object, all_arcs);
  std::uint64_t points = 0;
  for (const TopoJsonLayer& layer : layers) {
    require_table_size(name, layer.features, layer.properties.size());
    points += layer.points;
  }
  if (points > kMaxTopoJsonPoints) {
    fail(
        ErrorCode::over_limit,
        "{} has {} points once each shape has its own copy of its arcs, which is over the limit of "
        "{}; simplify the shapes, or keep fewer",
        name, points, kMaxTopoJsonPoints);
  }
}

void require_esri_json_within_limits(const json& root, const std::string& name) {
  require_table_size(
      name, items_called(root, "features").size(),
      std::max(items_called(root, "fields").size(), items_called(root, "fieldaliases").size()));
}

}  // namespace isoglyph::placing
