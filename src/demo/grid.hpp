#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

// Grids of numbers over the map, and the noise that fills them. The terrain uses only arithmetic
// that IEEE 754 rounds exactly, so that the rivers match their labels on every machine.

namespace map {

inline constexpr int kWidth = 1600;
inline constexpr int kHeight = 1100;

struct Point {
  double x = 0;
  double y = 0;
};

inline Point between(Point a, Point b, double share) {
  return {a.x + ((b.x - a.x) * share), a.y + ((b.y - a.y) * share)};
}

inline double length(Point way) { return std::sqrt((way.x * way.x) + (way.y * way.y)); }
inline double distance(Point a, Point b) { return length({a.x - b.x, a.y - b.y}); }

inline double distance(Point p, Point from, Point to) {
  const Point way{to.x - from.x, to.y - from.y};
  const double along = ((p.x - from.x) * way.x) + ((p.y - from.y) * way.y);
  return distance(
      p,
      between(from, to, std::clamp(along / ((way.x * way.x) + (way.y * way.y) + 1e-12), 0.0, 1.0)));
}

inline double distance(Point p, std::span<const Point> line) {
  double least = 1e9;
  for (std::size_t i = 1; i < line.size(); ++i)
    least = std::min(least, distance(p, line[i - 1], line[i]));
  return least;
}

/// Smoothstep: 0 at `from` and 1 at `to`.
inline double ramp(double value, double from, double to) {
  const double t = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - (2 * t));
}

/// A pseudo-random number from 0 to 1.
inline double chance(int x, int y, int seed) {
  std::uint32_t n = (static_cast<std::uint32_t>(x) * 0x8DA6B343U) ^
                    (static_cast<std::uint32_t>(y) * 0xD8163841U) ^
                    (static_cast<std::uint32_t>(seed) * 0xCB1AB31FU);
  for (int round = 0; round < 2; ++round) n = (n ^ (n >> 15U)) * 0x2C1B3C6DU;
  return (n ^ (n >> 16U)) / 4294967296.0;
}

/// Fractal noise from about -1 to 1. The first octave has blobs of `size`, and each further octave
/// halves the size.
inline double noise(Point p, double size, int octaves, int seed, double roughness = 0.5) {
  double sum = 0;
  double weight = 1;
  for (p = {p.x / size, p.y / size}; octaves-- > 0; weight *= roughness) {
    p = {(0.8 * p.x) + (0.6 * p.y), (0.8 * p.y) - (0.6 * p.x)};
    const auto x = static_cast<int>(std::floor(p.x));
    const auto y = static_cast<int>(std::floor(p.y));
    const auto row = [&](int j) {
      const double left = chance(x, j, seed + octaves);
      return left + ((chance(x + 1, j, seed + octaves) - left) * ramp(p.x - x, 0, 1));
    };
    const double above = row(y);
    sum += weight * (above + ((row(y + 1) - above) * ramp(p.y - y, 0, 1)) - 0.5);
    p = {2 * p.x, 2 * p.y};
  }
  return 1.5 * sum;
}

/// One number for each pixel of the map at a scale of 1.
class Grid {
 public:
  static constexpr std::size_t kCells = std::size_t{kWidth} * kHeight;

  static std::size_t cell_at(int x, int y) {
    return static_cast<std::size_t>((std::clamp(y, 0, kHeight - 1) * kWidth) +
                                    std::clamp(x, 0, kWidth - 1));
  }
  static int column_of(std::size_t cell) { return static_cast<int>(cell % kWidth); }
  static int row_of(std::size_t cell) { return static_cast<int>(cell / kWidth); }
  static Point middle_of(std::size_t cell) { return {column_of(cell) + 0.5, row_of(cell) + 0.5}; }

  template <class Value>
  static Grid of(const Value& value_at) {
    Grid grid;
    for (std::size_t cell = 0; cell < kCells; ++cell) grid[cell] = value_at(middle_of(cell));
    return grid;
  }

  double& operator[](std::size_t cell) { return values_[cell]; }
  double operator[](std::size_t cell) const { return values_[cell]; }

  [[nodiscard]] double at(Point p) const {
    const auto x = static_cast<int>(std::floor(p.x - 0.5));
    const auto y = static_cast<int>(std::floor(p.y - 0.5));
    const auto row = [&](int j) {
      return values_[cell_at(x, j)] +
             ((values_[cell_at(x + 1, j)] - values_[cell_at(x, j)]) * (p.x - 0.5 - x));
    };
    return row(y) + ((row(y + 1) - row(y)) * (p.y - 0.5 - y));
  }

  [[nodiscard]] Point slope_at(Point p) const {
    return {at({p.x + 0.5, p.y}) - at({p.x - 0.5, p.y}),
            at({p.x, p.y + 0.5}) - at({p.x, p.y - 0.5})};
  }

  /// Applies a box blur of this radius, twice in each direction.
  [[nodiscard]] Grid blurred(int radius) const {
    Grid from = *this;
    Grid to;
    for (int pass = 0; pass < 4; ++pass) {
      // The window slides along the rows, and then down the columns.
      const int dx = pass % 2;
      const int dy = 1 - dx;
      for (std::size_t cell = 0; cell < kCells; ++cell) {
        const int x = column_of(cell);
        const int y = row_of(cell);
        const auto near = [&](int by) {
          return from[cell_at(x + (by * dx), y + (by * dy))] / ((2 * radius) + 1);
        };
        if (x * dx + y * dy > 0) {
          to[cell] = to[cell_at(x - dx, y - dy)] + near(radius) - near(-radius - 1);
          continue;
        }
        to[cell] = 0;
        for (int by = -radius; by <= radius; ++by) to[cell] += near(by);
      }
      std::swap(from, to);
    }
    return from;
  }

 private:
  std::vector<double> values_ = std::vector<double>(kCells);
};

}  // namespace map
