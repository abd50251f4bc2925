#pragma once

#include "place/map_objects.hpp"
#include "place/solver.hpp"

namespace isoglyph::placing {

/// A raster that tells which land each part of the map is in. A land is an object of Kind::land,
/// such as a country.
class LandGrid {
 public:
  LandGrid(std::span<const MapObject> objects, const Box& map);

  [[nodiscard]] bool is_empty() const { return owners_.empty(); }
  /// The index of the object whose land the point is in, or kNone.
  [[nodiscard]] std::uint32_t owner_at(Vec2 point) const;

  /// The shares of a label's length that lie in a land other than `home`, and in no land.
  struct Shares {
    double in_other_land = 0;
    double at_sea = 0;
  };
  [[nodiscard]] Shares shares_of(std::span<const OrientedBox> boxes, std::uint32_t home) const;

 private:
  double cell_;
  int width_;
  int height_;
  std::vector<std::uint32_t> owners_;
};

}  // namespace isoglyph::placing
