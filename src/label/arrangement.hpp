#pragma once

#include "geometry/affine.hpp"
#include "label/baseline_path.hpp"
#include "label/envelope.hpp"
#include "label/parts.hpp"

namespace isoglyph {

/// Where the parts of a curved or warped label go.
struct Arrangement {
  struct Placed {
    /// From the straight layout, with y up, to the label's em, with y down. For a part that is
    /// bent, it holds at the part's middle.
    Affine place;
    Shape bent;  ///< In the label's em, with y down. Empty if the part is rigid.
  };

  std::vector<Placed> parts;
  Layout layout;  ///< With the glyphs and the box where they now are.
  Envelope envelope;
  double letter_em = 1;        ///< As in Warping.
  std::uint64_t first_id = 0;  ///< The bent parts have consecutive ids, from this one.
};

/// `parts` has joined letters merged.
Arrangement arrange(const Label& label, const ShapedText& text, const Parts& parts,
                    const LabelWarning& warn_label);

/// A part's outlines in the label's em, with y down. A straight label has no arrangement.
Shape outlines_of(const ShapedText& text, const Parts& parts, std::size_t part, double slant,
                  const Arrangement* arrangement);

inline constexpr Affine kFlipY = scaling(1, -1);

}  // namespace isoglyph
