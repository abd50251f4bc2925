#include <cpl_vsi.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "gis/gdal/parts.hpp"

namespace isoglyph::gdal {
namespace {

struct DriverChoice {
  const char* name;
  const char* extension;
  std::vector<const char*> drivers;
};

/// Only these drivers ever see a file. Others, such as VRT, would open what the file names.
DriverChoice drivers_for(VectorFormat format) {
  switch (format) {
    case VectorFormat::shapefile: return {"a shapefile", ".shp", {"ESRI Shapefile"}};
    case VectorFormat::geopackage: return {"a GeoPackage", ".gpkg", {"GPKG"}};
    case VectorFormat::topojson: return {"TopoJSON", ".topojson", {"TopoJSON"}};
    case VectorFormat::esri_json: return {"Esri JSON", ".json", {"ESRIJSON"}};
    case VectorFormat::kml: return {"KML", ".kml", {"LIBKML", "KML"}};
    default: return {"FlatGeobuf", ".fgb", {"FlatGeobuf"}};
  }
}

nlohmann::json fields_of(OGRFeatureH row, bool& was_guessed) {
  nlohmann::json properties = nlohmann::json::object();
  for (int i = 0; i < OGR_F_GetFieldCount(row); ++i) {
    OGRFieldDefnH field = OGR_F_GetFieldDefnRef(row, i);
    const OGRFieldType type = OGR_Fld_GetType(field);
    if (OGR_F_IsFieldSet(row, i) == 0 || type == OFTBinary) continue;
    nlohmann::json& value = properties[as_utf8(OGR_Fld_GetNameRef(field), was_guessed)];
    if (OGR_F_IsFieldNull(row, i) != 0) continue;
    if (OGR_Fld_GetSubType(field) == OFSTBoolean) {
      value = OGR_F_GetFieldAsInteger(row, i) != 0;
    } else if (type == OFTInteger || type == OFTInteger64) {
      value = OGR_F_GetFieldAsInteger64(row, i);
    } else if (type != OFTReal) {
      value = as_utf8(OGR_F_GetFieldAsString(row, i), was_guessed);
    } else if (const double number = OGR_F_GetFieldAsDouble(row, i); std::isfinite(number)) {
      value = number;
    }
  }
  return properties;
}

void read_features(OGRLayerH source, Silence& silence, placing::Layer& layer, bool& was_guessed) {
  if (const GIntBig count = OGR_L_GetFeatureCount(source, FALSE); count > 0)
    require_feature_count(layer.file, static_cast<std::size_t>(count));
  silence.clear();
  OGR_L_ResetReading(source);
  while (true) {
    const Owned<OGRFeatureH, OGR_F_Destroy> row(OGR_L_GetNextFeature(source));
    if (!silence.error().empty())
      fail(ErrorCode::bad_document, "{} is damaged at features[{}] ({}); export it again",
           layer.file, layer.features.size(), silence.error());
    if (!row) return;
    placing::Feature feature{fields_of(row.get(), was_guessed)};
    try {
      add_geometry(OGR_F_GetGeometryRef(row.get()), feature);
    } catch (const Error& error) {
      fail(error.code(), "{}: features[{}]: {}", layer.file, layer.features.size(), error.what());
    }
    layer.features.push_back(std::move(feature));
    require_feature_count(layer.file, layer.features.size());
  }
}

/// A shapefile's index only repeats what the main file has, so GDAL can make it again.
void restore_index(const MemoryFolder& folder, const GisFile& file, const Silence& silence) {
  const ScopedOption restore("SHAPE_RESTORE_SHX", "YES");
  open_dataset(folder.path(".shp"), GDAL_OF_VECTOR, {"ESRI Shapefile"}, file.name, "a shapefile",
               silence);
}

/// With no .cpg, GDAL goes by a byte of the .dbf that most programs set whatever they write.
bool has_doubtful_encoding(const GisFile& file) {
  constexpr std::size_t kLanguageByte = 29;
  constexpr char kAnsi = 0x57;
  const auto table = file.companions.find(".dbf");
  return !file.companions.contains(".cpg") && table != file.companions.end() &&
         table->second.size() > kLanguageByte && table->second[kLanguageByte] == kAnsi;
}

}  // namespace

void require_feature_count(const std::string& name, std::size_t count) {
  if (count > kMaxLayerFeatures)
    fail(ErrorCode::over_limit, "{} has more than the limit of {} features", name,
         kMaxLayerFeatures);
}

std::vector<placing::Layer> read_layers(const GisFile& file, VectorFormat format,
                                        const std::string& wanted, const OnWarning& on_warning) {
  if (format == VectorFormat::csv) return {read_csv(file, on_warning)};
  Silence silence;
  const DriverChoice choice = drivers_for(format);
  const MemoryFolder folder(file, choice.extension);
  const ScopedOption no_styles("LIBKML_EXTERNAL_STYLE", "NO");
  const ScopedOption no_overlays("LIBKML_READ_GROUND_OVERLAY", "NO");
  const ScopedOption no_other_files("OGR_SQLITE_ALLOW_EXTERNAL_ACCESS", "NO");
  const ScopedOption encoding("SHAPE_ENCODING", has_doubtful_encoding(file) ? "" : nullptr);
  if (format == VectorFormat::shapefile && !file.companions.contains(".shx"))
    restore_index(folder, file, silence);
  const Dataset dataset = open_dataset(folder.path(choice.extension), GDAL_OF_VECTOR,
                                       choice.drivers, file.name, choice.name, silence);
  std::vector<placing::Layer> layers;
  std::vector<std::string> names;
  bool was_guessed = false;
  for (int i = 0; i < GDALDatasetGetLayerCount(dataset.get()); ++i) {
    OGRLayerH source = GDALDatasetGetLayer(dataset.get(), i);
    if (OGR_L_GetGeomType(source) == wkbNone) continue;
    const std::string& name = names.emplace_back(as_utf8(OGR_L_GetName(source), was_guessed));
    if (!wanted.empty() && name != wanted) continue;
    placing::Layer layer{name, file.name, text_of_crs(OGR_L_GetSpatialRef(source))};
    read_features(source, silence, layer, was_guessed);
    if (!layer.features.empty() || !wanted.empty()) layers.push_back(std::move(layer));
  }
  if (layers.empty() && !wanted.empty() && !names.empty()) {
    fail("{} has no layer \"{}\"{}", file.name, wanted,
         suggest(wanted, std::vector<std::string_view>(names.begin(), names.end())));
  }
  if (was_guessed && !has_doubtful_encoding(file)) {
    on_warning(fmt::format(
        "{} is not UTF-8, so it is read as Windows-1252. If its names look wrong, {}", file.name,
        format == VectorFormat::shapefile ? "put the encoding's name in a .cpg file beside it"
                                          : "save it as UTF-8"));
  }
  return layers;
}

}  // namespace isoglyph::gdal
