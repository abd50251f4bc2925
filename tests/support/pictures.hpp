#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "isoglyph/isoglyph.hpp"

namespace isoglyph::test {

using Pixel = std::array<int, 4>;

/// `style` is JSON keys, without braces. The pen is off the pixel grid, an em and a half in.
Label label_of(const std::string& text, const char* font, double size,
               const std::string& style = "");

/// On transparency, with room round it.
Scene scene_of(const Label& label);
inline Bitmap draw(const Label& label) { return render(scene_of(label)); }

Pixel pixel_at(const Bitmap& bitmap, std::size_t index);
Pixel pixel_at(const Bitmap& bitmap, int x, int y);
/// With each colour times its alpha.
Pixel premultiplied_at(const Bitmap& bitmap, std::size_t index);
std::vector<int> alpha_of(const Bitmap& bitmap);

/// Cairo's coverage of a label's glyphs, grown or shrunk by `grow_em`, in a picture like `draw`'s.
/// Only the glyphs' places are ours.
std::vector<int> exact_coverage(const Label& label, double grow_em = 0,
                                Style::Join join = Style::Join::round);

struct Difference {
  int inked = 0;  ///< Pixels that either has drawn on.
  int worst = 0;
  double mean = 0;
  int over_limit = 0;
};
Difference compare(const std::vector<int>& a, const std::vector<int>& b, int limit = 4);
/// By the worst premultiplied channel.
Difference compare(const Bitmap& a, const Bitmap& b, int limit = 4);

}  // namespace isoglyph::test
