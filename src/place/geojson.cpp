#include "place/geojson.hpp"

#include <optional>

#include "base/paths.hpp"
#include "base/services.hpp"
#include "formats/json_reader.hpp"

namespace isoglyph::placing {
namespace {

using nlohmann::json;

/// No map is this large in any unit, and sums of products of such stay finite.
constexpr double kLargestCoordinate = 1e12;

/// Null if it is not there.
const json& member_of(const json& object, const char* key) {
  static const json kMissing;
  const auto found = object.find(key);
  return found == object.end() ? kMissing : *found;
}

std::string briefly(const json& value) {
  if (value.is_primitive()) return on_one_line(value.dump(), 40);
  return value.is_array() ? "a list" : "an object";
}

const json::array_t& list_in(const json& value, std::string_view of_what) {
  static const json::array_t kEmpty;
  if (!value.is_array() && !value.is_null())
    fail(ErrorCode::bad_document, "this needs a list of {}, not {}", of_what, briefly(value));
  return value.is_null() ? kEmpty : value.get_ref<const json::array_t&>();
}

/// An empty one, as tables with no place in some rows give, is none.
std::optional<Vec2> read_position(const json& value) {
  if (value.is_null() || (value.is_array() && (value.empty() || value[0].is_null()))) return {};
  if (!value.is_array() || value.size() < 2)
    fail(ErrorCode::bad_document,
         "its coordinates are not nested as its type needs: a position is [x, y], not {}",
         briefly(value));
  const auto number = [](const json& one) {
    if (one.is_array())
      fail(ErrorCode::bad_document, "its coordinates are nested deeper than its type needs");
    std::optional<double> real;
    if (one.is_number()) real = one.get<double>();
    if (one.is_string()) real = parse_real(one.get<std::string>());
    if (!real || std::abs(*real) > kLargestCoordinate)
      fail(ErrorCode::bad_document, "a coordinate needs a number below {:g}, not {}",
           kLargestCoordinate, briefly(one));
    return *real;
  };
  return Vec2{number(value[0]), number(value[1])};
}

Polyline read_line(const json& value) {
  Polyline line;
  for (const json& position : list_in(value, "positions")) {
    const std::optional<Vec2> point = read_position(position);
    if (point && (line.empty() || line.back() != *point)) line.push_back(*point);
  }
  return line;
}

void add_line(const json& value, Feature& feature) {
  if (Polyline line = read_line(value); !line.empty()) feature.lines.push_back(std::move(line));
}

void add_area(const json& value, Feature& feature) {
  Area area;
  for (const json& item : list_in(value, "rings")) {
    Polyline ring = read_line(item);
    if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
    if (!ring.empty()) area.push_back(std::move(ring));
  }
  if (!area.empty()) feature.areas.push_back(std::move(area));
}

void add_point(const json& value, Feature& feature) {
  if (const std::optional<Vec2> point = read_position(value)) feature.points.push_back(*point);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the JSON, which parse_json limits.
void add_geometry(const json& geometry, Feature& feature) {
  if (geometry.is_null() || geometry == json::object()) return;
  if (!geometry.is_object())
    fail(ErrorCode::bad_document, "a geometry is an object or null, not {}", briefly(geometry));
  const json& type = member_of(geometry, "type");
  if (type == "GeometryCollection") {
    for (const json& part : list_in(member_of(geometry, "geometries"), "geometries"))
      add_geometry(part, feature);
    return;
  }
  constexpr std::array<std::string_view, 6> kTypes{"Point",      "LineString",      "Polygon",
                                                   "MultiPoint", "MultiLineString", "MultiPolygon"};
  constexpr std::array kReaders{add_point, add_line, add_area};
  const std::string name = type.is_string() ? type.get<std::string>() : "";
  const auto kind = static_cast<std::size_t>(std::ranges::find(kTypes, name) - kTypes.begin());
  if (kind == kTypes.size())
    fail(ErrorCode::bad_document, "GeoJSON has no geometry of the type {}{}", briefly(type),
         suggest(name, kTypes));
  const json& coordinates = member_of(geometry, "coordinates");
  if (kind < kReaders.size()) {
    kReaders.at(kind)(coordinates, feature);
    return;
  }
  for (const json& part : list_in(coordinates, "parts"))
    kReaders.at(kind - kReaders.size())(part, feature);
}

/// A bare geometry is a feature with no properties.
Feature read_feature(json& value) {
  Feature feature{json::object()};
  if (!value.is_object() && !value.is_null())
    fail(ErrorCode::bad_document, "a feature is an object, not {}", briefly(value));
  if (member_of(value, "properties").is_object())
    feature.properties = std::move(value["properties"]);
  const bool is_feature = member_of(value, "type") == "Feature" || value.contains("geometry");
  add_geometry(is_feature ? member_of(value, "geometry") : value, feature);
  return feature;
}

}  // namespace

Layer read_geojson(const SourceText& source) {
  json root = parse_json(source);
  const auto text_of = [](const json& value) { return value.is_string() ? value : ""; };
  Layer layer{"", source.name,
              text_of(member_of(member_of(member_of(root, "crs"), "properties"), "name"))};
  if (member_of(root, "type") == "Topology")
    fail(ErrorCode::bad_document, "{} is TopoJSON; convert it to GeoJSON, with topo2geo or ogr2ogr",
         source.name);
  const bool is_collection = member_of(root, "features").is_array();
  if (!is_collection && !root.is_array() &&
      (!root.contains("type") || root["type"] == "FeatureCollection"))
    fail(ErrorCode::bad_document, R"({} is not GeoJSON: it has no list of "features")",
         source.name);
  json features = std::move(is_collection ? root["features"] : root);
  if (!features.is_array()) features = json::array({std::move(features)});
  for (json& feature : features) {
    try {
      layer.features.push_back(read_feature(feature));
    } catch (const Error& error) {
      fail(ErrorCode::bad_document, "{}: features[{}]: {}", source.name, layer.features.size(),
           error.what());
    }
    feature = {};
  }
  return layer;
}

Layer load_layer(const PlaceOptions::Layer& source, const Host& host) {
  const std::string name =
      to_source_text("a layer's name",
                     source.name.empty() ? path_text(source.file.stem()) : source.name)
          .text;
  Layer layer = read_geojson(
      source.file.empty() ? to_source_text(name.empty() ? "the text" : name, source.text)
                          : to_source_text(path_text(source.file),
                                           Services::of(host).read(source.file, kMaxGeoJsonBytes)));
  layer.name = name;
  return layer;
}

}  // namespace isoglyph::placing
