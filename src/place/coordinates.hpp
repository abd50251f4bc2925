#pragma once

#include "isoglyph/place.hpp"
#include "place/features.hpp"

// Tells degrees from pixels and from projected coordinates, and finds the mistakes among degrees.

namespace isoglyph::placing {

/// Longitudes may run from 0 to 360, and rounding may take either coordinate a little too far.
bool could_be_degrees(const Bounds<Design>& extent);

bool looks_like_pixels(std::span<const Layer> layers, const PlaceOptions& options);

/// Whether most of a layer is in degrees, so that the rest is a mistake.
bool is_mostly_degrees(const Layer& layer);

/// Fails if a layer is not in degrees. Warns of a point that seems mistyped, and of a line that is
/// taken to cross the antimeridian.
void check_degrees(const Layer& layer, const PlaceOptions& options);

/// Whether there are bounds, in degrees, that cross the antimeridian.
bool spans_antimeridian(const std::optional<PlaceOptions::Bounds>& bounds);

/// The least box of degrees that holds the layers. Its right side may be past 180.
Bounds<Design> degree_extent_of(std::span<const Layer> layers);

}  // namespace isoglyph::placing
