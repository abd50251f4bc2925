#pragma once

#include "text/paragraph.hpp"

namespace isoglyph {

/// Whether the character is of a script that has no spaces, and whose words a dictionary must find.
bool needs_dictionary(char32_t c);

/// Each unit of the paragraph before which a line may break, and the paragraph's end. Unicode's
/// rules find most of them. In the scripts that have no spaces, the host's word breaker finds them.
std::vector<std::size_t> find_line_breaks(const Paragraph& paragraph, const std::string& language,
                                          Breaks& breaks, FontLibrary& fonts);

}  // namespace isoglyph
