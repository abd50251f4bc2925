#pragma once

#include "place/map_styles.hpp"

// The symbols that placement draws for points.

namespace isoglyph::placing {

inline constexpr std::array<std::string_view, 3> kDotLayers{"nameless-dots", "dots", "dot-centres"};

/// Those three, in the colour of the greatest point's name.
std::vector<Scene::Layer> empty_dot_layers(std::span<const Subject> subjects,
                                           const NamedStyles& styles);
void add_dot(const Subject& subject, bool is_named, std::vector<Scene::Layer>& layers);

}  // namespace isoglyph::placing
