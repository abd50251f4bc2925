#pragma once

#include <filesystem>
#include <vector>

#include "cli/atlas_options.hpp"

namespace isoglyph::cli {

/// The files that an atlas of this many pages makes. Fails if one of them cannot be written.
std::vector<std::filesystem::path> list_outputs(const AtlasSettings& settings, int page_count);

/// Bakes the texels if anything needs them, and writes all the files or none.
void write_outputs(const Atlas& atlas, const AtlasSettings& settings);

}  // namespace isoglyph::cli
