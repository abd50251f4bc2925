#pragma once

#include <string>

#include "scene/prepared_scene.hpp"

namespace isoglyph {

/// It holds its images, and names in warnings and in its description the effects that it lacks.
std::string to_svg(const PreparedScene& prepared);

}  // namespace isoglyph
