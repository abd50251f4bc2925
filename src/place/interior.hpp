#pragma once

#include <functional>
#include <span>

#include "place/features.hpp"

namespace isoglyph::placing {

/// A distance field of the inside of an area. If several pieces of the area are on the map, only
/// the largest piece is kept.
class Interior {
 public:
  /// With `is_loose`, every cell that the area touches counts as inside, so a thin area stays
  /// connected.
  Interior(std::span<const Area> areas, const Box& map, bool is_loose = false);
  /// The interior of a group of islands, with the water between them. Straits up to twice `reach`
  /// wide are filled, except where `is_foreign` says that another land lies.
  Interior(std::span<const Area> islands, const Box& map, double reach,
           const std::function<bool(Vec2)>& is_foreign);

  /// The distance from the point to the area's edge, or a little less. It is 0 outside the area.
  [[nodiscard]] double clearance_at(Vec2 point) const;
  /// The area's centre line, between the far ends of its two largest branches. It may be empty.
  [[nodiscard]] Polyline spine() const;

  [[nodiscard]] double area() const { return area_; }
  /// Whether much of the area's largest piece is too thin to have an inside on this grid.
  [[nodiscard]] bool is_thin() const { return is_thin_; }
  [[nodiscard]] double cell_pixels() const { return cell_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] Vec2 centroid() const { return centroid_; }
  /// The pole of inaccessibility: the point inside that is furthest from the edge.
  [[nodiscard]] Vec2 pole() const { return pole_; }

 private:
  [[nodiscard]] Vec2 middle_of(std::size_t cell) const;
  /// Makes the grid, and marks the cells of which more than `min_share` is inside.
  void rasterize(std::span<const Area> areas, const Box& box, float min_share);
  void measure_depths();
  void finish(const Box& map);
  void keep_largest_piece();

  Vec2 origin_;
  double cell_ = 1;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
  /// For each cell, the distance in cells to the nearest cell that is not wholly inside the area.
  /// The cells on the grid's border have 0.
  std::vector<float> depths_;
  double area_ = 0;
  bool is_thin_ = false;
  Box bounds_;
  Vec2 centroid_, pole_;
};

}  // namespace isoglyph::placing
