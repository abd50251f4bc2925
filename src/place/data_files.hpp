#pragma once

#include "formats/json_reader.hpp"
#include "gis/gis.hpp"
#include "isoglyph/place.hpp"
#include "place/features.hpp"

// Tells a file's format, and reads its layers. GeoJSON is read here, and the rest by GDAL.

namespace isoglyph::placing {

/// The layers of all the options' data, in order. The files are parsed in parallel. `on_file` is
/// told of each file that is read beside one of the data, such as a shapefile's table.
std::vector<Layer> load_layers(const PlaceOptions& options, const Host& host,
                               const JsonFile::OnFile& on_file);

/// The files beside a shapefile or an image that belong to it and exist, by the keys that
/// `GisFile::companions` has for them.
std::map<std::string, std::filesystem::path> companions_of(const std::filesystem::path& file,
                                                           const Host& host);

GisFile read_with_companions(const std::filesystem::path& file, std::size_t max_bytes,
                             const Host& host, const JsonFile::OnFile& on_file);

}  // namespace isoglyph::placing
