#pragma once

#include "gis/gdal/session.hpp"
#include "place/features.hpp"

// The module's functions. Those that `Gis` has too are described there.

namespace isoglyph::gdal {

// archives.cpp
std::map<std::string, std::string> unpack(const GisFile& archive);

// geometry.cpp
/// Adds a geometry's points, lines and polygons to a feature. Arcs become lines.
void add_geometry(OGRGeometryH geometry, placing::Feature& feature);
std::vector<placing::Area> clip_polygon(const placing::Area& polygon, const placing::Area& region);
std::vector<placing::Polyline> clip_line(const placing::Polyline& line,
                                         const placing::Area& region);

// vectors.cpp and tables.cpp
std::vector<placing::Layer> read_layers(const GisFile& file, VectorFormat format,
                                        const std::string& wanted, const OnWarning& on_warning);
placing::Layer read_csv(const GisFile& file, const OnWarning& on_warning);
void require_feature_count(const std::string& name, std::size_t count);

// crs.cpp
CrsInfo describe_crs(const std::string& crs);
bool is_same_crs(const std::string& one, const std::string& other);
std::unique_ptr<CrsTransform> make_transform(const std::string& crs);
/// Fails if PROJ does not know the CRS.
std::string wkt_of(const std::string& crs);

// rasters.cpp
PictureRows open_tiff(GisFile file);
std::optional<Scene::Georeference> locate_image(const GisFile& file);
EncodedTiff encode_tiff(const Bitmap& bitmap,
                        const std::optional<Scene::Georeference>& georeference, double dpi);

}  // namespace isoglyph::gdal
