#pragma once

#include "place/map_objects.hpp"

namespace isoglyph::placing {

/// Sets each object's default style, priority, symbol radius and width from its rank among the
/// objects of its layer on this map. Only the order matters, so the data's ranks may be on any
/// scale.
void rank_objects(std::span<MapObject> objects);

/// As `rank_objects`, but only from the object's own rank and population. A live map needs this,
/// because its features come and go.
void rank_alone(MapObject& object);

}  // namespace isoglyph::placing
