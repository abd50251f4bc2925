#include "shape/test_render.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "field/decode.hpp"

namespace isoglyph {

template <class T>
Image<std::uint8_t> render_field(ImageView<const T> field, Range range_texels, int width,
                                 int height, bool each_channel) {
  Image<std::uint8_t> image(width, height, each_channel ? std::max(field.channels, 3) : 1);
  const ImageView<std::uint8_t> out = image.view();
  const double pixels_per_texel =
      static_cast<double>(width + height) / (field.width + field.height);
  const auto shade = [&](double distance) {
    const double coverage = std::clamp((distance * pixels_per_texel) + 0.5, 0.0, 1.0);
    return static_cast<std::uint8_t>(std::ceil((255 * coverage) - 0.5));
  };
  parallel_for(height, [&](int y) {
    for (int x = 0; x < width; ++x) {
      const Point<Texel> at{(x + 0.5) * field.width / width, (y + 0.5) * field.height / height};
      if (each_channel && field.channels > 1) {
        const std::array<double, 4> values = interpolate(field, at);
        std::transform(
            values.begin(), values.begin() + out.channels, out.pixel(x, y),
            [&](double v) { return shade(range_texels.outer + (v * range_texels.width())); });
      } else {
        std::fill_n(out.pixel(x, y), out.channels, shade(distance_at(field, range_texels, at)));
      }
    }
  });
  return image;
}

template Image<std::uint8_t> render_field(ImageView<const std::uint8_t>, Range, int, int, bool);
template Image<std::uint8_t> render_field(ImageView<const float>, Range, int, int, bool);

}  // namespace isoglyph
