#pragma once

#include "isoglyph/scene.hpp"

namespace isoglyph {

/// Does what `save_png` does, on the threads that the caller has set up.
void write_png(const Bitmap& bitmap, const std::filesystem::path& path);

}  // namespace isoglyph
