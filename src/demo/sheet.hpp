#pragma once

#include <filesystem>
#include <functional>

#include <isoglyph/scene.hpp>

#include "demo/grid.hpp"

namespace map {

using isoglyph::Color;

constexpr Color rgb(unsigned code, double alpha = 1) {
  return {(code >> 16U) / 255.0, ((code >> 8U) & 255U) / 255.0, (code & 255U) / 255.0, alpha};
}

Color mix(const Color& a, const Color& b, double share);

/// One layer of the map. Positions and lengths are in the map's pixels at a scale of 1.
class Sheet {
 public:
  explicit Sheet(int scale);

  /// Lays a colour over each pixel.
  void paint(const std::function<Color(Point)>& color_at);
  /// The coverage of a pixel whose centre is `depth` inside an edge.
  [[nodiscard]] double cover(double depth) const {
    return std::clamp((depth * scale_) + 0.5, 0.0, 1.0);
  }
  /// The coverage of a pixel whose centre is `away` from the middle of a line of this width.
  [[nodiscard]] double cover(double away, double width) const {
    return cover((width / 2) - away) - cover((-width / 2) - away);
  }

  /// These functions collect coverage, and `ink` then paints it once, so that overlapping strokes
  /// do not get darker.
  void stroke(Point from, Point to, double width);
  void stroke_dashed(std::span<const Point> line, double width, double dash, double gap);
  /// The corners must run clockwise.
  void fill_triangle(Point a, Point b, Point c);
  void ink(const Color& color);

  void save(const std::filesystem::path& path) const { isoglyph::save_png(bitmap_, path); }

  /// Ten copies of one busy place, with room for a caption under each.
  void save_swatches(const std::filesystem::path& path) const;

 private:
  void gather(Point middle, double radius, const std::function<double(Point)>& coverage_at);
  void blend(std::size_t pixel, const Color& color);

  int scale_;
  isoglyph::Bitmap bitmap_;
  std::vector<float> coverage_;
};

}  // namespace map
