#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

#include "base/numbers.hpp"
#include "isoglyph/map_labels.hpp"
#include "place/features.hpp"
#include "place/view.hpp"

// The space that a live map is solved in. It has y down, and at zoom z a unit is 2^z pixels. Level
// L is the zooms from L up to L + 1.

namespace isoglyph::live {

using placing::Box;
using placing::OrientedBox;
using placing::Polyline;

/// A box in the world. Its `bottom` is its least y.
using Extent = Bounds<Design>;

inline Extent extent_at(Vec2 at) { return {at.x, at.y, at.x, at.y}; }
inline Extent shifted(const Extent& box, double x) {
  return {box.left + x, box.bottom, box.right + x, box.top};
}
inline bool touch(const Extent& a, const Extent& b) {
  return a.left <= b.right && b.left <= a.right && a.bottom <= b.top && b.bottom <= a.top;
}

inline constexpr int kLastLevel = 24;
inline constexpr double kNoZoom = std::numeric_limits<double>::infinity();

inline int level_of(double zoom) {
  return std::min(static_cast<int>(std::floor(zoom)), kLastLevel);
}
inline double scale_of(int level) { return std::ldexp(1.0, level); }

struct World {
  MapCoordinates coordinates = MapCoordinates::degrees;

  [[nodiscard]] bool is_earth() const { return coordinates == MapCoordinates::degrees; }
  /// At the Earth's first level, the Earth is two town cells wide.
  [[nodiscard]] int first_level() const { return is_earth() ? -2 : -20; }
  [[nodiscard]] Vec2 from_data(Vec2 at) const {
    constexpr double kLastLatitude = 85.0511287798066;
    if (!is_earth()) return {at.x, coordinates == MapCoordinates::y_up ? -at.y : at.y};
    const double north =
        std::asinh(std::tan(std::clamp(at.y, -kLastLatitude, kLastLatitude) * kDegree));
    return Vec2{0.5 + (at.x / 360), 0.5 - (north / kDegree / 360)} * placing::kEarthPixels;
  }
};

inline std::uint64_t mixed(std::uint64_t hash, std::uint64_t more) {
  hash = (hash ^ more) * 0x9E3779B97F4A7C15U;
  hash = (hash ^ (hash >> 32U)) * 0xD6E8FEB86659FD93U;
  return hash ^ (hash >> 32U);
}
/// This hash is the same on every system, because it breaks ties between names.
inline std::uint64_t mixed(std::uint64_t hash, std::string_view text) {
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return mixed(hash, text.size());
}
inline std::uint64_t mixed(std::uint64_t hash, Vec2 at) {
  return mixed(mixed(hash, std::bit_cast<std::uint64_t>(at.x)), std::bit_cast<std::uint64_t>(at.y));
}

/// A square of a grid. A cell's size in pixels is the same at each level, so cells form a quadtree.
struct GridCell {
  int level = 0;
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend bool operator==(const GridCell&, const GridCell&) = default;
  [[nodiscard]] GridCell parent() const { return {level - 1, x >> 1, y >> 1}; }
  [[nodiscard]] Extent extent(double cell_pixels) const {
    const double side = cell_pixels / scale_of(level);
    const Vec2 corner = Vec2{static_cast<double>(x), static_cast<double>(y)} * side;
    return {corner.x, corner.y, corner.x + side, corner.y + side};
  }
  struct Hash {
    std::size_t operator()(const GridCell& cell) const {
      return static_cast<std::size_t>(cell.hash());
    }
  };
  [[nodiscard]] std::uint64_t hash() const {
    return mixed(static_cast<std::uint64_t>((x * 64) + level) * 0x100000001B3U,
                 static_cast<std::uint64_t>(y));
  }
};

inline GridCell cell_at(Vec2 at, int level, double cell_pixels) {
  const Vec2 place = at * (scale_of(level) / cell_pixels);
  return {level, static_cast<std::int64_t>(std::floor(place.x)),
          static_cast<std::int64_t>(std::floor(place.y))};
}

/// Calls `visit(cell, shift)` for the cells that touch the extent. On the Earth each cell is one of
/// the main copy, and `shift` moves its contents east to where the extent is.
template <class Visit>
// NOLINTNEXTLINE(misc-no-recursion): a visit may settle a name, which visits its neighbours.
void for_each_cell(World world, const Extent& extent, int level, double cell_pixels,
                   const Visit& visit) {
  const GridCell first = cell_at({extent.left, extent.bottom}, level, cell_pixels);
  const GridCell last = cell_at({extent.right, extent.top}, level, cell_pixels);
  const double side = cell_pixels / scale_of(level);
  // The number of cells across the Earth is a power of two.
  const std::int64_t mask =
      world.is_earth() ? static_cast<std::int64_t>(placing::kEarthPixels / side) - 1 : -1;
  for (std::int64_t y = first.y; y <= last.y; ++y) {
    for (std::int64_t x = first.x; x <= last.x; ++x)
      visit(GridCell{level, x & mask, y}, static_cast<double>(x - (x & mask)) * side);
  }
}

/// The order in which names choose their positions: the greatest rank first. A rank depends only on
/// its own feature. The hash shuffles equal ranks, which avoids long chains of names that wait for
/// each other.
struct Rank {
  float priority = 0;
  float importance = 0;
  std::uint64_t hash = 0;

  friend auto operator<=>(const Rank&, const Rank&) = default;
};

/// Includes `least`, and excludes `most`.
struct ZoomRange {
  double least = -kNoZoom;
  double most = kNoZoom;

  [[nodiscard]] bool contains(double zoom) const { return zoom >= least && zoom < most; }
  [[nodiscard]] bool meets_level(int level) const { return least < level + 1 && most > level; }
};

}  // namespace isoglyph::live
