#include "image/decode.hpp"

#include <algorithm>
#include <array>
#include <csetjmp>
#include <memory>
#include <optional>

#include <png.h>

#include "base/error.hpp"
#include "base/paths.hpp"
#include "base/services.hpp"
#include "image/jpeg.hpp"

namespace isoglyph {
namespace {

/// A PNG's rows, as RGBA.
class PngDecoder {
 public:
  /// Both must outlive it. The file's first byte has been read.
  PngDecoder(ByteReader& file, const std::string& name)
      : name_(&name),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, leave,
                                    [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, &file, [](png_structp png, png_bytep to, std::size_t count) {
      const ByteReader& read = *static_cast<ByteReader*>(png_get_io_ptr(png));
      if (read({reinterpret_cast<char*>(to), count}) < count) png_error(png, "it ends too soon");
    });
    png_set_sig_bytes(png_, 1);
  }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder(PngDecoder&&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  PngDecoder& operator=(PngDecoder&&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// Gives the width and the height.
  std::pair<double, double> read_header() {
    guarded([&] {
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png_, info_);
      png_set_expand(png_);
      png_set_strip_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
      passes = png_set_interlace_handling(png_);
    });
    return {png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
  }

  void read_row(std::uint8_t* row) {
    guarded([&] { png_read_row(png_, row, nullptr); });
  }

  int passes = 1;  ///< Over all the rows.

 private:
  [[noreturn]] static void leave(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  /// libpng jumps out of `work`, which must hold nothing that has a destructor.
  template <class Work>
  void guarded(const Work& work) {
    if (setjmp(png_jmpbuf(png_)) != 0)
      fail(ErrorCode::bad_image, "{} is damaged ({}); save it again", *name_, error_);
    work();
  }

  const std::string* name_;
  std::string error_;
  png_structp png_;
  png_infop info_;
};

class PngOrJpeg {
 public:
  PngOrJpeg(const std::filesystem::path& path, Services& services)
      : name_(path_text(path)), file_(services.open(path)) {
    if (std::array<char, 1> first{}; file_(first) == 1 && first[0] == '\x89') {
      open_png();
    } else {
      jpeg_bytes_ = services.read(path, kMaxPictureFileBytes);
      open_jpeg();
    }
  }

  void read(int row, std::uint8_t* rgba) {
    if (row == 0) start();
    if (!whole_) {
      png_->read_row(rgba);
      return;
    }
    const ImageView<std::uint8_t> all = whole_->view();
    for (int x = 0; x < width; ++x, rgba += 4) {
      rgba[3] = 255;
      std::copy_n(all.pixel(x, row), all.channels, rgba);
    }
  }

  int width = 0;
  int height = 0;

 private:
  void open_png() {
    png_ = std::make_unique<PngDecoder>(file_, name_);
    const auto [columns, rows] = png_->read_header();
    require_drawable_size(name_, columns, rows);
    width = static_cast<int>(columns);
    height = static_cast<int>(rows);
  }

  void open_jpeg() {
    if (!jpeg_bytes_.starts_with("\xFF\xD8"))
      fail(ErrorCode::bad_image, "{} is neither a PNG nor a JPEG; save it as one of those", name_);
    std::tie(width, height) = read_jpeg_size(name_, jpeg_bytes_);
    require_drawable_size(name_, width, height);
  }

  void start() {
    if (png_ && png_->passes == 1) return;
    const ImageView<std::uint8_t> all = whole_.emplace(width, height, png_ ? 4 : 3).view();
    if (png_) {
      for (int row = 0; row < png_->passes * height; ++row)
        png_->read_row(all.pixel(0, row % height));
      return;
    }
    decode_jpeg(name_, jpeg_bytes_, all);
    std::string().swap(jpeg_bytes_);
  }

  std::string name_;
  ByteReader file_;
  std::unique_ptr<PngDecoder> png_;
  std::string jpeg_bytes_;
  std::optional<Image<std::uint8_t>> whole_;  ///< With its top row first.
};

}  // namespace

PictureFormat picture_format_of(std::string_view start) {
  using namespace std::string_view_literals;
  if (start.starts_with('\x89')) return PictureFormat::png;
  if (start.starts_with("\xFF\xD8")) return PictureFormat::jpeg;
  if (start.starts_with("RIFF") && start.find("WEBP") == 8) return PictureFormat::webp;
  // TIFF and BigTIFF, in either byte order.
  for (const std::string_view signature : {"II*\0"sv, "II+\0"sv, "MM\0*"sv, "MM\0+"sv}) {
    if (start.starts_with(signature)) return PictureFormat::tiff;
  }
  return PictureFormat::unknown;
}

PictureFormat picture_format_of_file(const std::filesystem::path& path, Services& services) {
  std::array<char, 12> start{};  // WebP's signature is the longest.
  return picture_format_of({start.data(), services.open(path)(start)});
}

PictureRows open_png_or_jpeg(const std::filesystem::path& path, Services& services) {
  const auto decoder = std::make_shared<PngOrJpeg>(path, services);
  return {decoder->width, decoder->height,
          [decoder](int row, std::uint8_t* rgba) { decoder->read(row, rgba); }};
}

PictureReader::PictureReader(const std::filesystem::path& path, const Host& host,
                             bool uses_metadata) {
  Services& services = Services::of(host);
  System* system = services.system();
  rows_ = system != nullptr ? system->open_picture(path, services, uses_metadata)
                            : open_png_or_jpeg(path, services);
}

void PictureReader::read(ImageView<std::uint8_t> rows) {
  for (int y = 0; y < rows.height; ++y) rows_.read(next_row_++, rows.pixel(0, y));
}

PictureTraits picture_traits(const std::filesystem::path& path, const Host& host) {
  Services& services = Services::of(host);
  System* system = services.system();
  return system != nullptr ? system->picture_traits(path, services) : PictureTraits();
}

void require_drawable_size(const std::string& what, double width, double height) {
  if (std::max(width, height) > kMaxPictureSide ||
      width * height > static_cast<double>(kMaxPicturePixels)) {
    fail(ErrorCode::over_limit,
         "{} is {:g} x {:g} pixels, over the limit of {} a side and {} in all; make it smaller",
         what, width, height, kMaxPictureSide, kMaxPicturePixels);
  }
}

Image<std::uint8_t> read_picture(const std::filesystem::path& path, const Host& host) {
  PictureReader reader(path, host);
  Image<std::uint8_t> image(reader.width(), reader.height(), 4);
  reader.read(image.view().flipped());
  return image;
}

Image<std::uint8_t> decode_png(std::string_view bytes, const std::string& name) {
  if (!bytes.starts_with('\x89')) fail(ErrorCode::bad_image, "{} is not a PNG", name);
  ByteReader file = [rest = bytes.substr(1)](std::span<char> buffer) mutable {
    const std::size_t count = rest.copy(buffer.data(), buffer.size());
    rest.remove_prefix(count);
    return count;
  };
  PngDecoder png(file, name);
  const auto [width, height] = png.read_header();
  require_drawable_size(name, width, height);
  Image<std::uint8_t> image(static_cast<int>(width), static_cast<int>(height), 4);
  const ImageView<std::uint8_t> rows = image.view().flipped();
  for (int row = 0; row < png.passes * rows.height; ++row)
    png.read_row(rows.pixel(0, row % rows.height));
  return image;
}

}  // namespace isoglyph
