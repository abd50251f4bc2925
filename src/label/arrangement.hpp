#pragma once

#include "geometry/affine.hpp"
#include "label/baseline_path.hpp"
#include "label/envelope.hpp"
#include "label/parts.hpp"

namespace isoglyph {

/// Where the parts of a label go, if it is curved, warped or vertical, or has a leader.
struct Arrangement {
  struct Placed {
    /// From the straight layout, with y up, to the label's em, with y down. For a bent part, this
    /// is exact only at the part's middle.
    Affine place;
    Shape bent;  ///< In the label's em, with y down. Empty if the part is rigid.
  };

  std::vector<Placed> parts;
  Layout layout;  ///< The layout, with the glyphs and the box at their final positions.
  Envelope envelope;
  double letter_em = 1;        ///< As in Warping.
  std::uint64_t first_id = 0;  ///< The bent parts have consecutive ids, from this one.
};

/// In `parts`, joined letters must be merged.
Arrangement arrange(const Label& label, const ShapedText& text, const Parts& parts,
                    const LabelWarning& warn_label);

/// For each line, the map from the straight layout to the label's em, with y down. The maps stay
/// valid after the arguments are gone. The label must be bent.
std::vector<Bend> bends_of_lines(const Label& label, const ShapedText& text, const Parts& parts);

/// From the straight layout to the label's em, with y down, for a label that is not bent.
Affine unbent_place(const Label& label, const ShapedText& text);

inline bool needs_arrangement(const Label& label) {
  return !is_straight(label) || is_vertical(label) || !label.leader.empty();
}

/// A part's outlines in the label's em, with y down. A straight label has no arrangement.
Shape outlines_of(const ShapedText& text, const Parts& parts, std::size_t part, double slant,
                  const Arrangement* arrangement);

inline constexpr Affine kFlipY = scaling(1, -1);

}  // namespace isoglyph
