#pragma once

#include "image/picture.hpp"
#include "text/layout.hpp"

// The appearance of one glyph of a font, a baked atlas or an icon. Lengths are in the glyph's own
// em, from its pen.

namespace isoglyph {

struct GlyphArt {
  Bounds<Em> ink;
  bool is_picture = false;       ///< The glyph has colours of its own.
  bool uses_foreground = false;  ///< Part of the picture takes the text's colour.
  /// A picture has no more detail than this.
  double most_pixels_per_em = std::numeric_limits<double>::infinity();
};

GlyphArt art_of(const ShapedText::Source& source);

/// Fails for a glyph that is so large that its font must be damaged.
void check_size(const ShapedText::Source& source, const Bounds<Em>& ink);

/// For a glyph that is not a picture, and not from a baked atlas. The result is mapped by `place`.
Shape outline_of(const ShapedText::Source& source, const Affine& place);

/// For a glyph that is a picture.
Picture picture_of(const ShapedText::Source& source, double pixels_per_em, const Color& foreground);
/// The outline of a picture, with enough detail for a field that has this resolution.
Shape silhouette_of(const ShapedText::Source& source, double texels_per_em);

}  // namespace isoglyph
