#pragma once

#include "place/subjects.hpp"
#include "place/view.hpp"

namespace isoglyph::placing {

/// Land, water and lines: enough to judge the names by.
Bitmap draw_plain_map(std::span<const Subject> subjects, const View& view, double scale);

}  // namespace isoglyph::placing
