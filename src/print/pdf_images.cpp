#include "print/pdf_images.hpp"

#include <algorithm>
#include <optional>

#include "base/services.hpp"
#include "formats/bitmap_files.hpp"
#include "formats/embedded_images.hpp"
#include "image/decode.hpp"
#include "image/png.hpp"

namespace isoglyph {
namespace {

std::string image_entries(int width, int height, int channels) {
  return fmt::format(
      "/Type/XObject/Subtype/Image/Width {}/Height {}/BitsPerComponent 8/ColorSpace/{}", width,
      height, channels == 1 ? "DeviceGray" : "DeviceRGB");
}

/// Returns the number of channels if PDF can hold this JPEG unchanged. The JPEG must be grey or
/// colour, with 8 bits and Huffman coding.
std::optional<int> plain_jpeg_channels(std::string_view bytes) {
  const auto at = [&](std::size_t i) { return static_cast<std::uint8_t>(bytes[i]); };
  if (!bytes.starts_with("\xFF\xD8")) return std::nullopt;
  for (std::size_t i = 2; i + 9 < bytes.size() && at(i) == 0xFF;
       i += 2 + (std::size_t{at(i + 2)} * 256) + at(i + 3)) {
    const bool is_huffman_frame = at(i + 1) >= 0xC0 && at(i + 1) <= 0xC2;
    if (is_huffman_frame && at(i + 4) == 8 && (at(i + 9) == 1 || at(i + 9) == 3)) return at(i + 9);
  }
  return std::nullopt;
}

/// A PDF reader takes no notice of a JPEG's own metadata, so that has to be applied to the pixels.
bool must_rewrite_jpeg(const FlatLayer& layer, const Host& host) {
  const PictureTraits traits = picture_traits(layer.image, host);
  return traits.is_cmyk || (layer.uses_metadata && (traits.is_turned || traits.is_recolored));
}

/// The colours and the alpha of a picture, which PDF keeps apart.
class SplitImage {
 public:
  SplitImage(int width, int height) : colors_(width, height, 3), alpha_(width, height, 1) {}

  /// `y` counts from the top.
  void set_row(int y, const std::uint8_t* rgba) {
    std::uint8_t* color = colors_.view().flipped().pixel(0, y);
    for (std::uint8_t& alpha : alpha_.view().flipped().row(y)) {
      color = std::copy_n(rgba, 3, color);
      alpha = rgba[3];
      is_opaque_ = is_opaque_ && alpha == 255;
      rgba += 4;
    }
  }

  /// Returns the image's stream, and adds its alpha to `file` as a separate image.
  [[nodiscard]] std::string body(PdfFile& file) const {
    if (is_opaque_) return stream_of(colors_.view(), "");
    const PdfObject mask = file.add_shared(stream_of(alpha_.view(), ""));
    return stream_of(colors_.view(), fmt::format("/SMask {} 0 R", mask));
  }

 private:
  static std::string stream_of(ImageView<const std::uint8_t> image, std::string_view more) {
    return pdf_stream(
        fmt::format("{}{}/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors {}/Columns {}>>",
                    image_entries(image.width, image.height, image.channels), more, image.channels,
                    image.width),
        png_image_data(image));
  }

  Image<std::uint8_t> colors_, alpha_;
  bool is_opaque_ = true;
};

}  // namespace

PdfObject add_image_file(PdfFile& file, const FlatLayer& layer, const Host& host) {
  constexpr std::size_t kMaxImageBytes = std::size_t{1} << 30U;
  PictureReader reader = layer.open_image(host);
  const std::string bytes = Services::of(host).read(layer.image, kMaxImageBytes);
  if (picture_format_of(bytes) == PictureFormat::jpeg && must_rewrite_jpeg(layer, host)) {
    return file.add(
        pdf_stream(image_entries(reader.width(), reader.height(), 3) + "/Filter/DCTDecode",
                   encode_jpeg(read_bitmap(reader), kRewrittenJpegQuality)));
  }
  // Decode every row, even of a JPEG that is copied, so that a damaged file is refused here and not
  // by the printer.
  const int width = reader.width();
  SplitImage split(width, reader.height());
  Image<std::uint8_t> row(width, 1, 4);
  for (int y = 0; y < reader.height(); ++y) {
    reader.read(row.view());
    split.set_row(y, row.view().first_row);
  }
  const std::optional<int> channels = plain_jpeg_channels(bytes);
  if (!channels) return file.add(split.body(file));
  return file.add(
      pdf_stream(image_entries(width, reader.height(), *channels) + "/Filter/DCTDecode", bytes));
}

void draw_image(PdfFile& file, PdfContent& content, PdfObject image, const Affine& place,
                double opacity) {
  content.add("q {} cm", pdf_matrix(place * Affine{{1, 0}, {0, -1}, {0, 1}}));
  draw_object(file, content, image, {opacity});
  content.add("Q");
}

void draw_bitmap(PdfFile& file, PdfContent& content, const PlacedBitmap& placed, double opacity) {
  const auto& [width, height, pixels] = placed.bitmap;
  if (pixels.empty()) return;
  SplitImage split(width, height);
  for (int y = 0; y < height; ++y)
    split.set_row(y, pixels.data() + (std::ptrdiff_t{4} * width * y));
  draw_image(file, content, file.add_shared(split.body(file)),
             placed.place * scaling(width, height), opacity);
}

}  // namespace isoglyph
