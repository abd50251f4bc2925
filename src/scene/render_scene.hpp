#pragma once

#include "scene/stage.hpp"

namespace isoglyph {

Bitmap render(const Stage& stage);

}  // namespace isoglyph
