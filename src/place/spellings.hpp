#pragma once

#include <string>
#include <vector>

namespace isoglyph::placing {

/// Returns the text itself, and then the text broken into 2 to `max_lines` lines. A variant is left
/// out if its lines would be too uneven.
std::vector<std::string> line_variants(const std::string& text, std::size_t max_lines);

}  // namespace isoglyph::placing
