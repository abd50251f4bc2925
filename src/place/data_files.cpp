#include "place/data_files.hpp"

#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "gis/access.hpp"
#include "place/geojson.hpp"
#include "place/json_tables.hpp"

namespace isoglyph::placing {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> kShapefileParts{".shx", ".dbf", ".prj", ".cpg"};

std::string lower_extension(const std::string& name) {
  return to_lower(path_text(to_path(name).extension()));
}

bool has_extension(const std::string& name, std::string_view extensions) {
  return std::ranges::count(split(extensions, ' '), lower_extension(name)) > 0;
}

bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\3\4"); }
bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

/// By its first bytes where those tell, and otherwise by its name. Empty for JSON.
std::optional<VectorFormat> format_of_data(const GisFile& file) {
  using namespace std::string_view_literals;
  const std::string_view bytes = file.bytes;
  if (bytes.starts_with("\0\0\x27\x0A"sv)) return VectorFormat::shapefile;
  if (bytes.starts_with("SQLite format 3")) return VectorFormat::geopackage;
  if (bytes.starts_with("fgb\3")) return VectorFormat::flatgeobuf;
  const std::string_view start =
      trimmed(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0, 4096));
  if (start.starts_with('{') ||
      (start.starts_with('[') && trimmed(start.substr(1)).starts_with('{')))
    return std::nullopt;
  if (start.starts_with('<')) {
    if (start.find("<kml") != std::string_view::npos || has_extension(file.name, ".kml"))
      return VectorFormat::kml;
    fail(ErrorCode::bad_document, "{} is XML, but not KML; convert it to GeoJSON with ogr2ogr",
         file.name);
  }
  if (has_extension(file.name, ".csv .tsv .txt")) return VectorFormat::csv;
  if (has_extension(file.name, ".dbf .prj .cpg"))
    fail("{} is only a part of a shapefile; name the .shp file", file.name);
  if (has_extension(file.name, ".shp .gpkg .fgb .zip .kmz"))
    fail(ErrorCode::bad_document, "{} does not start as such a file does; get or export it again",
         file.name);
  return std::nullopt;
}

/// GDAL silently drops a shape whose arc's number is not an integer, or whose position is not a
/// number. Returns one such value of a topology's objects, or null.
const nlohmann::json* find_bad_number(const nlohmann::json& objects) {
  std::vector<std::pair<const nlohmann::json*, std::string>> pending{{&objects, ""}};
  while (!pending.empty()) {
    const auto [value, key] = std::move(pending.back());
    pending.pop_back();
    if (value->is_structured()) {
      for (const auto& item : value->items()) {
        if (value->is_array()) {
          pending.emplace_back(&item.value(), key);
        } else if (item.key() != "properties" && item.value().is_structured()) {
          pending.emplace_back(&item.value(), item.key());
        }
      }
    } else if (key == "arcs" ? !value->is_number_integer()
                             : key == "coordinates" && !value->is_number()) {
      return value;
    }
  }
  return nullptr;
}

/// Reads files for one of the options' layers, and keeps the warnings until they can be in order.
class DataReader {
 public:
  DataReader(const PlaceOptions::Layer& source, const Host& host)
      : source_(&source), host_(&host) {}

  std::vector<Layer> read(GisFile file) {
    if (is_gzip(file.bytes)) {
      file.bytes = std::move(gis_for(file).unpack(file)[""]);
      if (has_extension(file.name, ".gz")) file.name.resize(file.name.size() - 3);
    }
    return is_zip(file.bytes) ? read_zip(file) : read_plain(std::move(file), source_->source_layer);
  }

  std::vector<std::string> warnings;

 private:
  [[nodiscard]] Gis& gis_for(const GisFile& file) const {
    return gis_of(*host_, "reading " + file.name);
  }

  std::vector<Layer> read_by_gdal(const GisFile& file, VectorFormat format,
                                  const std::string& wanted) {
    if (format == VectorFormat::shapefile && has_extension(file.name, ".shx"))
      fail("{} is only a part of a shapefile; name the .shp file", file.name);
    if (format == VectorFormat::shapefile && !file.companions.contains(".dbf"))
      warnings.push_back(file.name + " has no .dbf file beside it, so its features have no names");
    // These have one layer, which GDAL names after the file.
    const bool has_one = format == VectorFormat::shapefile || format == VectorFormat::csv;
    if (has_one && !wanted.empty()) fail("{} has no layers to choose from", file.name);
    Gis& gis = format == VectorFormat::topojson
                   ? gis_of(*host_, fmt::format("{} is TopoJSON, which", file.name))
                   : gis_for(file);
    return gis.read_layers(file, format, wanted,
                           [&](const std::string& warning) { warnings.push_back(warning); });
  }

