#pragma once

#include <array>
#include <span>
#include <string_view>

#include "isoglyph/place.hpp"
#include "place/reprojection.hpp"

namespace isoglyph::placing {

using MapProjection = PlaceOptions::Projection;

/// For the last projection, `crs`, a scene and a message give the CRS itself instead of this name.
inline constexpr std::array<std::string_view, 6> kProjectionNames{
    "auto", "pixels", "mercator", "plate-carree", "flat", "crs"};

/// The width of the Earth at zoom 0, as in MapLibre.
inline constexpr double kEarthPixels = 512;

/// Sets the options' projection from one of `kProjectionNames`, or else their CRS.
void set_projection(std::string_view name, PlaceOptions& options);

/// The transform from the data's coordinates to the map's pixels.
struct View {
  MapProjection projection = MapProjection::pixels;
  PlaceOptions::Bounds bounds;  ///< East is always greater than west, so east may exceed 180.
  int width = 0;
  int height = 0;
  /// The outline of the world in pixels, for a projection that does not fill the map. The edges of
  /// shapes that were cut there lie on it.
  std::vector<Area> world{};
  /// Where the antimeridian runs in a map that has a CRS, in pixels. Data is often cut there, and
  /// the cut is no border.
  std::vector<Polyline> antimeridian{};
  /// The system of `bounds`, for the projection `crs`. A flat map has one if its data states it.
  std::string crs{};

  [[nodiscard]] bool is_in_degrees() const {
    return projection == MapProjection::mercator || projection == MapProjection::plate_carree;
  }
  [[nodiscard]] Box box() const {
    return {0, 0, static_cast<float>(width), static_cast<float>(height)};
  }
  /// The zoom at which a live map has the same scale. For a map of the Earth, that is the live
  /// map's scale at the equator.
  [[nodiscard]] double zoom() const;
  /// Converts coordinates, in the units of `bounds`, to pixels. Longitudes do not wrap.
  [[nodiscard]] Vec2 operator()(Vec2 at) const;
  /// As `operator()`, but in place, and quicker for many points.
  void to_pixels(std::span<Vec2> points) const;
  /// Empty if the map's place on the Earth is not known.
  [[nodiscard]] std::optional<Scene::Georeference> georeference() const;
};

/// Chooses the projection, bounds and size that the options do not give. It throws if the
/// coordinates are impossible in the projection. The options are those that `settle_crs` returned.
/// For a map with a CRS, it also makes `reprojector`, which the layers in degrees then need.
View choose_view(std::span<const Layer> layers, const PlaceOptions& options, const Host& host,
                 std::optional<Reprojector>& reprojector);

}  // namespace isoglyph::placing
