#pragma once

#include "place/legibility_map.hpp"
#include "place/view.hpp"

// What placement reads from a scene's background.

namespace isoglyph::placing {

/// The index of the lowest layer that has an image or dots, or else the number of layers. A new map
/// image replaces that layer's image, or goes under that layer if it has only dots.
std::ptrdiff_t layer_for_image(const Scene::Background& background);

/// Fills in a width or height that the options lack, from the scene or from its lowest image.
void take_size(const Scene& scene, PlaceOptions& options, const Host& host);

bool has_image(const Scene::Background& background);
/// Measures the background, leaving out the dots that an earlier placement drew.
LegibilityMap legibility_of(Scene::Background background, const View& view, const Host& host);
/// Warns if the data may not line up with the background's image.
void check_image(const Scene::Background& background, const View& view, const PlaceOptions& options,
                 const Host& host);

}  // namespace isoglyph::placing
