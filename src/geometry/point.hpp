#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace isoglyph {

// Coordinate spaces. All have y up; images flip it when they are stored.
struct Design;  ///< The units that a shape was drawn in, such as font units.
struct Em;      ///< 1 is the font size.
struct Texel;   ///< Texel (i, j) is sampled at (i + 0.5, j + 0.5).

/// A displacement or a direction.
struct Vec2 {
  double x = 0;
  double y = 0;
  friend bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
constexpr double dot(Vec2 a, Vec2 b) { return (a.x * b.x) + (a.y * b.y); }
/// Positive when `b` points to the left of `a`.
constexpr double cross(Vec2 a, Vec2 b) { return (a.x * b.y) - (a.y * b.x); }
constexpr Vec2 left_of(Vec2 a) { return {-a.y, a.x}; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

/// The zero vector stays zero.
inline Vec2 unit(Vec2 a) {
  const double size = length(a);
  return size > 0 ? a * (1 / size) : Vec2{};
}

template <class Space>
struct Point {
  double x = 0;
  double y = 0;
  friend bool operator==(Point, Point) = default;
  friend constexpr Vec2 operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point operator+(Point a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
};

/// An axis-aligned box, which starts out containing nothing.
template <class Space>
struct Bounds {
  double left = std::numeric_limits<double>::infinity();
  double bottom = std::numeric_limits<double>::infinity();
  double right = -std::numeric_limits<double>::infinity();
  double top = -std::numeric_limits<double>::infinity();

  friend bool operator==(const Bounds&, const Bounds&) = default;

  [[nodiscard]] double width() const { return right - left; }
  [[nodiscard]] double height() const { return top - bottom; }
  [[nodiscard]] bool has_area() const { return left < right && bottom < top; }

  void include(Point<Space> p) {
    left = std::min(left, p.x);
    bottom = std::min(bottom, p.y);
    right = std::max(right, p.x);
    top = std::max(top, p.y);
  }

  void include(const Bounds& other) {
    left = std::min(left, other.left);
    bottom = std::min(bottom, other.bottom);
    right = std::max(right, other.right);
    top = std::max(top, other.top);
  }

  [[nodiscard]] Bounds grown(double margin) const {
    return {left - margin, bottom - margin, right + margin, top + margin};
  }
};

/// Places a shape on a field.
struct Projection {
  double texels_per_unit = 1;
  Point<Texel> origin;  ///< Where the shape's (0, 0) lands.
};

constexpr Point<Texel> to_texels(Point<Design> p, const Projection& projection) {
  return projection.origin + (Vec2{p.x, p.y} * projection.texels_per_unit);
}

}  // namespace isoglyph
