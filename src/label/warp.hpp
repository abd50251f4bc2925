#pragma once

#include "geometry/bend.hpp"
#include "label/baseline_path.hpp"

namespace isoglyph {

struct Warping {
  Bend bend;  ///< From the layout, with y up, to the label's em, with y down.
  /// The letters' typical size after the warp, in em. It chooses the resolution of their fields.
  double letter_em = 1;
};

/// `box` must have an area.
Warping warping_of(const TextWarp& warp, const Bounds<Em>& box, double pixels_per_em,
                   const LabelWarning& warn_label);

}  // namespace isoglyph