  std::vector<Layer> read_plain(GisFile file, const std::string& wanted) {
    if (const std::optional<VectorFormat> format = format_of_data(file))
      return read_by_gdal(file, *format, wanted);
    SourceText source = to_source_text(file.name, std::move(file.bytes));
    nlohmann::json root = parse_map_json(source);
    const bool is_topojson =
        root.is_object() && root.contains("type") && root["type"] == "Topology";
    const bool is_esri_json = !root.contains("type") &&
                              (root.contains("geometryType") || root.contains("spatialReference"));
    if (const nlohmann::json* bad = is_topojson ? find_bad_number(root["objects"]) : nullptr) {
      warnings.push_back(fmt::format(
          "{}: a shape that has {} is left out; arcs need integers, and positions need numbers",
          file.name, on_one_line(bad->dump(), 40)));
    }
    if (is_topojson || is_esri_json) {
      (is_topojson ? require_topojson_within_limits : require_esri_json_within_limits)(root,
                                                                                       file.name);
      root = {};
      return read_by_gdal({file.name, std::move(source.text)},
                          is_topojson ? VectorFormat::topojson : VectorFormat::esri_json, wanted);
    }
    if (!wanted.empty()) fail("{} has no layers to choose from", file.name);
    std::vector<Layer> layers;
    layers.push_back(layer_of_geojson(std::move(root), file.name));
    return layers;
  }

  /// The members that are data. A table or JSON beside other data is most likely about that data.
  static std::vector<std::string> data_in(const std::map<std::string, std::string>& members) {
    std::vector<std::string> names;
    for (const std::string_view extensions :
         {".shp .gpkg .fgb .kml .geojson .topojson .geojsonl .geojsons", ".csv .tsv .json"}) {
      for (const auto& member : members) {
        // macOS adds a hidden file for each real one.
        const bool is_hidden = path_text(to_path(member.first).filename()).starts_with('.');
        if (!is_hidden && has_extension(member.first, extensions)) names.push_back(member.first);
      }
      if (!names.empty()) break;
    }
    return names;
  }

  std::vector<Layer> read_zip(const GisFile& archive) {
    std::map<std::string, std::string> members = gis_for(archive).unpack(archive);
    if (members.contains("xl/workbook.xml") || members.contains("content.xml"))
      fail("{} is a spreadsheet; save it as CSV", archive.name);
    const std::vector<std::string> names = data_in(members);
    if (names.empty()) fail("{} holds no shapefile, GeoPackage, GeoJSON, KML or CSV", archive.name);
    const std::string& wanted = source_->source_layer;
    std::vector<std::string> stems;
    stems.reserve(names.size());
    for (const std::string& name : names) stems.push_back(path_text(to_path(name).stem()));
    const bool wants_member = std::ranges::count(stems, wanted) > 0;
    if (!wanted.empty() && !wants_member && names.size() > 1)
      fail("{} has no layer \"{}\"{}", archive.name, wanted,
           suggest(wanted, std::vector<std::string_view>(stems.begin(), stems.end())));
    std::vector<Layer> layers;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (wants_member && stems[i] != wanted) continue;
      GisFile file{archive.name + "/" + on_one_line(names[i]), std::move(members[names[i]])};
      const std::string stem = names[i].substr(0, names[i].rfind('.') + 1);
      for (auto other = members.lower_bound(stem);
           other != members.end() && other->first.starts_with(stem); ++other) {
        const std::string extension = to_lower(other->first.substr(stem.size() - 1));
        if (has_extension(names[i], ".shp") && std::ranges::count(kShapefileParts, extension) > 0)
          file.companions[extension] = std::move(other->second);
      }
      std::vector<Layer> own = read_plain(std::move(file), wants_member ? "" : wanted);
      if (own.size() == 1) own[0].name = stems[i];
      std::ranges::move(own, std::back_inserter(layers));
    }
    return layers;
  }

  const PlaceOptions::Layer* source_;
  const Host* host_;
};

