#include "place/geojson.hpp"

#include <optional>

#include "formats/json_reader.hpp"
#include "gis/gis.hpp"

namespace isoglyph::placing {
namespace {

using nlohmann::json;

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
  line.reserve(value.size());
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
  feature.id = member_of(value, "id");
  const bool is_feature = member_of(value, "type") == "Feature" || value.contains("geometry");
  add_geometry(is_feature ? member_of(value, "geometry") : value, feature);
  return feature;
}

/// Makes a list of features that are on lines of their own, or follow record separators. Each stays
/// on its line, for the sake of messages.
void join_sequence(std::string& text) {
  constexpr char kRecordSeparator = '\x1E';
  const std::string_view all = trimmed(text);
  const std::string_view first_line = all.substr(0, all.find('\n'));
  const bool is_by_lines = all.starts_with('{') && trimmed(first_line).ends_with('}') &&
                           trimmed(all.substr(first_line.size())).starts_with('{');
  if (!is_by_lines && !all.starts_with(kRecordSeparator)) return;
  std::ranges::replace(text, kRecordSeparator, ' ');
  std::string list = "[";
  char last = 0;
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view content = trimmed(line);
    if (last == '}' && content.starts_with('{')) list += ',';
    if (!content.empty()) last = content.back();
    list.append(line) += '\n';
  }
  text = std::move(list) + "]";
}

/// Python writes NaN for a value that is missing, although JSON has no such word.
void replace_nan_with_null(std::string& text) {
  constexpr std::string_view kNan = "NaN";
  if (text.find(kNan) == std::string::npos) return;
  std::string mended;
  bool is_in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_in_string && text.compare(at, kNan.size(), kNan) == 0) {
      mended += "null";
      at += kNan.size() - 1;
      continue;
    }
    mended += text[at];
    if (text[at] == '"') is_in_string = !is_in_string;
    if (text[at] == '\\' && at + 1 < text.size()) mended += text[++at];
  }
  text = std::move(mended);
}

/// The CRS of GeoJSON from before RFC 7946. Empty for longitude and latitude, which are the rule.
std::string stated_crs(const json& root) {
  const json& properties = member_of(member_of(root, "crs"), "properties");
  const json& code = member_of(properties, "code");
  const json& name = member_of(properties, "name");
  std::string crs = name.is_string() ? name.get<std::string>() : "";
  if (code.is_number_integer()) crs = "EPSG:" + code.dump();
  if (crs.starts_with("urn:ogc:def:crs:EPSG:")) crs = "EPSG" + crs.substr(crs.rfind(':'));
  return crs.ends_with("CRS84") || to_lower(crs) == "epsg:4326" ? "" : crs;
}

}  // namespace

json parse_map_json(SourceText& source) {
  const std::string_view start = trimmed(source.text);
  if (start.starts_with("var ") || start.starts_with("const ") || start.starts_with("let "))
    fail(ErrorCode::bad_document,
         "{} is JavaScript; remove all that is before its first brace and after its last",
         source.name);
  join_sequence(source.text);
  replace_nan_with_null(source.text);
  return parse_json(source);
}

Layer layer_of_geojson(json root, const std::string& name, const OnBadFeature& on_bad_feature) {
  Layer layer{"", name, stated_crs(root)};
  if (member_of(root, "type") == "Topology")
    fail(ErrorCode::bad_document, "{} is TopoJSON, not GeoJSON; give it to isoglyph place", name);
  const bool is_collection = member_of(root, "features").is_array();
  if (!is_collection && !root.is_array() &&
      (!root.contains("type") || root["type"] == "FeatureCollection"))
    fail(ErrorCode::bad_document, R"({} is not GeoJSON: it has no list of "features")", name);
  json features = std::move(is_collection ? root["features"] : root);
  if (!features.is_array()) features = json::array({std::move(features)});
  for (json& feature : features) {
    try {
      layer.features.push_back(read_feature(feature));
    } catch (const Error& error) {
      if (!on_bad_feature)
        fail(ErrorCode::bad_document, "{}: features[{}]: {}", name, layer.features.size(),
             error.what());
      on_bad_feature(layer.features.size(), error.what());
      layer.features.push_back({json::object()});
    }
    feature = {};
  }
  return layer;
}

Layer read_geojson(SourceText source) {
  return layer_of_geojson(parse_map_json(source), source.name);
}

}  // namespace isoglyph::placing
