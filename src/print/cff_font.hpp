#pragma once

#include <span>
#include <string>

#include "geometry/outline.hpp"

// Writes a CID-keyed font in the Compact Font Format (Adobe's Technical Notes 5176 and 5177). The
// font is built from outlines, so the same code serves every font format and every instance of a
// variable font.

namespace isoglyph {

inline constexpr double kCffUnitsPerEm = 1000;
/// The greatest distance of a point from its glyph's origin. The differences between points then
/// fit in 16 bits.
inline constexpr double kCffFarthestUnits = 16000;

/// Returns a glyph's charstring. Both arguments are in font units, with y up.
std::string cff_charstring(const Outline& outline, int advance);

/// A glyph's CID is its index in `charstrings`. There must be at least two glyphs, and the first is
/// .notdef.
std::string cff_font(const std::string& name, std::span<const std::string> charstrings,
                     const Bounds<Design>& box);

}  // namespace isoglyph
