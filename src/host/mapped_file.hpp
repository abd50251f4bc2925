#pragma once

#include <filesystem>

#include "isoglyph/host.hpp"

namespace isoglyph {

/// A plain file's bytes, which the system reads only as they are touched.
Bytes map_file(const std::filesystem::path& path);

}  // namespace isoglyph
