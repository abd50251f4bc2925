#pragma once

#include <string>
#include <vector>

namespace isoglyph::placing {

/// The text, and then the same on two and on three lines, as far as those are even enough to use.
std::vector<std::string> line_variants(const std::string& text, std::size_t most_lines);

/// Whether they differ at most in how accents are stored, as names from macOS do.
bool is_same_text(const std::string& a, const std::string& b);

std::string in_capitals(const std::string& text, const std::string& language);

}  // namespace isoglyph::placing
