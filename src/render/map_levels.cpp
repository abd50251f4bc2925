#include "render/map_levels.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "image/image.hpp"
#include "image/rgba.hpp"

namespace isoglyph {
namespace {

ImageView<std::uint8_t> resized(MapLevels::Level& level, int width, int height) {
  level.width = width;
  level.height = height;
  level.texels.resize(static_cast<std::size_t>(level.stride()) *
                      static_cast<std::size_t>(height + 1));
  return {reinterpret_cast<std::uint8_t*>(level.texels.data()), width, height, 4,
          std::ptrdiff_t{4} * level.stride()};
}

void halve(ImageView<const std::uint8_t> from, ImageView<std::uint8_t> to) {
  for (int y = 0; y < to.height; ++y) {
    for (int x = 0; x < to.width; ++x) {
      const std::uint8_t* above = from.pixel(2 * x, 2 * y);
      const std::uint8_t* below = above + from.stride;
      // Ties go up and down in turn, so that the levels do not drift.
      const int bias = 1 + ((x + y) % 2);
      for (int c = 0; c < 4; ++c)
        to.pixel(x, y)[c] = static_cast<std::uint8_t>(
            (above[c] + above[c + 4] + below[c] + below[c + 4] + bias) / 4);
    }
  }
}

}  // namespace

void MapLevels::load(const CpuMap& map, const std::uint8_t* pixels) {
  const std::ptrdiff_t stride = checked_stride("a map", pixels, map.width, map.stride_bytes);
  if (map.width < 1 || map.height < 1) fail("a map needs a width and a height");
  frame_ = map_frame_of(padded_area(map.area, map.width, map.height));
  const ImageView<std::uint8_t> copy =
      resized(levels_[0], padded_side(map.width), padded_side(map.height));
  for (int y = 0; y < copy.height; ++y) {
    std::copy_n(pixels + (std::min(y, map.height - 1) * stride), std::ptrdiff_t{4} * map.width,
                copy.pixel(0, y));
    for (int x = map.width; x < copy.width; ++x)
      std::copy_n(copy.pixel(map.width - 1, y), 4, copy.pixel(x, y));
    premultiply(copy.row(y));
  }
}

void MapLevels::make_mipmaps() {
  for (std::size_t i = 1; i < levels_.size(); ++i) {
    Level& from = levels_.at(i - 1);
    halve(resized(from, from.width, from.height),
          resized(levels_.at(i), from.width / 2, from.height / 2));
  }
}

MapArea padded_area(const MapArea& area, int width, int height) {
  return {area.left, area.top, area.width * padded_side(width) / width,
          area.height * padded_side(height) / height};
}

Cell map_frame_of(const MapArea& area) {
  const std::array frame{area.left, area.top, 1 / area.width, 1 / area.height};
  if (!std::ranges::all_of(frame, [](double number) { return std::abs(number) < 1e12; }))
    fail("a map needs the area that it covers, in the labels' pixels");
  return to_cell(frame[0], frame[1], frame[2], frame[3]);
}

int last_level_for(double deviation_texels) {
  int level = 0;
  while (level < core::kLastMapLevel && 3.01 * deviation_texels >= (5 << level)) ++level;
  return level;
}

}  // namespace isoglyph
