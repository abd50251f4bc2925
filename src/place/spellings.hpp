#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace isoglyph::placing {

/// Returns the text itself, and then the text broken into 2 to `max_lines` lines. A variant is left
/// out if its lines would be too uneven.
std::vector<std::string> line_variants(const std::string& text, std::size_t max_lines);

/// The name in capitals, by its language's rules. With no language, Turkish and Greek are
/// recognised by their letters. Georgian is unchanged, because it uses capitals only in headlines.
std::string in_capitals(const std::string& name, const std::string& language);

/// Drops the full stops of abbreviations. In a widely spaced name, they would stand alone.
std::string without_full_stops(std::string_view name);

/// Whether the name is in Chinese, Japanese or Korean. Such letters stand upright, so a steep name
/// is set as a column.
bool stands_upright(const std::string& name);

}  // namespace isoglyph::placing
