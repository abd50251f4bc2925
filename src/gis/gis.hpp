#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/system.hpp"
#include "geometry/point.hpp"
#include "isoglyph/scene.hpp"

// What GDAL and PROJ do for the other layers. A module that links both libraries implements it.
// The module is handed bytes, never paths, so the host alone decides which files are read.

namespace isoglyph {

namespace placing {
struct Layer;
}

/// Longitude and latitude. Here x is the longitude or the easting in every CRS.
inline constexpr const char* kDegreesCrs = "EPSG:4326";
inline constexpr const char* kWebMercatorCrs = "EPSG:3857";

/// For a file of map data, and for all that an archive unpacks to.
inline constexpr std::size_t kMaxMapDataBytes = std::size_t{256} << 20U;
inline constexpr std::size_t kMaxLayerFeatures = 2'000'000;
/// No map is this large in any unit, and sums of products of such stay finite.
inline constexpr double kLargestCoordinate = 1e12;

/// A file, with the files beside it that belong to it.
struct GisFile {
  std::string name;  ///< For messages.
  std::string bytes;
  /// By their extensions in lower case, such as ".dbf".
  std::map<std::string, std::string> companions{};
};

enum class VectorFormat : std::uint8_t {
  shapefile,
  geopackage,
  topojson,
  esri_json,
  kml,
  flatgeobuf,
  csv
};

struct CrsInfo {
  bool is_geographic = false;  ///< Its coordinates are angles.
  /// As PROJ strings have them, such as "proj" for the method and "lon_0". It may be empty.
  std::map<std::string, std::string> parameters{};
  double prime_meridian = 0;  ///< In degrees east of Greenwich.
  Vec2 middle_of_use{};       ///< In degrees, the middle of the area that the CRS is meant for.
};

struct EncodedTiff {
  std::string bytes;
  bool holds_crs = false;  ///< GeoTIFF has no keys for some projections, such as Equal Earth.
};

/// Converts between a CRS and degrees. Use it from one thread at a time.
class CrsTransform {
 public:
  CrsTransform() = default;
  CrsTransform(const CrsTransform&) = delete;
  CrsTransform(CrsTransform&&) = delete;
  CrsTransform& operator=(const CrsTransform&) = delete;
  CrsTransform& operator=(CrsTransform&&) = delete;
  virtual ~CrsTransform() = default;

  // A point that cannot be converted becomes infinite.
  virtual void from_degrees(std::span<Vec2> points) = 0;
  virtual void to_degrees(std::span<Vec2> points) = 0;
};

/// Any thread may call it.
class Gis {
 public:
  using Ring = std::vector<Vec2>;
  using Polygon = std::vector<Ring>;

  Gis() = default;
  Gis(const Gis&) = delete;
  Gis(Gis&&) = delete;
  Gis& operator=(const Gis&) = delete;
  Gis& operator=(Gis&&) = delete;
  virtual ~Gis() = default;

  /// The members of a zip file by their paths, or the contents of a gzip file under the name "".
  virtual std::map<std::string, std::string> unpack(const GisFile& archive) = 0;
  /// The layers that have geometry, or only the layer `wanted` if that is not empty.
  virtual std::vector<placing::Layer> read_layers(const GisFile& file, VectorFormat format,
                                                  const std::string& wanted,
                                                  const OnWarning& on_warning) = 0;

  virtual CrsInfo describe_crs(const std::string& crs) = 0;
  virtual bool is_same_crs(const std::string& one, const std::string& other) = 0;
  virtual std::unique_ptr<CrsTransform> make_transform(const std::string& crs) = 0;
  /// The parts of a shape that lie within `region`. The shape's rings may cross themselves.
  virtual std::vector<Polygon> clip_polygon(const Polygon& polygon, const Polygon& region) = 0;
  virtual std::vector<Ring> clip_line(const Ring& line, const Polygon& region) = 0;

  virtual PictureRows open_tiff(GisFile file) = 0;
  /// Where a TIFF, a PNG or a JPEG lies. The result's `crs` is empty if the files state none.
  virtual std::optional<Scene::Georeference> locate_image(const GisFile& file) = 0;
  virtual EncodedTiff encode_tiff(const Bitmap& bitmap,
                                  const std::optional<Scene::Georeference>& georeference,
                                  double dpi) = 0;
};

/// The name of the module's one export, a function that returns its `Gis*`.
inline constexpr const char* kGisEntryPoint = "isoglyph_gis";

}  // namespace isoglyph
