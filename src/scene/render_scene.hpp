#pragma once

#include "scene/prepared_scene.hpp"

namespace isoglyph {

Bitmap render(const PreparedScene& prepared);
/// Draws `list`, which is the scene's own list without some of its passes. It cannot draw a mask.
Bitmap render(const PreparedScene& prepared, const DrawList& list);

}  // namespace isoglyph
