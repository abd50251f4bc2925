#pragma once

#include "isoglyph/label.hpp"

namespace isoglyph {

/// A tween may overshoot its end. This clamps the colours, opacities and widths that are less than
/// 0.5 outside their limits, and any size or wrap width that is too small. A value that is further
/// out is probably in the wrong unit, and is left for `check_style` to report.
void clamp_overshoot(Style& style);
void clamp_overshoot(Label& label);
/// Whether `clamp_overshoot` would change the label.
bool overshoots(const Label& label);

}  // namespace isoglyph
