#pragma once

#include <span>
#include <string>

#include "geometry/outline.hpp"

// Writes a CID-keyed font in the Compact Font Format (Adobe's Technical Notes 5176 and 5177). It is
// made from outlines, so every kind of font and every instance of a variable one is written alike.

namespace isoglyph {

inline constexpr double kCffUnitsPerEm = 1000;
/// A glyph's points must be this near to its pen, for their differences to fit in 16 bits.
inline constexpr double kCffFarthestUnits = 16000;

/// A glyph's program. Both arguments are in the font's units, with y up.
std::string cff_charstring(const Outline& outline, int advance);

/// A glyph's CID is its place in the list. The list has at least two, and the first is .notdef.
std::string cff_font(const std::string& name, std::span<const std::string> charstrings,
                     const Bounds<Design>& box);

}  // namespace isoglyph
