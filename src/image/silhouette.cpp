// Marching squares over the centres of the pixels, and then Douglas and Peucker's simplification.

#include <algorithm>
#include <cmath>
#include <vector>

#include "image/picture.hpp"

namespace isoglyph {
namespace {

constexpr double kHalfOpaque = 127.5;
/// Just over the ripple that linear interpolation leaves along a straight, smoothed edge.
constexpr double kSilhouetteTolerancePixels = 0.125;
/// Islands and holes with less area are noise, which a halo would turn into blots.
constexpr double kSpeckSquarePixels = 2;
/// The search for a line's farthest point is quadratic at worst, so a line spans no more points.
constexpr std::size_t kMostPointsPerLine = 1024;

/// A pixel that is inside, and the step to a neighbour that is outside.
struct EdgeCrossing {
  int x = 0, y = 0;
  int out_x = -1, out_y = 0;

  bool operator==(const EdgeCrossing&) const = default;
};

int opacity_at(ImageView<const std::uint8_t> pixels, int x, int y) {
  return x >= 0 && y >= 0 && x < pixels.width && y < pixels.height ? pixels.pixel(x, y)[3] : 0;
}

/// Goes on with the inside on the right, so that islands run clockwise.
EdgeCrossing next_crossing(ImageView<const std::uint8_t> pixels, const EdgeCrossing& at) {
  const int x = at.x + at.out_y;
  const int y = at.y - at.out_x;
  const int ahead = opacity_at(pixels, x, y);
  const int diagonal = opacity_at(pixels, x + at.out_x, y + at.out_y);
  const int behind =
      opacity_at(pixels, at.x, at.y) + opacity_at(pixels, at.x + at.out_x, at.y + at.out_y);
  // Pixels that touch only at a corner are joined if the mean at that corner is inside.
  if (diagonal > kHalfOpaque &&
      (ahead > kHalfOpaque || ahead + diagonal + behind > 4 * kHalfOpaque))
    return {x + at.out_x, y + at.out_y, -at.out_y, at.out_x};
  if (ahead > kHalfOpaque) return {x, y, at.out_x, at.out_y};
  return {at.x, at.y, at.out_y, -at.out_x};
}

/// In pixels, with the first point again at the end. Marks the crossings that face left.
std::vector<Vec2> trace_ring(ImageView<const std::uint8_t> pixels, const EdgeCrossing& start,
                             ImageView<bool> is_traced) {
  std::vector<Vec2> ring;
  for (EdgeCrossing at = start;; at = next_crossing(pixels, at)) {
    const int inside = opacity_at(pixels, at.x, at.y);
    const double share =
        (inside - kHalfOpaque) / (inside - opacity_at(pixels, at.x + at.out_x, at.y + at.out_y));
    ring.push_back({at.x + 0.5 + (at.out_x * share), at.y + 0.5 + (at.out_y * share)});
    if (at.out_x < 0) *is_traced.pixel(at.x, at.y) = true;
    if (at == start && ring.size() > 1) return ring;
  }
}

bool is_speck(const std::vector<Vec2>& ring) {
  double doubled = 0;
  for (std::size_t i = 1; i < ring.size(); ++i) doubled += cross(ring[i - 1], ring[i]);
  return std::abs(doubled) < 2 * kSpeckSquarePixels;
}

/// The point that strays most from the line between two others, or `last` if all are near enough.
std::size_t farthest_stray(const std::vector<Vec2>& ring, std::size_t first, std::size_t last) {
  const Vec2 line = ring[last] - ring[first];
  const double squared_length = std::max(dot(line, line), 1e-12);
  double most = kSilhouetteTolerancePixels * kSilhouetteTolerancePixels;
  std::size_t farthest = last;
  for (std::size_t i = first + 1; i < last; ++i) {
    const Vec2 offset = ring[i] - ring[first];
    const Vec2 stray = offset - (line * std::clamp(dot(offset, line) / squared_length, 0.0, 1.0));
    if (dot(stray, stray) <= most) continue;
    most = dot(stray, stray);
    farthest = i;
  }
  return farthest;
}

void add_simplified(const std::vector<Vec2>& ring, const Picture& picture, Outline& outline) {
  const auto in_em = [&](std::size_t i) {
    return Point<Design>{picture.origin.x, picture.origin.y} +
           (ring[i] * (1 / picture.pixels_per_em));
  };
  outline.move_to(in_em(0));
  std::vector<std::size_t> ends;  // Of the lines that are still to come, the nearest last.
  for (std::size_t first = 0; first + 1 < ring.size();) {
    if (ends.empty()) ends.push_back(std::min(first + kMostPointsPerLine, ring.size() - 1));
    const std::size_t farthest = farthest_stray(ring, first, ends.back());
    if (farthest != ends.back()) {
      ends.push_back(farthest);
      continue;
    }
    outline.line_to(in_em(farthest));
    first = farthest;
    ends.pop_back();
  }
}

}  // namespace

Shape trace_silhouette(const Picture& picture) {
  const ImageView<const std::uint8_t> pixels = picture.pixels.view();
  Image<bool> is_traced(pixels.width, pixels.height, 1);
  Shape shape(1);
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) {
      if (opacity_at(pixels, x, y) < kHalfOpaque || opacity_at(pixels, x - 1, y) > kHalfOpaque ||
          *is_traced.view().pixel(x, y))
        continue;
      const std::vector<Vec2> ring = trace_ring(pixels, {x, y}, is_traced.view());
      if (!is_speck(ring)) add_simplified(ring, picture, shape.front());
    }
  }
  if (shape.front().verbs.empty()) shape.clear();
  return shape;
}

}  // namespace isoglyph
