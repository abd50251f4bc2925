#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// The fast paths that both backends take.

namespace isoglyph::unicode {

/// Below this code point, no character combines with another character.
inline constexpr char16_t kFirstCombining = 0x300;
/// Below this code point, no character runs from right to left.
inline constexpr char16_t kFirstRightToLeft = 0x590;

inline bool is_all_below(std::u16string_view text, char16_t limit) {
  return std::ranges::all_of(text, [&](char16_t unit) { return unit < limit; });
}

/// The result of Breaks::clusters for a text in which each code unit is a cluster.
std::vector<std::size_t> end_of_each_unit(std::u16string_view text);

/// Whether the text is valid UTF-8 and is not all ASCII.
bool needs_normalizing(const std::string& text);

}  // namespace isoglyph::unicode
