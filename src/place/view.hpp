#pragma once

#include <array>
#include <span>
#include <string_view>

#include "isoglyph/place.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

using Projection = PlaceOptions::Projection;

inline constexpr std::array<std::string_view, 5> kProjectionNames{"auto", "pixels", "mercator",
                                                                  "plate-carree", "flat"};

/// How coordinates become a map's pixels.
struct View {
  Projection projection = Projection::pixels;
  PlaceOptions::Bounds bounds;  ///< East is greater than west, so it may be past 180.
  int width = 0;
  int height = 0;

  [[nodiscard]] bool is_in_degrees() const {
    return projection == Projection::mercator || projection == Projection::plate_carree;
  }
  [[nodiscard]] Box box() const {
    return {0, 0, static_cast<float>(width), static_cast<float>(height)};
  }
  /// From coordinates to pixels. Longitudes do not wrap.
  [[nodiscard]] Vec2 operator()(Vec2 at) const;
};

/// Settles what the options leave open, and fails if the coordinates cannot be what they say.
View choose_view(std::span<const Layer> layers, const PlaceOptions& options);

}  // namespace isoglyph::placing
