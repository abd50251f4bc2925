#pragma once

#include <filesystem>

#include "isoglyph/error.hpp"

namespace isoglyph {

/// Draws the demo's map into the scene's folder, and then writes the scene.
void write_demo(const std::filesystem::path& scene, const OnWarning& on_warning);

}  // namespace isoglyph
