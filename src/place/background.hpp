#pragma once

#include "place/ground.hpp"
#include "place/view.hpp"

// What placement reads from a scene's background.

namespace isoglyph::placing {

/// The layer that a map's image replaces, if that has an image, or else goes under.
std::ptrdiff_t layer_for_image(const Scene::Background& background);

/// Fills in the size that the options leave open, from the scene or its lowest image.
void take_size(const Scene& scene, PlaceOptions& options);

bool has_image(const Scene::Background& background);
/// Without the dots that placement has drawn.
Ground ground_of(Scene::Background background, const View& view);
/// Warns if the data may not lie where the background's image has it.
void check_image(const Scene::Background& background, const View& view,
                 const PlaceOptions& options);

}  // namespace isoglyph::placing
