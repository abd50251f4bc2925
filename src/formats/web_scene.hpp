#pragma once

#include <string>

#include "scene/prepared_scene.hpp"

namespace isoglyph {

/// The file that the web runtime's `loadScene` reads; see docs/web-atlases.md.
std::string to_web_scene(const PreparedScene& prepared);

}  // namespace isoglyph
