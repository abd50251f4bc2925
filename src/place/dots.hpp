#pragma once

#include "place/map_styles.hpp"

// The symbols that placement draws for points.

namespace isoglyph::placing {

inline constexpr std::array<std::string_view, 3> kDotLayers{"nameless-dots", "dots", "dot-centres"};

/// Makes the three layers of kDotLayers, coloured to match the most important point's label.
std::vector<Scene::Layer> empty_dot_layers(std::span<const MapObject> objects,
                                           const NamedStyles& styles);
void add_dot(const MapObject& object, bool is_named, std::vector<Scene::Layer>& layers);

}  // namespace isoglyph::placing
