#pragma once

#include <string>

#include "scene/stage.hpp"

namespace isoglyph {

/// It holds its images, and names in warnings and in its description the effects that it lacks.
std::string to_svg(const Stage& stage);

}  // namespace isoglyph
