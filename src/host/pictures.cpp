#include "host/pictures.hpp"

#include <algorithm>
#include <memory>

#include "base/error.hpp"
#include "base/paths.hpp"
#include "gis/gis.hpp"
#include "host/modules.hpp"
#include "host/picture_metadata.hpp"
#include "image/decode.hpp"
#include "image/jpeg.hpp"

namespace isoglyph {
namespace {

/// Null if this build has no module, or if the module cannot be loaded.
const Codecs* find_codecs() {
#ifdef ISOGLYPH_CODECS_MODULE
  static void* const kEntry = load_module(ISOGLYPH_CODECS_MODULE, kCodecsEntryPoint).entry_point;
  if (kEntry != nullptr) return reinterpret_cast<const Codecs* (*)()>(kEntry)();
#endif
  return nullptr;
}

PictureMetadata read_metadata(const std::filesystem::path& path, PictureFormat format,
                              Services& services) {
  if (format == PictureFormat::png) return read_png_metadata(services.open(path));
  if (format == PictureFormat::jpeg) return read_jpeg_metadata(services.open(path));
  const Codecs* codecs = format == PictureFormat::unknown ? nullptr : find_codecs();
  if (codecs == nullptr) return {};
  const std::string bytes = services.read(path, kMaxPictureFileBytes);
  if (format == PictureFormat::tiff) return codecs->tiff_metadata(bytes);
  return {.orientation = orientation_in_exif(codecs->webp_chunk(bytes, "EXIF")),
          .icc_profile = codecs->webp_chunk(bytes, "ICCP")};
}

ToSrgb conversion_for(const PictureMetadata& metadata) {
  const Codecs* codecs = metadata.describes_colors() ? find_codecs() : nullptr;
  return codecs != nullptr ? codecs->conversion_to_srgb(metadata) : nullptr;
}

std::span<std::uint8_t> rgba_row(std::uint8_t* rgba, int width) {
  return {rgba, 4 * static_cast<std::size_t>(width)};
}

/// With no profile, each ink takes away its share of one colour, as in a browser.
void mix_inks(std::span<std::uint8_t> pixels) {
  for (std::size_t i = 0; i < pixels.size(); i += 4) {
    for (std::uint8_t& level : pixels.subspan(i, 3))
      level = static_cast<std::uint8_t>(((level * pixels[i + 3]) + 127) / 255);
  }
}

PictureRows open_cmyk_jpeg(const std::string& name, std::string bytes, const ToSrgb& by_profile) {
  const std::pair<int, int> size = read_jpeg_size(name, bytes);
  const auto inks = std::make_shared<std::optional<Image<std::uint8_t>>>();
  const ToSrgb convert = by_profile ? by_profile : mix_inks;
  return {size.first, size.second, [=, bytes = std::move(bytes)](int row, std::uint8_t* rgba) {
            if (!*inks) decode_jpeg(name, bytes, inks->emplace(size.first, size.second, 4).view());
            const std::span<std::uint8_t> pixels = rgba_row(rgba, size.first);
            std::ranges::copy((*inks)->view().row(row), rgba);
            convert(pixels);
            for (std::size_t i = 3; i < pixels.size(); i += 4) pixels[i] = 255;
          }};
}

/// GDAL comes first, since only GDAL knows which pixels of a GeoTIFF have no data.
PictureRows open_tiff_rows(const std::string& name, std::string bytes, System& system) {
  Gis* gis = nullptr;
  try {
    gis = &system.gis("reading the TIFF " + name);
  } catch (const Error&) {
    const Codecs* codecs = find_codecs();
    if (codecs == nullptr) throw;
    return codecs->open_tiff(name, std::move(bytes));
  }
  return gis->open_tiff({name, std::move(bytes)});
}

PictureRows open_webp_rows(const std::string& name, std::string_view bytes) {
  const Codecs* codecs = find_codecs();
  if (codecs == nullptr) {
    fail(ErrorCode::unsupported,
         "{} is a WebP, and this isoglyph lacks its module for libwebp; save it as a PNG", name);
  }
  return codecs->open_webp(name, bytes);
}

PictureRows open_as_stored(const std::filesystem::path& path, PictureFormat format,
                           const PictureMetadata& metadata, Services& services) {
  const std::string name = path_text(path);
  const auto bytes = [&] { return services.read(path, kMaxPictureFileBytes); };
  if (metadata.is_cmyk) return open_cmyk_jpeg(name, bytes(), conversion_for(metadata));
  if (format == PictureFormat::tiff) return open_tiff_rows(name, bytes(), *services.system());
  if (format == PictureFormat::webp) return open_webp_rows(name, bytes());
  if (format == PictureFormat::unknown) {
    fail(ErrorCode::bad_image,
         "{} is neither a PNG nor a JPEG, a WebP or a TIFF; save it as one of those", name);
  }
  return open_png_or_jpeg(path, services);
}

PictureRows recolored(const PictureRows& stored, const ToSrgb& convert) {
  return {stored.width, stored.height, [=](int row, std::uint8_t* rgba) {
            stored.read(row, rgba);
            convert(rgba_row(rgba, stored.width));
          }};
}

/// Holds the whole picture, from when the first row is wanted.
PictureRows turned_upright(const PictureRows& stored, int orientation) {
  const bool is_transposed = orientation >= 5;
  // Along the stored axes.
  const bool mirrors_x = std::ranges::count(std::array{2, 3, 7, 8}, orientation) > 0;
  const bool mirrors_y = std::ranges::count(std::array{3, 4, 6, 7}, orientation) > 0;
  const auto whole = std::make_shared<std::optional<Image<std::uint8_t>>>();
  const int width = is_transposed ? stored.height : stored.width;
  const int height = is_transposed ? stored.width : stored.height;
  return {width, height, [=](int row, std::uint8_t* rgba) {
            if (!*whole) {
              const auto all = whole->emplace(stored.width, stored.height, 4).view();
              for (int y = 0; y < stored.height; ++y) stored.read(y, all.pixel(0, y));
            }
            const auto all = mirrors_y ? (*whole)->view().flipped() : (*whole)->view();
            for (int column = 0; column < width; ++column) {
              const int x = is_transposed ? row : column;
              const int y = is_transposed ? column : row;
              rgba = std::copy_n(all.pixel(mirrors_x ? stored.width - 1 - x : x, y), 4, rgba);
            }
          }};
}

}  // namespace

PictureRows open_any_picture(const std::filesystem::path& path, Services& services,
                             bool uses_metadata) {
  const PictureFormat format = picture_format_of_file(path, services);
  // Only a JPEG's own segments tell whether it is CMYK.
  const PictureMetadata metadata = uses_metadata || format == PictureFormat::jpeg
                                       ? read_metadata(path, format, services)
                                       : PictureMetadata();
  PictureRows rows = open_as_stored(path, format, metadata, services);
  require_drawable_size(path_text(path), rows.width, rows.height);
  if (!uses_metadata) return rows;
  if (const ToSrgb convert = metadata.is_cmyk ? nullptr : conversion_for(metadata))
    rows = recolored(rows, convert);
  return metadata.orientation > 1 ? turned_upright(rows, metadata.orientation) : rows;
}

PictureTraits traits_of_picture(const std::filesystem::path& path, Services& services) {
  const PictureMetadata metadata =
      read_metadata(path, picture_format_of_file(path, services), services);
  return {.is_turned = metadata.orientation > 1,
          .is_recolored = !metadata.is_cmyk && conversion_for(metadata),
          .is_cmyk = metadata.is_cmyk};
}

}  // namespace isoglyph
