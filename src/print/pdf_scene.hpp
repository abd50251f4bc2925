#pragma once

#include <string>

#include "scene/prepared_scene.hpp"

namespace isoglyph {

/// Writes the scene as a PDF of one page. docs/printing.md says which parts become text, vectors
/// and bitmaps.
std::string to_pdf(const PreparedScene& prepared);

}  // namespace isoglyph
