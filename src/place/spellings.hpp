#pragma once

#include <string>
#include <vector>

namespace isoglyph::placing {

/// The text, and then the same on two and on three lines, as far as those are even enough to use.
std::vector<std::string> line_variants(const std::string& text, std::size_t most_lines);

std::string in_capitals(const std::string& text, const std::string& language);

}  // namespace isoglyph::placing
