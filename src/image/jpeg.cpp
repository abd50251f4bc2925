#include "image/jpeg.hpp"

#include <memory>

#include <turbojpeg.h>

#include "base/error.hpp"

namespace isoglyph {
namespace {

using JpegHandle = std::unique_ptr<void, decltype(&tjDestroy)>;

/// Some phones write a wrong spectral end in the scan's header, which a sequential JPEG does not
/// use. TurboJPEG tells only of its first warning, so the file must also be seen to be whole.
bool is_harmless(tjhandle jpeg, std::string_view bytes) {
  return tjGetErrorCode(jpeg) == TJERR_WARNING &&
         std::string_view(tjGetErrorStr2(jpeg)).starts_with("Invalid SOS parameters") &&
         bytes.find("\xFF\xD9", bytes.rfind("\xFF\xDA")) != std::string_view::npos;
}

/// `read` takes TurboJPEG's handle, the bytes and their number, and returns TurboJPEG's status.
void with_decoder(const std::string& name, std::string_view bytes, const auto& read) {
  const JpegHandle jpeg(tjInitDecompress(), tjDestroy);
  if (read(jpeg.get(), reinterpret_cast<const unsigned char*>(bytes.data()),
           static_cast<unsigned long>(bytes.size())) != 0 &&
      !is_harmless(jpeg.get(), bytes)) {
    fail(ErrorCode::bad_image, "{} cannot be read ({}); save it again", name,
         tjGetErrorStr2(jpeg.get()));
  }
}

}  // namespace

std::pair<int, int> read_jpeg_size(const std::string& name, std::string_view bytes) {
  std::pair<int, int> size;
  with_decoder(name, bytes, [&](tjhandle jpeg, const unsigned char* data, unsigned long count) {
    int unused = 0;
    return tjDecompressHeader3(jpeg, data, count, &size.first, &size.second, &unused, &unused);
  });
  if (size.first < 1 || size.second < 1)
    fail(ErrorCode::bad_image, "{} cannot be read (it has no image); save it again", name);
  return size;
}

void decode_jpeg(const std::string& name, std::string_view bytes, ImageView<std::uint8_t> image) {
  with_decoder(name, bytes, [&](tjhandle jpeg, const unsigned char* data, unsigned long count) {
    return tjDecompress2(jpeg, data, count, image.first_row, image.width, 0, image.height,
                         image.channels == 4 ? TJPF_CMYK : TJPF_RGB, 0);
  });
}

std::string encode_jpeg(ImageView<const std::uint8_t> image, int quality) {
  if (quality < 1 || quality > 100) fail("a JPEG's quality is from 1 to 100, not {}", quality);
  const JpegHandle jpeg(tjInitCompress(), tjDestroy);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  const int error =
      tjCompress2(jpeg.get(), image.first_row, image.width, static_cast<int>(image.stride),
                  image.height, TJPF_RGBA, &bytes, &size, TJSAMP_444, quality, TJFLAG_ACCURATEDCT);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> owner(bytes, tjFree);
  if (error != 0) fail("cannot make a JPEG: {}", tjGetErrorStr2(jpeg.get()));
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace isoglyph
