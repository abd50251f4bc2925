#pragma once

#include "place/coverage.hpp"
#include "place/map_objects.hpp"

namespace isoglyph::placing {

/// The shares of a label that lie on its own ground, in other lands, and in no land.
struct GroundShares {
  double own = 0;
  double in_other_land = 0;
  double at_sea = 0;
  /// The share of the letters' centre line that is on the label's own ground.
  double own_along_middle = 0;
  /// The size of the smallest of those other lands, in square pixels.
  double smallest_other = std::numeric_limits<double>::infinity();
};

/// A raster that tells which land each part of the map is in. A land is an object of Kind::land,
/// such as a country. Where lands overlap, the smallest counts. A lake is in no land.
class LandGrid {
 public:
  /// Cells are pixels, or larger if there would be more than `max_cells`.
  LandGrid(std::span<const MapObject> objects, const Box& map, double max_cells = 4e6);

  [[nodiscard]] bool is_empty() const { return owners_.empty(); }
  [[nodiscard]] double cell_pixels() const { return grid_.cell_pixels; }
  /// Whether a land other than `home` is within this reach of the point.
  [[nodiscard]] bool has_other_land_near(Vec2 point, double reach, std::uint32_t home) const;
  [[nodiscard]] double width_pixels() const { return grid_.width * grid_.cell_pixels; }
  /// Whether there is sea near the box, or a land other than `home` that has this size or more.
  [[nodiscard]] bool has_room_around(const Box& box, double reach, std::uint32_t home,
                                     double min_size) const;
  /// The index of the object whose land the point is in, or kNone.
  [[nodiscard]] std::uint32_t owner_at(Vec2 point) const;
  /// The land of a town. A coast is seldom exact, so a town just off it takes the nearest land.
  [[nodiscard]] std::uint32_t home_of(Vec2 town) const;
  /// Whether the object is water that lies on the land.
  [[nodiscard]] bool is_lake(std::uint32_t object) const { return are_lakes_[object]; }

  /// The label's own ground is the land `home`, together with everything in `mask` if that is
  /// given.
  [[nodiscard]] GroundShares shares_of(std::span<const OrientedBox> boxes, std::uint32_t home,
                                       const AreaMask* mask = nullptr) const;

 private:
  [[nodiscard]] std::span<std::uint32_t> cells_of(const CoveredRun& run);
  void paint(std::span<const CoveredRun> runs, std::uint32_t owner);
  [[nodiscard]] bool is_mostly_land(std::span<const CoveredRun> runs);

  CellGrid grid_;
  double cells_per_pixel_ = 1;
  std::vector<std::uint32_t> owners_;
  std::vector<double> sizes_;
  std::vector<bool> are_lakes_;
};

}  // namespace isoglyph::placing
