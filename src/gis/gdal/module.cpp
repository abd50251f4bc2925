// The module that links GDAL and PROJ. Loading those takes many times as long as most commands do,
// so the host loads this only when it is needed.

#include "gis/gdal/parts.hpp"

namespace isoglyph::gdal {
namespace {

class GdalGis final : public Gis {
 public:
  std::map<std::string, std::string> unpack(const GisFile& archive) override {
    return gdal::unpack(archive);
  }
  std::vector<placing::Layer> read_layers(const GisFile& file, VectorFormat format,
                                          const std::string& wanted,
                                          const OnWarning& on_warning) override {
    return gdal::read_layers(file, format, wanted, on_warning);
  }

  CrsInfo describe_crs(const std::string& crs) override { return gdal::describe_crs(crs); }
  bool is_same_crs(const std::string& one, const std::string& other) override {
    return gdal::is_same_crs(one, other);
  }
  std::unique_ptr<CrsTransform> make_transform(const std::string& crs) override {
    return gdal::make_transform(crs);
  }
  std::vector<Polygon> clip_polygon(const Polygon& polygon, const Polygon& region) override {
    return gdal::clip_polygon(polygon, region);
  }
  std::vector<Ring> clip_line(const Ring& line, const Polygon& region) override {
    return gdal::clip_line(line, region);
  }

  PictureRows open_tiff(GisFile file) override { return gdal::open_tiff(std::move(file)); }
  std::optional<Scene::Georeference> locate_image(const GisFile& file) override {
    return gdal::locate_image(file);
  }
  EncodedTiff encode_tiff(const Bitmap& bitmap,
                          const std::optional<Scene::Georeference>& georeference,
                          double dpi) override {
    return gdal::encode_tiff(bitmap, georeference, dpi);
  }
};

}  // namespace
}  // namespace isoglyph::gdal

extern "C" __attribute__((visibility("default"))) isoglyph::Gis* isoglyph_gis() {
  static isoglyph::gdal::GdalGis gis;
  return &gis;
}
