#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "scene/prepared_scene.hpp"

// The outputs that a GIS can lay over its own data.

namespace isoglyph {

/// Names of files, with their contents.
using NamedFiles = std::vector<std::pair<std::filesystem::path, std::string>>;

/// A TIFF, which is a GeoTIFF if the scene has a georeference. `frame` is that of `bitmap`, with
/// any margins of a page. An .aux.xml follows if the TIFF cannot hold the CRS, or if an old one is
/// there, which would override the TIFF. It needs GDAL.
NamedFiles geotiff_files_for(const std::filesystem::path& tiff, const Bitmap& bitmap,
                             const Scene& scene, const CpuTarget& frame, double dpi,
                             const Host& host);

/// The files that place a PNG or a JPEG of a scene: its world file, and the .aux.xml in which GDAL
/// and QGIS look for its CRS. Fails if the scene has no georeference.
NamedFiles world_files_for(const std::filesystem::path& image, const Scene& scene,
                           const CpuTarget& frame);

/// A Point in longitude and latitude for each label; docs/map-data.md lists the properties. Fails
/// if the scene has no georeference. Only Web Mercator and degrees need no GDAL.
std::string labels_to_geojson(const PreparedScene& prepared);

}  // namespace isoglyph
