#pragma once

#include <array>
#include <span>
#include <string_view>

#include "isoglyph/place.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

using MapProjection = PlaceOptions::Projection;

inline constexpr std::array<std::string_view, 5> kProjectionNames{"auto", "pixels", "mercator",
                                                                  "plate-carree", "flat"};

/// The transform from the data's coordinates to the map's pixels.
struct View {
  MapProjection projection = MapProjection::pixels;
  PlaceOptions::Bounds bounds;  ///< East is always greater than west, so east may exceed 180.
  int width = 0;
  int height = 0;
  /// The outline of the world in pixels, for a projection that does not fill the map. The edges of
  /// shapes that were cut there lie on it.
  std::vector<Area> world{};

  [[nodiscard]] bool is_in_degrees() const {
    return projection == MapProjection::mercator || projection == MapProjection::plate_carree;
  }
  [[nodiscard]] Box box() const {
    return {0, 0, static_cast<float>(width), static_cast<float>(height)};
  }
  /// Converts coordinates to pixels. Longitudes do not wrap.
  [[nodiscard]] Vec2 operator()(Vec2 at) const;
};

/// Chooses the projection, bounds and size that the options do not give. It throws if the
/// coordinates are impossible in the projection.
View choose_view(std::span<const Layer> layers, const PlaceOptions& options);

}  // namespace isoglyph::placing
