#pragma once

#include "scene/prepared_scene.hpp"

namespace isoglyph {

Bitmap render(const PreparedScene& prepared);

}  // namespace isoglyph
