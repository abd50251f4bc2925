#include "place/land_grid.hpp"

#include "place/coverage.hpp"

namespace isoglyph::placing {

LandGrid::LandGrid(std::span<const MapObject> objects, const Box& map)
    : cell_(std::max(std::sqrt(std::max(1.0 * map.right * map.bottom, 0.0) / 2e6), 2.0)),
      width_(static_cast<int>(std::max(map.right / cell_, 0.0)) + 1),
      height_(static_cast<int>(std::max(map.bottom / cell_, 0.0)) + 1) {
  const auto cell_at = [&](double place, int size) {
    return static_cast<int>(std::clamp(place / cell_, 0.0, 1.0 * size));
  };
  for (std::uint32_t number = 0; number < objects.size(); ++number) {
    if (objects[number].kind != Kind::land) continue;
    owners_.resize(static_cast<std::size_t>(width_) * static_cast<std::size_t>(height_), kNone);
    for (const Area& area : objects[number].areas) {
      const Box box = bounds_of(area.front());
      const int left = cell_at(box.left, width_);
      const int top = cell_at(box.top, height_);
      const int columns = cell_at(box.right + cell_, width_) - left;
      const int rows = cell_at(box.bottom + cell_, height_) - top;
      const Coverage coverage({&area, 1}, Vec2{1.0 * left, 1.0 * top} * cell_, cell_, columns,
                              rows);
      for (int y = 0; y < rows; ++y) {
        std::uint32_t* row = owners_.data() + (std::ptrdiff_t{top + y} * width_) + left;
        for (int x = 0; x < columns; ++x) {
          if (coverage.at(x, y) > 0.45F) row[x] = number;
        }
      }
    }
  }
}

std::uint32_t LandGrid::owner_at(Vec2 point) const {
  if (is_empty()) return kNone;
  const auto cell_at = [&](double place, int size) {
    return static_cast<std::size_t>(std::clamp(place / cell_, 0.0, size - 1.0));
  };
  return owners_[(cell_at(point.y, height_) * static_cast<std::size_t>(width_)) +
                 cell_at(point.x, width_)];
}

LandGrid::Shares LandGrid::shares_of(std::span<const OrientedBox> boxes, std::uint32_t home) const {
  constexpr std::array kPlaces{-0.85, -0.5, -0.15, 0.15, 0.5, 0.85};
  const double share = 1.0 / static_cast<double>(kPlaces.size() * boxes.size());
  Shares shares;
  for (const OrientedBox& box : boxes) {
    for (const double x : kPlaces) {
      const std::uint32_t owner = owner_at(box.at(x, 0));
      if (owner == kNone) shares.at_sea += share;
      if (owner != kNone && owner != home) shares.in_other_land += share;
    }
  }
  return shares;
}

}  // namespace isoglyph::placing
