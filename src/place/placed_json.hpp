#pragma once

#include "place/placer.hpp"

namespace isoglyph::placing {

/// A scene's label, with only the keys in which it differs from its style, and its stamp.
nlohmann::json to_json(const Placement::Named& named, const Style& style);
/// A layer of dots, whose colour is opaque.
nlohmann::json to_json(const Scene::Layer& layer);

}  // namespace isoglyph::placing
