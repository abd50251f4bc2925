#pragma once

#include "fuzz/choices.hpp"

// Layout tables that obey OpenType, made from an input's choices. Only for such tables must our
// readers agree with HarfBuzz, which drops or mends the parts of a table that are damaged.

namespace isoglyph::test {

/// The tables use the glyphs below this.
inline constexpr int kLayoutGlyphs = 12;

/// Pairs, single adjustments and contextual rules, under the features `kern` and `dist`.
std::string sound_gpos(Choices& choices);
/// Lookups of every type, under the features `liga`, `calt` and `dlig`.
std::string sound_gsub(Choices& choices);
/// Glyph classes, and deltas for the one axis, which sound_gpos refers to.
std::string sound_gdef(Choices& choices);
/// Lists of pairs, in Microsoft's or Apple's form.
std::string sound_kern(Choices& choices);

}  // namespace isoglyph::test
