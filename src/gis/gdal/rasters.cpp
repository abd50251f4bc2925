#include <cpl_conv.h>
#include <cpl_string.h>

#include "base/error.hpp"
#include "gis/gdal/parts.hpp"

namespace isoglyph::gdal {
namespace {

using OgrCrs = Owned<OGRSpatialReferenceH, OSRRelease>;

/// A TIFF's rows, as RGBA.
class TiffRows {
 public:
  explicit TiffRows(GisFile file) : file_(std::move(file)), folder_(file_, ".tif") {
    const Silence silence;
    dataset_ = open_dataset(folder_.path(".tif"), GDAL_OF_RASTER, {"GTiff"}, file_.name, "a TIFF",
                            silence);
    const int count = GDALGetRasterCount(dataset_.get());
    for (int i = 1; i <= count; ++i) {
      GDALRasterBandH band = GDALGetRasterBand(dataset_.get(), i);
      const GDALColorInterp meaning = GDALGetRasterColorInterpretation(band);
      if (meaning != GCI_AlphaBand && colors_.size() < 3) colors_.push_back(band);
    }
    if (colors_.size() == 2) colors_.pop_back();
    const GDALDataType type = colors_.empty() ? GDT_Unknown : GDALGetRasterDataType(colors_[0]);
    if (type != GDT_Byte && type != GDT_UInt16) {
      fail(ErrorCode::bad_image,
           "{} holds measurements ({}), not colours; make a picture of it first, with gdaldem "
           "hillshade or gdal_translate -ot Byte -scale",
           file_.name, GDALGetDataTypeName(type));
    }
    const char* bits = GDALGetMetadataItem(colors_[0], "NBITS", "IMAGE_STRUCTURE");
    const auto depth = bits != nullptr ? CPLAtof(bits) : GDALGetDataTypeSizeBits(type);
    brightest_ = static_cast<int>(std::exp2(std::clamp(depth, 1.0, 16.0))) - 1;
    palette_ = GDALGetRasterColorTable(colors_[0]);
  }

  [[nodiscard]] int width() const { return GDALGetRasterXSize(dataset_.get()); }
  [[nodiscard]] int height() const { return GDALGetRasterYSize(dataset_.get()); }

  void read(int row, std::uint8_t* rgba) {
    const Silence silence;
    const auto count = static_cast<std::size_t>(width());
    std::fill_n(rgba, 4 * count, 0);
    // A pixel is hidden only if every band lacks it, since pure red has no green or blue.
    for (GDALRasterBandH band : colors_) {
      read_levels(GDALGetMaskBand(band), row, silence);
      const bool is_wide = GDALGetRasterDataType(GDALGetMaskBand(band)) != GDT_Byte;
      for (std::size_t x = 0; x < count; ++x) {
        const auto alpha = static_cast<std::uint8_t>(is_wide ? levels_[x] / 257 : levels_[x]);
        rgba[(4 * x) + 3] = std::max(rgba[(4 * x) + 3], alpha);
      }
      if ((GDALGetMaskFlags(band) & GMF_NODATA) == 0) break;
    }
    for (std::size_t channel = 0; channel < 3; ++channel) {
      if (channel < colors_.size()) read_levels(colors_[channel], row, silence);
      for (std::size_t x = 0; x < count; ++x)
        rgba[(4 * x) + channel] = color_of(levels_[x], channel);
    }
    // GDAL would keep every block that it has decoded, up to a share of all memory.
    constexpr int kRowsKept = 1024;
    if (row % kRowsKept == kRowsKept - 1) GDALFlushCache(dataset_.get());
  }

 private:
  void read_levels(GDALRasterBandH band, int row, const Silence& silence) {
    levels_.resize(static_cast<std::size_t>(width()));
    if (GDALRasterIO(band, GF_Read, 0, row, width(), 1, levels_.data(), width(), 1, GDT_UInt16, 0,
                     0) != CE_None)
      fail(ErrorCode::bad_image, "{} is damaged ({}); save it again", file_.name, silence.error());
  }

  [[nodiscard]] std::uint8_t color_of(int level, std::size_t channel) const {
    if (palette_ == nullptr)
      return static_cast<std::uint8_t>(brightest_ == 255 ? level : level * 255 / brightest_);
    const GDALColorEntry* entry = GDALGetColorEntry(palette_, level);
    if (entry == nullptr) return 0;
    return static_cast<std::uint8_t>(std::array{entry->c1, entry->c2, entry->c3}.at(channel));
  }

