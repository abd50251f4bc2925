// Takes the place of jpeg.cpp in a build without TurboJPEG.

#include "base/error.hpp"
#include "image/jpeg.hpp"

namespace isoglyph {
namespace {

[[noreturn]] void fail_without_jpeg(const std::string& name) {
  fail(ErrorCode::unsupported,
       "{} is a JPEG, and this isoglyph was built without ISOGLYPH_WITH_JPEG; use a PNG", name);
}

}  // namespace

std::string encode_jpeg(ImageView<const std::uint8_t> /*image*/, int /*quality*/) {
  fail_without_jpeg("the output");
}

std::pair<int, int> read_jpeg_size(const std::string& name, std::string_view /*bytes*/) {
  fail_without_jpeg(name);
}

void decode_jpeg(const std::string& name, std::string_view /*bytes*/,
                 ImageView<std::uint8_t> /*image*/) {
  fail_without_jpeg(name);
}

}  // namespace isoglyph
