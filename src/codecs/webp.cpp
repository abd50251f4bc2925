#include <algorithm>
#include <memory>

#include <webp/decode.h>
#include <webp/demux.h>

#include "base/error.hpp"
#include "codecs/parts.hpp"

namespace isoglyph::codecs {
namespace {

WebPData data_of(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

[[noreturn]] void fail_as_damaged_webp(const std::string& name) {
  fail(ErrorCode::bad_image, "{} is a damaged WebP; save it again", name);
}

/// Decodes when the first row is wanted, so that the caller can check the size before that.
class WebpRows {
 public:
  WebpRows(std::string name, std::string_view bytes) : name_(std::move(name)), bytes_(bytes) {}

  const std::uint8_t* pixels() {
    if (pixels_ != nullptr) return pixels_;
    // This decoder takes still pictures too, and gives RGBA with straight alpha.
    const WebPData data = data_of(bytes_);
    decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
    int milliseconds = 0;
    if (!decoder_ || WebPAnimDecoderGetNext(decoder_.get(), &pixels_, &milliseconds) == 0)
      fail_as_damaged_webp(name_);
    return pixels_;
  }

 private:
  std::string name_;
  std::string bytes_;
  std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder_{
      nullptr, WebPAnimDecoderDelete};
  std::uint8_t* pixels_ = nullptr;  ///< The decoder owns them.
};

}  // namespace

PictureRows open_webp(const std::string& name, std::string_view bytes) {
  PictureRows rows;
  if (WebPGetInfo(data_of(bytes).bytes, bytes.size(), &rows.width, &rows.height) == 0)
    fail_as_damaged_webp(name);
  const std::ptrdiff_t stride = std::ptrdiff_t{4} * rows.width;
  rows.read = [stride, webp = std::make_shared<WebpRows>(name, bytes)](int row,
                                                                       std::uint8_t* rgba) {
    std::copy_n(webp->pixels() + (row * stride), stride, rgba);
  };
  return rows;
}

std::string webp_chunk(std::string_view bytes, const char* type) {
  const WebPData data = data_of(bytes);
  const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> chunks(WebPDemux(&data),
                                                                        WebPDemuxDelete);
  WebPChunkIterator found{};
  if (!chunks || WebPDemuxGetChunk(chunks.get(), type, 1, &found) == 0) return "";
  return {reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size};
}

}  // namespace isoglyph::codecs
