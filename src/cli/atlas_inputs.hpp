#pragma once

#include <vector>

#include "cli/atlas_options.hpp"

namespace isoglyph::cli {

struct LoadedInputs {
  std::vector<AtlasFont> fonts;
  std::vector<AtlasString> strings;
};

/// Loads each input's glyphs and icons, and reports what it found and what is missing.
LoadedInputs load_inputs(const AtlasSettings& settings);

}  // namespace isoglyph::cli
