#include "image/jpeg.hpp"

#include <memory>

#include <turbojpeg.h>

#include "base/error.hpp"

namespace isoglyph {

std::string encode_jpeg(ImageView<const std::uint8_t> image, int quality) {
  if (quality < 1 || quality > 100) fail("a JPEG's quality is from 1 to 100, not {}", quality);
  const std::unique_ptr<void, decltype(&tjDestroy)> jpeg(tjInitCompress(), tjDestroy);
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
