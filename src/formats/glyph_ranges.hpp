#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "font/font.hpp"

// The files of 256 code points from which MapLibre draws its labels.

namespace isoglyph {

struct RangeGlyph {
  MappedCharacter character;
  std::size_t font = 0;  ///< Its place in the stack.
};

struct GlyphRange {
  char32_t first = 0;
  std::vector<RangeGlyph> glyphs;

  /// Such as "256-511".
  [[nodiscard]] std::string name() const;
};

/// All 256 ranges up to U+FFFF, and those above it that have a glyph. Each character is taken from
/// the first font that has it.
std::vector<GlyphRange> list_glyph_ranges(std::span<const Font> stack);

/// A glyph's `top` counts from its own font's ascender, as fontnik's does. MapLibre then sets each
/// font on another baseline, unless all count from the first font's, or from one that is common to
/// all stacks.
enum class Baseline : std::uint8_t { of_each_font, of_first_font, common };

struct EncodedRange {
  std::string bytes;
  std::vector<char32_t> too_large;  ///< These keep their advance and have no picture.
};

EncodedRange encode_glyph_range(const GlyphRange& range, std::span<const Font> stack,
                                const std::string& stack_name, Baseline baseline);

}  // namespace isoglyph
