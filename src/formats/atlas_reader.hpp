#pragma once

#include <filesystem>

#include "isoglyph/host.hpp"
#include "text/stored_atlas.hpp"

namespace isoglyph {

/// The image is the PNG of the same name, unless the JSON names its pages.
StoredAtlas read_stored_atlas(const std::filesystem::path& json_path, const Host& host);

}  // namespace isoglyph
