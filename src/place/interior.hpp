#pragma once

#include <span>

#include "place/features.hpp"

namespace isoglyph::placing {

/// The largest piece of some areas that is on the map, as a distance field.
class Interior {
 public:
  Interior(std::span<const Area> areas, const Box& map);

  /// The distance to its edge, or a little less. 0 outside it.
  [[nodiscard]] double clearance_at(Vec2 point) const;
  /// From the far end of its stoutest limb to that of the next, down the middle. It may be empty.
  [[nodiscard]] Line spine() const;

  [[nodiscard]] double area() const { return area_; }
  [[nodiscard]] double cell_pixels() const { return cell_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] Vec2 centroid() const { return centroid_; }
  /// The point that is furthest from its edge.
  [[nodiscard]] Vec2 pole() const { return pole_; }

 private:
  [[nodiscard]] Vec2 middle_of(std::size_t cell) const;
  [[nodiscard]] std::array<std::size_t, 8> neighbours_of(std::size_t cell) const;
  void keep_largest_piece();
  /// The cells of the path that sweeps the most ground, from its far end back to `start`.
  [[nodiscard]] std::vector<std::size_t> longest_path(std::size_t start) const;

  Vec2 origin_;
  double cell_ = 1;
  std::size_t width_ = 0;
  std::size_t height_ = 0;
  /// From each cell to the nearest that is not wholly inside, in cells. The grid's rim is 0.
  std::vector<float> depths_;
  double area_ = 0;
  Box bounds_;
  Vec2 centroid_, pole_;
};

}  // namespace isoglyph::placing
