#pragma once

#include <map>

#include "place/map_objects.hpp"
#include "scene/scene_json.hpp"

namespace isoglyph::placing {

inline const std::string& style_name_of(const MapObject& object) {
  return object.overrides.style ? *object.overrides.style : object.default_style;
}

/// Makes a scene's `styles` JSON for these objects, with paths relative to `folder`. Each style is
/// a default style with the rules' keys applied on top; the first object that uses the style
/// decides which default. A style that the rules do not define must be a default style, a preset,
/// or in `others`. Styles that come from `others` are left out of the result.
nlohmann::json styles_for(std::span<const MapObject> objects, const Rules& rules,
                          const NamedStyles& others, const std::filesystem::path& folder);

/// The file's path as a scene stores it: relative to `folder`, and with forward slashes.
std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& file);

}  // namespace isoglyph::placing