/// A file's only layer is named as the file is. Layers among others keep their own names.
void name_layers(std::span<Layer> layers, const PlaceOptions::Layer& source) {
  const fs::path file =
      has_extension(path_text(source.file), ".gz") ? source.file.stem() : source.file;
  std::string name = source.name;
  if (name.empty() && layers.size() == 1)
    name = source.source_layer.empty() ? path_text(file.stem()) : source.source_layer;
  for (Layer& layer : layers) {
    if (layers.size() > 1) layer.file += fmt::format(" ({})", on_one_line(layer.name, 60));
    if (!name.empty() || layers.size() == 1)
      layer.name = to_source_text("a layer's name", name).text;
  }
}

/// Shapefiles often have NAME, and KML has Name.
void match_name_case(Layer& layer, const std::string& property) {
  const auto has_it = [&](const Feature& feature) { return feature.properties.contains(property); };
  if (std::ranges::any_of(layer.features, has_it)) return;
  const std::string lower = to_lower(property);
  for (Feature& feature : layer.features) {
    auto& properties = feature.properties.get_ref<nlohmann::json::object_t&>();
    const auto found = std::ranges::find_if(properties, [&](const auto& member) {
      return member.first.size() == lower.size() && to_lower(member.first) == lower;
    });
    if (found != properties.end()) properties[property] = found->second;
  }
}

}  // namespace

std::map<std::string, fs::path> companions_of(const fs::path& file, const Host& host) {
  std::map<std::string, fs::path> found;
  const auto look_for = [&](std::string_view key, const fs::path& stem, std::string ending) {
    for (int pass = 0; pass < 2; ++pass) {
      const fs::path path = to_path(path_text(stem) + ending);
      if (Services::of(host).has(path)) found.emplace(key, path);
      for (char& c : ending) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    }
  };
  const std::string extension = lower_extension(path_text(file));
  const fs::path stem = fs::path(file).replace_extension();
  if (extension == ".shp") {
    for (const std::string_view part : kShapefileParts) look_for(part, stem, std::string(part));
  } else if (has_extension(path_text(file), ".png .jpg .jpeg .tif .tiff")) {
    // A world file is map.pgw, map.pngw or map.wld.
    for (const std::string& ending :
         {extension.substr(0, 2) + extension.back() + 'w', extension + 'w', std::string(".wld")})
      look_for(".wld", stem, ending);
    look_for(".aux.xml", file, ".aux.xml");
    if (found.contains(".wld")) look_for(".prj", stem, ".prj");
  }
  return found;
}

GisFile read_with_companions(const fs::path& file, std::size_t max_bytes, const Host& host,
                             const JsonFile::OnFile& on_file) {
  GisFile result{path_text(file), Services::of(host).read(file, max_bytes)};
  for (const auto& [key, path] : companions_of(file, host)) {
    if (on_file) on_file(path);
    result.companions[key] = Services::of(host).read(path, kMaxMapDataBytes);
  }
  return result;
}

std::vector<Layer> load_layers(const PlaceOptions& options, const Host& host,
                               const JsonFile::OnFile& on_file) {
  std::vector<GisFile> files;
  std::vector<DataReader> readers;
  for (const PlaceOptions::Layer& source : options.data) {
    const auto is_same = [&](const PlaceOptions::Layer& other) {
      return other.file == source.file && other.source_layer == source.source_layer;
    };
    if (!source.file.empty() && std::ranges::count_if(options.data, is_same) > 1)
      fail("{} is given twice", path_text(source.file));
    files.push_back(source.file.empty()
                        ? GisFile{source.name.empty() ? "the text" : source.name, source.text}
                        : read_with_companions(source.file, kMaxMapDataBytes, host, on_file));
    readers.emplace_back(source, host);
  }
  std::vector<std::vector<Layer>> by_file(files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    by_file[i] = readers[i].read(std::move(files[i]));
    name_layers(by_file[i], options.data[i]);
    for (Layer& layer : by_file[i])
      match_name_case(layer, options.name_property.empty() ? "name" : options.name_property);
  });
  std::vector<Layer> layers;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (options.on_warning) std::ranges::for_each(readers[i].warnings, options.on_warning);
    std::ranges::move(by_file[i], std::back_inserter(layers));
  }
  return layers;
}

}  // namespace isoglyph::placing
