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

/// The two texels round the middle of one of the next level, and the second's share of 256.
struct Pair {
  int first = 0;
  int second = 0;
  int share = 0;
};

Pair pair_for(int index, int from_size, int to_size) {
  const double middle = ((index + 0.5) * from_size / to_size) - 0.5;
  const auto first = static_cast<int>(middle);
  return {first, std::min(first + 1, from_size - 1), static_cast<int>((middle - first) * 256)};
}

void halve(ImageView<const std::uint8_t> from, ImageView<std::uint8_t> to) {
  for (int y = 0; y < to.height; ++y) {
    const Pair rows = pair_for(y, from.height, to.height);
    for (int x = 0; x < to.width; ++x) {
      const Pair columns = pair_for(x, from.width, to.width);
      for (int c = 0; c < 4; ++c) {
        const auto in_row = [&](int row) {
          return (from.pixel(columns.first, row)[c] * (256 - columns.share)) +
                 (from.pixel(columns.second, row)[c] * columns.share);
        };
        const int sum =
            (in_row(rows.first) * (256 - rows.share)) + (in_row(rows.second) * rows.share);
        // Ties go up and down in turn, so that the levels do not drift.
        to.pixel(x, y)[c] = static_cast<std::uint8_t>((sum + 32767 + ((x + y) % 2)) / 65536);
      }
    }
  }
}

}  // namespace

void MapLevels::load(const CpuMap& map, const std::uint8_t* pixels) {
  const std::ptrdiff_t stride = checked_stride("a map", pixels, map.width, map.stride_bytes);
  if (map.width < 1 || map.height < 1) fail("a map needs a width and a height");
  frame_ = map_frame_of(map.area);
  const ImageView<std::uint8_t> copy = resized(levels_[0], map.width, map.height);
  for (int y = 0; y < map.height; ++y) {
    std::copy_n(pixels + (y * stride), copy.row_size(), copy.pixel(0, y));
    premultiply(copy.row(y));
  }
}

void MapLevels::make_mipmaps() {
  for (std::size_t i = 1; i < levels_.size(); ++i) {
    Level& from = levels_.at(i - 1);
    halve(resized(from, from.width, from.height),
          resized(levels_.at(i), std::max(from.width / 2, 1), std::max(from.height / 2, 1)));
  }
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
