#pragma once

#include <cstddef>
#include <string_view>

#include "font/font.hpp"

// What one colour glyph may ask for. These bound the time and the memory that a hostile font takes.

namespace isoglyph {

/// A paint counts each time that it is used.
inline constexpr std::size_t kMaxColorPaints = 20'000;
/// A cycle of paints ends here too.
inline constexpr std::size_t kMaxColorDepth = 64;
inline constexpr std::size_t kMaxColorStops = 20'000;
inline constexpr std::size_t kMaxColorPoints = 250'000;
/// The variation deltas that are summed, and the axes of regions that are weighed.
inline constexpr std::size_t kMaxColorDeltas = 5'000'000;
/// The width and the height of the ink.
inline constexpr std::size_t kMaxColorInkEm = 8;
/// How far from the pen an outline or a bitmap may be. A clip box can hide what is past the ink.
inline constexpr std::size_t kMaxColorReachEm = 256;
/// The boxes of all the layers together.
inline constexpr std::size_t kMaxColorAreaSquareEm = 256;
/// The outlines of all the layers together.
inline constexpr std::size_t kMaxColorLengthEm = 20'000;
inline constexpr std::size_t kMaxStrikeSidePixels = 2048;
/// Later strikes of a font are not looked at.
inline constexpr std::size_t kMaxStrikes = 64;

/// Names a glyph in the errors about it.
struct ColorGlyphCheck {
  const Font* font = nullptr;
  GlyphIndex glyph = 0;

  /// `what` follows the limit in the message, as in "paints". An amount that is no number fails.
  void require_at_most(double amount, std::size_t limit, std::string_view what) const;
  [[noreturn]] void fail_as_damaged(std::string_view cause) const;
};

}  // namespace isoglyph
