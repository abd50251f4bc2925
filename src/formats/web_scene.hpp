#pragma once

#include <string>

#include "scene/stage.hpp"

namespace isoglyph {

/// The file that the web runtime's `loadScene` reads; see docs/web.md.
std::string to_web_scene(const Stage& stage);

}  // namespace isoglyph
