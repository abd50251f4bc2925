#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "image/image.hpp"
#include "isoglyph/host.hpp"

namespace isoglyph {

/// A picture that is read or drawn may be this wide or high, and have this many pixels.
inline constexpr int kMaxPictureSide = 32768;
inline constexpr std::int64_t kMaxPicturePixels = std::int64_t{1}
                                                  << (sizeof(void*) < 8 ? 27U : 29U);

/// Fails, naming `what`, if that is past the limits.
void require_drawable_size(const std::string& what, double width, double height);

/// Whether a file that starts with these bytes is a TIFF or a BigTIFF, in either byte order.
inline bool is_tiff(std::string_view start) {
  return start.starts_with("II*") || start.starts_with("II+") ||
         (start.starts_with("MM") && start.size() > 3 && (start[3] == '*' || start[3] == '+'));
}

/// Reads a PNG, a JPEG or a TIFF from the top down: as RGBA, with straight alpha and no colour
/// management. A TIFF needs GDAL.
/// A JPEG or an interlaced PNG is decoded whole when its first rows are wanted.
class PictureReader {
 public:
  PictureReader(const std::filesystem::path& path, const Host& host);
  PictureReader(const PictureReader&) = delete;
  PictureReader(PictureReader&&) noexcept;
  PictureReader& operator=(const PictureReader&) = delete;
  PictureReader& operator=(PictureReader&&) noexcept;
  ~PictureReader();

  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  /// The next rows, the first of them into `rows`' first.
  void read(ImageView<std::uint8_t> rows);

 private:
  class State;
  std::unique_ptr<State> state_;
};

Image<std::uint8_t> read_picture(const std::filesystem::path& path, const Host& host);

/// As `read_picture`, for a PNG in memory. Errors call it `name`.
Image<std::uint8_t> decode_png(std::string_view bytes, const std::string& name);

}  // namespace isoglyph
