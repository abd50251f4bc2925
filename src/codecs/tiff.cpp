#include <algorithm>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <memory>
#include <vector>

#include <tiffio.h>

#include "base/error.hpp"
#include "codecs/parts.hpp"

namespace isoglyph::codecs {
namespace {

/// A TIFF in memory, whose bytes must outlive this. libtiff prints nothing about it.
class OpenTiff {
 public:
  explicit OpenTiff(std::string_view bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), pass_over, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), pass_over, nullptr);
    // "m" turns mapping off, so that the last two functions are not needed.
    tiff_ = TIFFClientOpenExt(
        "", "rm", this, read, read, seek, [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return static_cast<OpenTiff*>(self)->bytes_.size(); },
        nullptr, nullptr, options.get());
  }
  OpenTiff(const OpenTiff&) = delete;
  OpenTiff(OpenTiff&&) = delete;
  OpenTiff& operator=(const OpenTiff&) = delete;
  OpenTiff& operator=(OpenTiff&&) = delete;
  ~OpenTiff() {
    if (tiff_ != nullptr) TIFFClose(tiff_);
  }

  /// Null if the file is damaged.
  [[nodiscard]] TIFF* get() const { return tiff_; }

 private:
  static int pass_over(TIFF* /*tiff*/, void* /*user*/, const char* /*module*/,
                       const char* /*format*/, va_list /*arguments*/) {
    return 1;
  }
  static tmsize_t read(thandle_t handle, void* to, tmsize_t count) {
    OpenTiff& self = *static_cast<OpenTiff*>(handle);
    if (self.at_ >= self.bytes_.size()) return 0;
    const std::size_t copied =
        self.bytes_.copy(static_cast<char*>(to), static_cast<std::size_t>(count), self.at_);
    self.at_ += copied;
    return static_cast<tmsize_t>(copied);
  }
  static toff_t seek(thandle_t handle, toff_t offset, int from) {
    OpenTiff& self = *static_cast<OpenTiff*>(handle);
    if (from != SEEK_CUR) self.at_ = from == SEEK_END ? self.bytes_.size() : 0;
    return self.at_ += offset;
  }

  std::string_view bytes_;
  toff_t at_ = 0;
  TIFF* tiff_ = nullptr;
};

/// Decodes a band of whole strips or tiles at a time.
class TiffBands {
 public:
  TiffBands(std::string name, std::string bytes)
      : name_(std::move(name)), bytes_(std::move(bytes)), file_(bytes_) {
    if (file_.get() == nullptr) fail_as_damaged();
    if (std::array<char, 1024> cause{};
        TIFFRGBAImageBegin(&image_, file_.get(), 1, cause.data()) == 0) {
      fail(ErrorCode::bad_image, "{} is a TIFF that cannot be drawn ({}); save it as 8-bit RGB",
           name_, cause.data());
    }
    image_.req_orientation = image_.orientation;
    TIFFGetFieldDefaulted(file_.get(),
                          TIFFIsTiled(file_.get()) != 0 ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                          &band_rows_);
    band_rows_ = std::max(band_rows_, 1U);
  }
  TiffBands(const TiffBands&) = delete;
  TiffBands(TiffBands&&) = delete;
  TiffBands& operator=(const TiffBands&) = delete;
  TiffBands& operator=(TiffBands&&) = delete;
  ~TiffBands() { TIFFRGBAImageEnd(&image_); }

  [[nodiscard]] int width() const { return static_cast<int>(std::min(image_.width, kLongest)); }
  [[nodiscard]] int height() const { return static_cast<int>(std::min(image_.height, kLongest)); }

  void read(std::uint32_t row, std::uint8_t* rgba) {
    const std::size_t width = image_.width;
    if (row % band_rows_ == 0) {
      const std::uint32_t count = std::min(band_rows_, image_.height - row);
      band_.resize(width * count);
      image_.row_offset = static_cast<int>(row);
      if (TIFFRGBAImageGet(&image_, band_.data(), image_.width, count) == 0) fail_as_damaged();
    }
    for (const std::uint32_t pixel : std::span(band_).subspan(row % band_rows_ * width, width)) {
      // libtiff gives each colour times the alpha.
      const std::uint32_t alpha = TIFFGetA(pixel);
      for (const std::uint32_t level : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel)}) {
        *rgba++ = static_cast<std::uint8_t>(
            std::min(((255 * level) + (alpha / 2)) / std::max(alpha, 1U), 255U));
      }
      *rgba++ = static_cast<std::uint8_t>(alpha);
    }
  }

 private:
  static constexpr std::uint32_t kLongest = INT_MAX;

  [[noreturn]] void fail_as_damaged() const {
    fail(ErrorCode::bad_image, "{} is a damaged TIFF; save it again", name_);
  }

  std::string name_;
  std::string bytes_;
  OpenTiff file_;
  TIFFRGBAImage image_{};
  std::uint32_t band_rows_ = 1;
  std::vector<std::uint32_t> band_;
};

}  // namespace

PictureRows open_tiff(const std::string& name, std::string bytes) {
  const auto bands = std::make_shared<TiffBands>(name, std::move(bytes));
  return {bands->width(), bands->height(), [bands](int row, std::uint8_t* rgba) {
            bands->read(static_cast<std::uint32_t>(row), rgba);
          }};
}

PictureMetadata tiff_metadata(std::string_view bytes) {
  const OpenTiff file(bytes);
  if (file.get() == nullptr) return {};
  std::uint16_t orientation = ORIENTATION_TOPLEFT;
  TIFFGetField(file.get(), TIFFTAG_ORIENTATION, &orientation);
  std::uint32_t size = 0;
  const char* profile = "";
  TIFFGetField(file.get(), TIFFTAG_ICCPROFILE, &size, &profile);
  return {.orientation = orientation, .icc_profile = {profile, size}};
}

}  // namespace isoglyph::codecs
