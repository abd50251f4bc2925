#pragma once

#include <string>

#include "scene/prepared_scene.hpp"

namespace isoglyph {

/// One page. docs/printing.md tells what is text, what is vectors and what is rasterised.
std::string to_pdf(const PreparedScene& prepared);

}  // namespace isoglyph
