#include "image/rgba.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/error.hpp"

namespace isoglyph {

void premultiply(std::span<std::uint8_t> pixels) {
  for (auto pixel = pixels.begin(); pixel != pixels.end(); pixel += 4) {
    const int alpha = pixel[3];
    if (alpha == 255) continue;
    for (int c = 0; c < 3; ++c)
      pixel[c] = static_cast<std::uint8_t>(((pixel[c] * alpha) + 127) / 255);
  }
}

void draw_over(std::span<const std::uint8_t> top, double opacity, std::span<std::uint8_t> bottom) {
  const auto level = [](float value) {
    return static_cast<std::uint8_t>(value + 0.5F);  // NOLINT(*-roundings): never negative.
  };
  const auto factor = static_cast<float>(opacity);
  auto to = bottom.begin();
  for (auto from = top.begin(); from != top.end(); from += 4, to += 4) {
    const float own = static_cast<float>(from[3]) * factor;
    if (own == 0) continue;
    if (own == 255) {
      std::copy_n(from, 4, to);
      continue;
    }
    const float alpha = own + (static_cast<float>(to[3]) * (1 - (own / 255)));
    const float share = own / alpha;
    for (int c = 0; c < 3; ++c)
      to[c] = level(static_cast<float>(to[c]) + (static_cast<float>(from[c] - to[c]) * share));
    to[3] = level(alpha);
  }
}

std::ptrdiff_t checked_stride(std::string_view what, const std::uint8_t* pixels, int width,
                              std::ptrdiff_t stride_bytes) {
  const std::ptrdiff_t row_bytes = std::ptrdiff_t{4} * width;
  if (pixels == nullptr || (stride_bytes != 0 && std::abs(stride_bytes) < row_bytes))
    fail("{} needs pixels, and a stride of at least four times its width", what);
  return stride_bytes != 0 ? stride_bytes : row_bytes;
}

}  // namespace isoglyph
