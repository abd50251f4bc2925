#include "image/decode.hpp"

#include <algorithm>
#include <fstream>
#include <optional>

#include <spng.h>
#include <turbojpeg.h>

#include "base/error.hpp"
#include "base/files.hpp"

namespace isoglyph {
namespace {

constexpr std::size_t kMaxJpegBytes = std::size_t{2} << 30U;

int read_from_stream(spng_ctx* /*png*/, void* stream, void* to, std::size_t count) {
  const bool is_read = static_cast<bool>(static_cast<std::ifstream*>(stream)->read(
      static_cast<char*>(to), static_cast<std::streamsize>(count)));
  return is_read ? 0 : SPNG_IO_EOF;
}

}  // namespace

class PictureReader::State {
 public:
  explicit State(const std::filesystem::path& path)
      : name_(path.string()), file_(path, std::ios::binary) {
    if (file_.peek() == 0x89) {
      open_png();
    } else {
      jpeg_bytes_ = read_file(path, kMaxJpegBytes);
      open_jpeg();
    }
  }

  void read(ImageView<std::uint8_t> rows) {
    if (next_row_ == 0) start();
    for (int y = 0; y < rows.height; ++y, ++next_row_) {
      if (whole_) {
        std::ranges::fill(rows.row(y), 255);
        const ImageView<std::uint8_t> all = whole_->view();
        for (int x = 0; x < width; ++x)
          std::copy_n(all.pixel(x, next_row_), all.channels, rows.pixel(x, y));
      } else if (const int error = spng_decode_row(png_.get(), rows.pixel(0, y), rows.row_size());
                 error != SPNG_EOI) {
        check_png(error);
      }
    }
  }

  int width = 0;
  int height = 0;

 private:
  void check_png(int error) const {
    if (error != 0) fail("{} is damaged ({}); save it again", name_, spng_strerror(error));
  }
  void check_jpeg(int error) const {
    if (error != 0)
      fail("{} cannot be read ({}); save it again, and as RGB if it is CMYK", name_,
           tjGetErrorStr2(jpeg_.get()));
  }
  [[nodiscard]] const unsigned char* jpeg_data() const {
    return reinterpret_cast<const unsigned char*>(jpeg_bytes_.data());
  }

  void open_png() {
    png_.reset(spng_ctx_new(0));
    spng_ihdr header{};
    check_png(spng_set_png_stream(png_.get(), read_from_stream, &file_));
    check_png(spng_get_ihdr(png_.get(), &header));
    require_drawable_size(name_, header.width, header.height);
    width = static_cast<int>(header.width);
    height = static_cast<int>(header.height);
    is_interlaced_ = header.interlace_method != 0;
  }

  void open_jpeg() {
    if (!jpeg_bytes_.starts_with("\xFF\xD8"))
      fail("{} is neither a PNG nor a JPEG; save it as one of those", name_);
    jpeg_.reset(tjInitDecompress());
    int unused = 0;
    check_jpeg(tjDecompressHeader3(jpeg_.get(), jpeg_data(), jpeg_bytes_.size(), &width, &height,
                                   &unused, &unused));
    require_drawable_size(name_, width, height);
  }

  void start() {
    if (png_ && !is_interlaced_) {
      check_png(spng_decode_image(png_.get(), nullptr, 0, SPNG_FMT_RGBA8,
                                  SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
      return;
    }
    const ImageView<std::uint8_t> all = whole_.emplace(width, height, png_ ? 4 : 3).view();
    if (png_) {
      check_png(spng_decode_image(png_.get(), all.first_row,
                                  all.row_size() * static_cast<std::size_t>(height), SPNG_FMT_RGBA8,
                                  SPNG_DECODE_TRNS));
      return;
    }
    check_jpeg(tjDecompress2(jpeg_.get(), jpeg_data(), jpeg_bytes_.size(), all.first_row, width, 0,
                             height, TJPF_RGB, 0));
    std::string().swap(jpeg_bytes_);
  }

  std::string name_;
  std::ifstream file_;
  std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png_{nullptr, spng_ctx_free};
  bool is_interlaced_ = false;
  std::unique_ptr<void, decltype(&tjDestroy)> jpeg_{nullptr, tjDestroy};
  std::string jpeg_bytes_;
  std::optional<Image<std::uint8_t>> whole_;  ///< With its top row first.
  int next_row_ = 0;
};

PictureReader::PictureReader(const std::filesystem::path& path)
    : state_(std::make_unique<State>(path)) {}
PictureReader::PictureReader(PictureReader&&) noexcept = default;
PictureReader& PictureReader::operator=(PictureReader&&) noexcept = default;
PictureReader::~PictureReader() = default;

int PictureReader::width() const { return state_->width; }
int PictureReader::height() const { return state_->height; }
void PictureReader::read(ImageView<std::uint8_t> rows) { state_->read(rows); }

void require_drawable_size(const std::string& what, double width, double height) {
  if (std::max(width, height) > kMaxPictureSide ||
      width * height > static_cast<double>(kMaxPicturePixels)) {
    fail("{} is {:g} x {:g} pixels, over the limit of {} a side and {} in all; make it smaller",
         what, width, height, kMaxPictureSide, kMaxPicturePixels);
  }
}

Image<std::uint8_t> read_picture(const std::filesystem::path& path) {
  PictureReader reader(path);
  Image<std::uint8_t> image(reader.width(), reader.height(), 4);
  reader.read(image.view().flipped());
  return image;
}

}  // namespace isoglyph