  GisFile file_;
  MemoryFolder folder_;
  Dataset dataset_;
  std::vector<GDALRasterBandH> colors_;  ///< Grey or a palette's index; or red, green and blue.
  GDALColorTableH palette_ = nullptr;
  int brightest_ = 255;
  std::vector<std::uint16_t> levels_;
};

/// GDAL reads a .prj only beside a shapefile, though other programs write one beside an image.
std::string crs_in_prj(const GisFile& file) {
  const auto found = file.companions.find(".prj");
  if (found == file.companions.end()) return "";
  CPLStringList lines(CSLTokenizeString2(found->second.c_str(), "\r\n", 0));
  const OgrCrs crs(OSRNewSpatialReference(nullptr));
  if (OSRImportFromESRI(crs.get(), lines.List()) != OGRERR_NONE)
    fail(ErrorCode::bad_document, "the .prj file beside {} holds no CRS; mend or remove it",
         file.name);
  return text_of_crs(crs.get());
}

}  // namespace

PictureRows open_tiff(GisFile file) {
  const auto rows = std::make_shared<TiffRows>(std::move(file));
  return {rows->width(), rows->height(),
          [rows](int row, std::uint8_t* rgba) { rows->read(row, rgba); }};
}

std::optional<Scene::Georeference> locate_image(const GisFile& file) {
  const Silence silence;
  const MemoryFolder folder(file, ".image");
  if (const auto found = file.companions.find(".aux.xml"); found != file.companions.end())
    folder.add(".image.aux.xml", found->second);
  const Dataset dataset = open_dataset(folder.path(".image"), GDAL_OF_RASTER,
                                       {"GTiff", "PNG", "JPEG"}, file.name, "an image", silence);
  std::array<double, 6> affine{};
  if (GDALGetGeoTransform(dataset.get(), affine.data()) != CE_None) {
    if (file.companions.contains(".wld"))
      fail(ErrorCode::bad_document,
           "the world file beside {} needs six numbers, one on each line; mend or remove it",
           file.name);
    if (GDALGetGCPCount(dataset.get()) == 0) return std::nullopt;
  }
  const auto [left, x_per_column, x_per_row, top, y_per_column, y_per_row] = affine;
  const double width = GDALGetRasterXSize(dataset.get());
  const double height = GDALGetRasterYSize(dataset.get());
  constexpr double kMostSkewPixels = 0.1;
  if (!(std::abs(x_per_row) * height < kMostSkewPixels * x_per_column) ||
      !(std::abs(y_per_column) * width < kMostSkewPixels * -y_per_row) ||
      GDALGetGCPCount(dataset.get()) > 0) {
    fail(ErrorCode::bad_image,
         "{} is rotated, flipped or placed by control points; make it north-up first, with "
         "gdalwarp",
         file.name);
  }
  std::string crs = text_of_crs(GDALGetSpatialRef(dataset.get()));
  if (crs.empty()) crs = crs_in_prj(file);
  return Scene::Georeference{crs, left, top + (height * y_per_row), left + (width * x_per_column),
                             top};
}

EncodedTiff encode_tiff(const Bitmap& bitmap,
                        const std::optional<Scene::Georeference>& georeference, double dpi) {
  register_drivers();
  const Silence silence;
  const ScopedOption one_file("GDAL_PAM_ENABLED", "NO");
  bool is_opaque = true;
  for (std::size_t i = 3; i < bitmap.pixels.size(); i += 4) is_opaque &= bitmap.pixels[i] == 255;
  const int bands = is_opaque ? 3 : 4;
  std::vector<const char*> options{"COMPRESS=DEFLATE", "PREDICTOR=2", "PHOTOMETRIC=RGB"};
  if (!is_opaque) options.push_back("ALPHA=NON-PREMULTIPLIED");
  options.push_back(nullptr);
  const MemoryFolder folder;
  const std::string path = folder.path(".tif");
  Dataset dataset(GDALCreate(GDALGetDriverByName("GTiff"), path.c_str(), bitmap.width,
                             bitmap.height, bands, GDT_Byte, options.data()));
  if (!dataset) fail(ErrorCode::io_error, "GDAL cannot make a TIFF: {}", silence.error());
  if (georeference) {
    const auto& [crs, left, bottom, right, top] = *georeference;
    std::array<double, 6> affine{left, (right - left) / bitmap.width, 0, top,
                                 0,    (bottom - top) / bitmap.height};
    GDALSetGeoTransform(dataset.get(), affine.data());
    if (!crs.empty()) GDALSetProjection(dataset.get(), wkt_of(crs).c_str());
  }
  for (const char* tag : {"TIFFTAG_XRESOLUTION", "TIFFTAG_YRESOLUTION"})
    GDALSetMetadataItem(dataset.get(), tag, fmt::format("{:g}", dpi).c_str(), nullptr);
  GDALSetMetadataItem(dataset.get(), "TIFFTAG_RESOLUTIONUNIT", "2", nullptr);  // Inches.
  // NOLINTNEXTLINE(*-const-cast): GDAL has one function for reading and for writing.
  auto* pixels = const_cast<std::uint8_t*>(bitmap.pixels.data());
  const CPLErr outcome = GDALDatasetRasterIO(dataset.get(), GF_Write, 0, 0, bitmap.width,
                                             bitmap.height, pixels, bitmap.width, bitmap.height,
                                             GDT_Byte, bands, nullptr, 4, 4 * bitmap.width, 1);
  dataset.reset();
  vsi_l_offset size = 0;
  const GByte* bytes = VSIGetMemFileBuffer(path.c_str(), &size, FALSE);
  if (outcome != CE_None || bytes == nullptr)
    fail(ErrorCode::io_error, "GDAL cannot write the TIFF: {}", silence.error());
  const Dataset written =
      open_dataset(path, GDAL_OF_RASTER, {"GTiff"}, "the output", "a TIFF", silence);
  return {{reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)},
          GDALGetSpatialRef(written.get()) != nullptr};
}

}  // namespace isoglyph::gdal
