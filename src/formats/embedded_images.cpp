#include "formats/embedded_images.hpp"

#include <algorithm>
#include <cmath>

#include "base/services.hpp"
#include "formats/bitmap_files.hpp"

namespace isoglyph {
namespace {

constexpr std::size_t kMaxImageBytes = std::size_t{512} << 20U;
/// libxml2, and so librsvg, refuses an attribute of over 10 MB, and Base64 adds a third.
constexpr std::size_t kMaxStripBytes = 7'000'000;
/// Enough for a viewer that shows the image at an eighth of its size.
constexpr int kOverlapRows = 16;

/// Gives a row its share of the alpha. Two rows whose shares add up to 1, drawn one over the other,
/// hide just as much as the whole row did.
void share_alpha(Bitmap& strip, int row, double share) {
  const std::size_t size = 4 * static_cast<std::size_t>(strip.width);
  const std::span pixels =
      std::span(strip.pixels).subspan(static_cast<std::size_t>(row) * size, size);
  for (std::size_t i = 3; i < size; i += 4) {
    pixels[i] = static_cast<std::uint8_t>(
        std::lround(255 * (1 - std::pow(1 - (pixels[i] / 255.0), share))));
  }
}

/// With several strips, each must have more rows of its own than the overlap.
std::vector<ImageStrip> cut_into_strips(const Bitmap& whole, int count, bool as_jpeg) {
  const auto start_of = [&](int row) {
    return whole.pixels.begin() + (std::ptrdiff_t{4} * whole.width * row);
  };
  std::vector<ImageStrip> strips;
  for (int i = 0; i < count; ++i) {
    const int top = whole.height * i / count;
    const int bottom = std::min((whole.height * (i + 1) / count) + kOverlapRows, whole.height);
    Bitmap strip{whole.width, bottom - top, {start_of(top), start_of(bottom)}};
    for (int row = 0; row < kOverlapRows; ++row) {
      const double share = (row + 0.5) / kOverlapRows;
      if (i > 0) share_alpha(strip, row, share);
      if (i + 1 < count) share_alpha(strip, strip.height - 1 - row, share);
    }
    strips.push_back(
        {as_jpeg ? encode_jpeg(strip, kRewrittenJpegQuality) : png_of(strip), top, bottom});
  }
  return strips;
}

/// Readers of SVG differ in which other formats they draw, and in which metadata they use.
bool is_drawn_alike_everywhere(PictureFormat format, const FlatLayer& layer, const Host& host) {
  if (format != PictureFormat::png && format != PictureFormat::jpeg) return false;
  const PictureTraits traits = picture_traits(layer.image, host);
  return !traits.is_turned && !traits.is_recolored && !traits.is_cmyk;
}

}  // namespace

Bitmap read_bitmap(PictureReader& reader) {
  Bitmap bitmap{reader.width(), reader.height()};
  const std::ptrdiff_t stride = std::ptrdiff_t{4} * bitmap.width;
  bitmap.pixels.resize(static_cast<std::size_t>(stride * bitmap.height));
  reader.read({bitmap.pixels.data(), bitmap.width, bitmap.height, 4, stride});
  return bitmap;
}

std::vector<ImageStrip> strips_for_svg(const FlatLayer& layer, const Host& host) {
  PictureReader reader = layer.open_image(host);
  std::string bytes = Services::of(host).read(layer.image, kMaxImageBytes);
  const PictureFormat format = picture_format_of(bytes);
  if (bytes.size() <= kMaxStripBytes && is_drawn_alike_everywhere(format, layer, host))
    return {{std::move(bytes)}};

  const Bitmap whole = read_bitmap(reader);
  const auto size_of = [](const ImageStrip& strip) { return strip.file.size(); };
  const int most_strips = std::max(whole.height / (kOverlapRows + 1), 1);
  int count = static_cast<int>(bytes.size() / kMaxStripBytes) + 1;
  while (true) {
    count = std::min(count, most_strips);
    std::vector<ImageStrip> strips = cut_into_strips(whole, count, format == PictureFormat::jpeg);
    const std::size_t largest = size_of(*std::ranges::max_element(strips, {}, size_of));
    if (largest <= kMaxStripBytes || count == most_strips) return strips;
    count *= static_cast<int>(largest / kMaxStripBytes) + 1;
  }
}

}  // namespace isoglyph
