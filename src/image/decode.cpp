#include "image/decode.hpp"

#include <algorithm>
#include <memory>

#include <spng.h>
#include <turbojpeg.h>

#include "base/error.hpp"
#include "base/files.hpp"

namespace isoglyph {
namespace {

constexpr std::size_t kMaxPictureFileBytes = std::size_t{2} << 30U;

Image<std::uint8_t> decode_png(const std::string& name, const std::string& bytes) {
  const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
  const auto check = [&](int error) {
    if (error != 0) fail("{} is damaged ({}); save it again", name, spng_strerror(error));
  };
  spng_ihdr header{};
  check(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
  check(spng_get_ihdr(png.get(), &header));
  require_drawable_size(name, header.width, header.height);
  Image<std::uint8_t> image(static_cast<int>(header.width), static_cast<int>(header.height), 4);
  const ImageView<std::uint8_t> view = image.view();
  check(spng_decode_image(png.get(), view.first_row, view.row_size() * header.height,
                          SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  for (int y = 0; y < view.height / 2; ++y)
    std::ranges::swap_ranges(view.row(y), view.flipped().row(y));
  return image;
}

Image<std::uint8_t> decode_jpeg(const std::string& name, const std::string& bytes) {
  const std::unique_ptr<void, decltype(&tjDestroy)> jpeg(tjInitDecompress(), tjDestroy);
  const auto check = [&](int error) {
    if (error != 0)
      fail("{} cannot be read ({}); save it again as RGB", name, tjGetErrorStr2(jpeg.get()));
  };
  const auto* data = reinterpret_cast<const unsigned char*>(bytes.data());
  int width = 0;
  int height = 0;
  int unused = 0;
  check(tjDecompressHeader3(jpeg.get(), data, bytes.size(), &width, &height, &unused, &unused));
  require_drawable_size(name, width, height);
  Image<std::uint8_t> image(width, height, 4);
  check(tjDecompress2(jpeg.get(), data, bytes.size(), image.view().first_row, width, 0, height,
                      TJPF_RGBA, TJFLAG_BOTTOMUP));
  return image;
}

}  // namespace

void require_drawable_size(const std::string& what, double width, double height) {
  if (std::max(width, height) > kMaxPictureSide ||
      width * height > static_cast<double>(kMaxPicturePixels)) {
    fail("{} is {:g} x {:g} pixels, over the limit of {} a side and {} in all; make it smaller",
         what, width, height, kMaxPictureSide, kMaxPicturePixels);
  }
}

Image<std::uint8_t> read_picture(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, kMaxPictureFileBytes);
  if (bytes.starts_with("\x89PNG")) return decode_png(path.string(), bytes);
  if (bytes.starts_with("\xFF\xD8")) return decode_jpeg(path.string(), bytes);
  fail("{} is neither a PNG nor a JPEG; save it as one of those", path.string());
}

}  // namespace isoglyph
