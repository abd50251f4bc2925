#pragma once

#include "atlas/inputs.hpp"
#include "cli/atlas_options.hpp"

namespace isoglyph::cli {

/// Loads each input's glyphs and icons, and reports what it found and what is missing.
AtlasContent load_inputs(const AtlasSettings& settings);

}  // namespace isoglyph::cli
