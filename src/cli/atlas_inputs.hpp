#pragma once

#include <vector>

#include "cli/atlas_options.hpp"

namespace isoglyph::cli {

/// Loads each input's glyphs and icons, and reports what it found and what is missing.
std::vector<AtlasFont> load_inputs(const AtlasSettings& settings);

}  // namespace isoglyph::cli
