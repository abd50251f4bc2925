#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/system.hpp"
#include "image/image.hpp"
#include "isoglyph/host.hpp"

namespace isoglyph {

/// A picture that is read or drawn may be this wide or high, and have this many pixels.
inline constexpr int kMaxPictureSide = 32768;
inline constexpr std::int64_t kMaxPicturePixels = std::int64_t{1}
                                                  << (sizeof(void*) < 8 ? 27U : 29U);
inline constexpr std::size_t kMaxPictureFileBytes = std::size_t{2} << 30U;

/// Fails, naming `what`, if that is past the limits.
void require_drawable_size(const std::string& what, double width, double height);

enum class PictureFormat : std::uint8_t { unknown, png, jpeg, tiff, webp };

/// From the first bytes of a file.
PictureFormat picture_format_of(std::string_view start);
PictureFormat picture_format_of_file(const std::filesystem::path& path, Services& services);

/// Reads a picture from the top down, as RGBA with straight alpha. The engine reads PNG and JPEG.
/// The host adds TIFF, WebP and CMYK, and for `uses_metadata`, orientation and colour profiles.
/// A JPEG, a WebP, an interlaced PNG or a picture that is turned is decoded whole when its first
/// rows are wanted.
class PictureReader {
 public:
  PictureReader(const std::filesystem::path& path, const Host& host, bool uses_metadata = false);

  [[nodiscard]] int width() const { return rows_.width; }
  [[nodiscard]] int height() const { return rows_.height; }
  /// The next rows, the first of them into `rows`' first.
  void read(ImageView<std::uint8_t> rows);

 private:
  PictureRows rows_;
  int next_row_ = 0;
};

/// The engine's own part of `PictureReader`.
PictureRows open_png_or_jpeg(const std::filesystem::path& path, Services& services);

/// All false in a build with no host layer.
PictureTraits picture_traits(const std::filesystem::path& path, const Host& host);

/// As it is stored, since the texels of a texture or an atlas may be data.
Image<std::uint8_t> read_picture(const std::filesystem::path& path, const Host& host);

/// As `read_picture`, for a PNG in memory. Errors call it `name`.
Image<std::uint8_t> decode_png(std::string_view bytes, const std::string& name);

}  // namespace isoglyph
