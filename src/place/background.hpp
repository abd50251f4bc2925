#pragma once

#include "formats/json_reader.hpp"
#include "place/legibility_map.hpp"
#include "place/view.hpp"

// What placement reads from a scene's background.

namespace isoglyph::placing {

/// The index of the lowest layer that has an image or dots, or else the number of layers. A new map
/// image replaces that layer's image, or goes under that layer if it has only dots.
std::ptrdiff_t layer_for_image(const Scene::Background& background);

/// Fills in a width or height that the options lack, from the scene or from its lowest image.
void take_size(const Scene& scene, PlaceOptions& options, const Host& host);

/// If the options have no bounds, and `image` is a GeoTIFF or has a world file, gives them its
/// bounds and its CRS. Fails if they ask for another CRS.
void take_georeference(const std::filesystem::path& image, PlaceOptions& options, const Host& host,
                       const JsonFile::OnFile& on_file = {});

/// Empty if the background has none.
std::filesystem::path lowest_image(const Scene::Background& background);

bool has_image(const Scene::Background& background);
/// Measures the background, leaving out the dots that an earlier placement drew.
LegibilityMap legibility_of(Scene::Background background, const View& view, const Host& host);
/// Warns if the data may not line up with the background's image.
void check_image(const Scene::Background& background, const View& view, const PlaceOptions& options,
                 const Host& host);

}  // namespace isoglyph::placing
