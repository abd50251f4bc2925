#pragma once

#include "place/placer.hpp"

// The layers that placement keeps in a scene's background, which may have any of its forms.

namespace isoglyph::placing {

/// Makes the background a list, unless it is an object with one.
nlohmann::json& layers_in(nlohmann::json& background);

/// Takes out the layer that is just this file, and returns the number that it had.
std::optional<std::ptrdiff_t> remove_layer(nlohmann::json& background, const std::string& file);

/// In place of the lowest image, unless it is there already. `scene` is the background as it reads.
void set_image(nlohmann::json& background, const Scene::Background& scene,
               const std::filesystem::path& folder, const std::filesystem::path& image);

/// A layer that is there keeps its colour and its other keys. One that is left with no dots goes.
void set_dots(nlohmann::json& background, std::span<const Scene::Layer> layers);

}  // namespace isoglyph::placing
